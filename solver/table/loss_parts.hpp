// A filter that tells whether some piles may be part of a known loss.
//
// A set of piles has for its key the sum of a scrambled number for each size, and every part of a
// loss sets the bit at its key. A clash of keys only lets through a move that is then looked up.
#pragma once

#include <bit>
#include <cstdint>

#include "solver/game/position.hpp"
#include "solver/table/bits.hpp"

namespace cairn {

class LossParts {
 public:
  // Each part is a position, so there are at most that many.
  static double bits_for(double positions) { return std::clamp(8 * positions, 0x1p12, 0x1p30); }

  explicit LossParts(double positions)
      : shift_(std::countl_zero(static_cast<std::uint64_t>(bits_for(positions))) + 1),
        bits_(std::int64_t{1} << (64 - shift_)) {}

  static std::uint64_t key_of(std::int64_t size) {
    const std::uint64_t bits = static_cast<std::uint64_t>(size) * 0x9e3779b97f4a7c15;
    return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
  }

  bool may_hold(std::uint64_t key) const { return bits_.test(key >> shift_); }

  // Adds each part of the ascending `sizes`, beside the piles that make up `key`.
  void add(Piles sizes, std::uint64_t key = 0) {
    bits_.set(key >> shift_);
    for (std::size_t at = 0; at < sizes.size(); ++at) {
      if (at == 0 || sizes[at] != sizes[at - 1])
        add(sizes.subspan(at + 1), key + key_of(sizes[at]));
    }
  }

 private:
  int shift_;
  Bits bits_;
};

}  // namespace cairn
