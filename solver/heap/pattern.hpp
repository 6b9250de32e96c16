// A pattern in the values so far, and the exact list of the *rare* sizes that break it.
//
// A value's *colour* is some of its bits, or their parity, so the colour of an xor is the xor of
// the colours. The pattern gives a colour to each size modulo a period. Two parts that both follow
// it can then make only certain colours, and a value of any other colour needs a rare part.
//
// That holds for any pattern whatever, since each size is tested as it is solved: a poor one only
// costs time. With a parity and period 1 this is the sparse-space method for octal games.
#pragma once

#include <bit>
#include <bitset>
#include <span>
#include <vector>

#include "solver/heap/options.hpp"

namespace cairn::heap {

class Pattern {
 public:
  struct Rare {
    int size;
    int value;
  };

  // It rules nothing out.
  Pattern() : Pattern({0, false}, {0}) {}

  // The one with which it would have been least work to show that no split in `missed` gives the
  // value 0. `values` are all solved, and below `width`.
  static Pattern fit(std::span<const int> values, int width, std::span<const Split> missed);

  // Tests the sizes that it has not seen yet.
  void extend(std::span<const int> values);

  int period() const { return static_cast<int>(colours_.size()); }

  // Ascending.
  std::span<const Rare> rare() const { return rare_; }

  // Whether two parts that are not rare might hold `stones` and have the xor `value`.
  bool may_give(int stones, int value) {
    std::bitset<256>& given = given_[stones % period()];
    if (given.none()) given = colours_given(stones);
    return given[colour_of(value)];
  }

  int residues_that_may_give(int value) {
    int count = 0;
    for (int stones = 0; stones < period(); ++stones) count += may_give(stones, value) ? 1 : 0;
    return count;
  }

 private:
  struct Colouring {
    unsigned mask;  // below 256, unless it is a parity
    bool is_parity;
  };

  Pattern(Colouring colouring, std::vector<std::uint8_t> colours)
      : colouring_(colouring), colours_(std::move(colours)), given_(colours_.size()) {}

  static std::vector<Pattern> parities(std::span<const int> values, int width);
  static std::vector<Pattern> repeats(std::span<const int> values, int width);

  unsigned colour_of(int value) const {
    const unsigned bits = value & colouring_.mask;
    return colouring_.is_parity ? __builtin_parity(bits) : bits;
  }
  std::bitset<256> colours_given(int stones) const;

  Colouring colouring_;
  std::vector<std::uint8_t> colours_;    // by size modulo the period
  std::vector<std::bitset<256>> given_;  // likewise; empty until it is needed
  std::vector<Rare> rare_;
  int tested_ = 0;
};

}  // namespace cairn::heap
