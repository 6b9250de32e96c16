// Random choices that depend on the seed alone.
//
// The C++ standard fixes the output of its engines, but not of its distributions or of
// std::shuffle. So only the engine is borrowed.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace cairn {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  // From 0 to count - 1, with a bias of at most count / 2^64.
  std::size_t below(std::size_t count) { return __uint128_t{engine_()} * count >> 64; }

  // Both ends included.
  std::int64_t between(std::int64_t least, std::int64_t most) {
    const auto first = static_cast<std::uint64_t>(least);
    return static_cast<std::int64_t>(first + below(static_cast<std::uint64_t>(most) - first + 1));
  }

  // From 1 to `most`, with each number of binary digits equally likely.
  std::int64_t any_magnitude(std::int64_t most) {
    const std::int64_t least = std::int64_t{1} << below(std::bit_width<std::uint64_t>(most));
    return between(least, std::min(most, least - 1 + least));
  }

  bool one_in(std::size_t count) { return below(count) == 0; }

  template <class Items>
  auto& pick(Items& items) {
    return items[below(items.size())];
  }

  // In [0, 1).
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace cairn
