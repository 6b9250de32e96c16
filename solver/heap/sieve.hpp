// Tries many ways to split, for a block of a thousand sizes at once.
//
// Keep a row of bits for each value, which marks the sizes that have it. If a part of size a has
// the value u, then the row of u ^ w, shifted by a, marks the piles that reach w by splitting off
// a. These *witnesses* are larger than a block, so the other part is solved before the block
// begins.
//
// Where the pattern rules w out, every rare part of a witness's size is one. Otherwise a few
// hundred parts, chosen so that u ^ w is frequent, nearly always find w if anything does.
#pragma once

#include <array>
#include <vector>

#include "solver/heap/pattern.hpp"

namespace cairn::heap {

class Sieve {
 public:
  static constexpr int least_witness = 1016;

  static bool suits(int size, int width, const Pattern& pattern) {
    // Past this, a block of the rare parts costs more than trying each for each size.
    const bool has_few_rare =
        width <= 1024 ? pattern.rare().size() < 20'000 : pattern.rare().size() < 256;
    return size >= 4096 && width >= 32 && width <= 4096 && has_few_rare && pattern.period() <= 512;
  }

  // It serves while all values stay below `width`, and the pattern stays the same.
  Sieve(std::span<const int> values, int width, Pattern& pattern, const Budget& budget);

  int width() const { return width_; }
  int largest_witness() const { return largest_witness_; }

  // Prepares for the pile that follows `values`.
  void advance(std::span<const int> values);

  // Whether it speaks of this split.
  bool covers(const Split& split) const {
    return split.least <= least_witness && split.most >= largest_witness_ &&
           split.stones >= first_ && split.stones < first_ + lanes;
  }

  // Whether a witness, and the rest of a covered split's `stones`, have the xor `value`.
  bool shows(int stones, int value) const {
    const unsigned lane = stones - first_;
    return (found_[value][lane / 8] >> lane % 8 & 1) != 0;
  }

 private:
  static constexpr int block_bytes = 128;
  static constexpr int lanes = 8 * (block_bytes - 1);
  static_assert(lanes <= least_witness);
  static constexpr int lag = 16;  // a split may hold this many stones fewer than its pile
  using Block = std::array<std::uint8_t, block_bytes>;

  // Where in rows_ a value's witnesses are read for the first block, by the shift that they need.
  using Witnesses = std::array<std::vector<int>, 8>;

  void add_witness(int value, int part, int other_value);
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
