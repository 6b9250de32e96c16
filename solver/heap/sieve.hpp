// Shows that splits reach a value, for hundreds of sizes at once. It never shows that they do not.
//
// Keep a row of bits for each value, which marks the sizes that have it. If a part of size a has
// the value u, then the row of u ^ w, shifted by a, marks the piles that reach w by splitting off
// a. A few hundred such *witnesses*, chosen so that u ^ w is frequent, nearly always find w if
// anything does. They are larger than a block, so the other part is solved before the block begins.
#pragma once

#include <array>
#include <vector>

#include "solver/heap/pattern.hpp"

namespace cairn::heap {

class Sieve {
 public:
  static bool suits(int size, int width) { return size >= 4096 && width >= 32 && width <= 2048; }

  // `values` are all solved, and below `width`.
  Sieve(std::span<const int> values, int width, const Pattern& pattern, const Budget& budget);

  // Prepares for the pile that follows `values`.
  void advance(std::span<const int> values);

  // Whether it speaks of this split.
  bool covers(const Split& split) const {
    return split.least <= lanes && split.most >= largest_witness_ && split.stones >= first_ &&
           split.stones < first_ + lanes;
  }

  // True only if a covered split of `stones` has parts whose xor is `value`.
  bool shows(int stones, int value) const {
    const unsigned lane = stones - first_;
    return value < width_ && (found_[value][lane / 8] >> lane % 8 & 1) != 0;
  }

 private:
  static constexpr int block_bytes = 128;
  static constexpr int lanes = 8 * (block_bytes - 1);
  static constexpr int lag = 16;  // a split may hold this many stones fewer than its pile
  using Block = std::array<std::uint8_t, block_bytes>;

  // Where in rows_ a value's witnesses are read for the first block, by the shift that they need.
  using Witnesses = std::array<std::vector<int>, 8>;

  void fill_rows(std::span<const int> values);

  int width_;
  const Budget& budget_;
  int largest_witness_ = 0;
  std::size_t row_bytes_;
  std::vector<Witnesses> witnesses_;  // by value
  std::vector<std::uint8_t> rows_;    // by value, then size from origin_
  int origin_ = 0;                    // a multiple of 8
  int filled_ = 0;                    // the rows hold the sizes below this
  int first_ = 0;                     // of the block; a multiple of 8
  std::vector<Block> found_;          // by value
};

}  // namespace cairn::heap
