// A filter that tells whether some piles, which a rule's move leaves, may be part of a known loss.
//
// A set of piles has for its key the sum of a scrambled number for each size, and every part of a
// loss sets the bit at its key. A clash of keys only lets through a move that is then looked up.
// Where the total after a move is known before its `each` choices, each total has bits of its own.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include "solver/game/count.hpp"
#include "solver/game/gain.hpp"
#include "solver/game/position.hpp"
#include "solver/table/bits.hpp"

namespace cairn {

class LossParts {
 public:
  static constexpr int unknown_total = -1;

  static double bits_for(const Bounds& bounds) {
    return std::clamp(64 * roughly_count(bounds), 0x1p12, 0x1p30);
  }

  LossParts(const Rule& rule, const Bounds& bounds)
      : gain_(exact_gain(rule)),
        totals_(gain_ ? bounds.max_total + 1 : 1),
        width_(std::bit_width(static_cast<std::uint64_t>(bits_for(bounds)) / totals_) - 1),
        bits_(totals_ << width_) {}

  static std::uint64_t key_of(std::int64_t size) {
    const std::uint64_t bits = static_cast<std::uint64_t>(size) * 0x9e3779b97f4a7c15;
    return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
  }

  const std::optional<Linear>& gain() const { return gain_; }

  bool may_hold(int total, std::uint64_t key) const {
    return (gain_ && total == unknown_total) || bits_.test(bit_of(total, key));
  }

  // Adds each part of the ascending `sizes`, beside the piles that make up `key`.
  void add(Piles sizes, int total, std::uint64_t key = 0) {
    bits_.set(bit_of(total, key));
    for (std::size_t at = 0; at < sizes.size(); ++at) {
      if (at == 0 || sizes[at] != sizes[at - 1])
        add(sizes.subspan(at + 1), total, key + key_of(sizes[at]));
    }
  }

 private:
  std::int64_t bit_of(int total, std::uint64_t key) const {
    return std::int64_t{gain_ ? total : 0} << width_ |
           static_cast<std::int64_t>(key >> (64 - width_));
  }

  std::optional<Linear> gain_;
  std::int64_t totals_;
  int width_;  // the bits of a key that are used
  Bits bits_;
};

}  // namespace cairn
