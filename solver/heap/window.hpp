// The values in a slide, kept up to date as the slide moves from one pile to the next.
//
// It counts how often each value occurs, and only the sizes that enter or leave cost anything. Over
// the bits "this value occurs" stand levels of bits "that word is full", so a gap is found at once.
#pragma once

#include <array>
#include <bit>

#include "solver/heap/options.hpp"

namespace cairn::heap {

class Window {
 public:
  // Empty, for slides like this one.
  explicit Window(const Slide& slide) : slide_(slide) { slide_.most = slide.least - slide.stride; }

  bool suits(const Slide& slide) const {
    return slide.source == slide_.source && slide.beside == slide_.beside &&
           slide.stride == slide_.stride && (slide.least - slide_.least) % slide.stride == 0;
  }

  // All values lie below `width`. Returns how many sizes entered or left.
  std::size_t move_to(const Slide& slide, const PileValues& values, int width,
                      const Budget& budget);

  // A bit for each of the 64 values from 64 * index.
  std::uint64_t word(std::size_t index, int level = 0) const {
    return index < bits_[level].size() ? bits_[level][index] : 0;
  }

  // The first word from `index` on that is not full.
  std::size_t next_open_word(std::size_t index) const { return next_gap(index, 1); }

 private:
  static constexpr int levels = 6;  // so the top word is never full

  std::size_t next_gap(std::size_t at, int level) const {
    const std::uint64_t gaps = ~word(at / 64, level) >> at % 64;
    if (gaps != 0) return at + std::countr_zero(gaps);
    const std::size_t index = next_gap(at / 64 + 1, level + 1);
    return index * 64 + std::countr_one(word(index, level));
  }
  void flip(std::size_t value);

  Slide slide_;
  std::vector<int> counts_;  // by value
  std::array<std::vector<std::uint64_t>, levels> bits_;
};

}  // namespace cairn::heap
