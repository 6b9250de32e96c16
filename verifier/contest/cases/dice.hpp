// Random choices that depend on the seed alone.
//
// The C++ standard fixes the output of its engines, but not of its distributions or of
// std::shuffle. So only the engine is borrowed.
#pragma once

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
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }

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
