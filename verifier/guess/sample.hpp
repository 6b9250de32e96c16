// The few solved positions on which expressions are told apart, and sets of them as bits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/budget/dense_map.hpp"
#include "solver/game/position.hpp"

namespace cairn::guessing {

// A solved position. Of outcomes, the value is 1 for a loss.
struct Example {
  Position position;
  int value = 0;
};

inline constexpr int sample_rows = 256;

struct Rows {
  std::array<std::uint64_t, sample_rows / 64> words = {};

  bool operator==(const Rows&) const = default;
  friend Rows operator&(const Rows& a, const Rows& b) { return each(a, b, std::bit_and()); }
  friend Rows operator|(const Rows& a, const Rows& b) { return each(a, b, std::bit_or()); }
  friend Rows operator^(const Rows& a, const Rows& b) { return each(a, b, std::bit_xor()); }
  Rows operator~() const { return {{~words[0], ~words[1], ~words[2], ~words[3]}}; }

  bool has(int row) const { return (words[row / 64] >> row % 64 & 1) != 0; }
  void set(int row, bool is_in = true) { words[row / 64] |= std::uint64_t{is_in} << row % 64; }
  bool is_empty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }
  bool is_within(const Rows& other) const { return (*this & ~other).is_empty(); }
  int count() const {
    return std::popcount(words[0]) + std::popcount(words[1]) + std::popcount(words[2]) +
           std::popcount(words[3]);
  }
  std::uint64_t hash() const {
    return mix_hash(mix_hash(mix_hash(mix_hash(1, words[0]), words[1]), words[2]), words[3]);
  }

 private:
  template <class Operation>
  static Rows each(const Rows& a, const Rows& b, Operation operation) {
    return {{operation(a.words[0], b.words[0]), operation(a.words[1], b.words[1]),
             operation(a.words[2], b.words[2]), operation(a.words[3], b.words[3])}};
  }
};

// All but row 0, where the empty position is. A claim that is wrong only there is mended later.
inline constexpr Rows fitted_rows{{~std::uint64_t{1}, ~0ULL, ~0ULL, ~0ULL}};

// `sample_rows` examples, with repeats if there are too few: the empty position if there is one,
// the last of `telling`, and then as many losses as wins of each pile count, the small ones most
// often. The examples are in order, and not all empty.
std::vector<Example> draw_sample(std::span<const Example> examples,
                                 std::span<const Example> telling, bool has_outcomes);

}  // namespace cairn::guessing
