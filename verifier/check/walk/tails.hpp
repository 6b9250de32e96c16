// Numbers the *tails* of positions: the ways to lay the last few piles, in lexicographic order.
//
// With sizes up to 3, the tails of two piles are 11, 12, 13, 22, 23, 33. Those that start at a
// given size or higher are the end of that list, so one list serves every prefix.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "solver/game/position.hpp"

namespace cairn {

class Tails {
 public:
  // Of one pile, and of as many more, up to `piles`, as keep a list within `limit`.
  Tails(int piles, int max_size, std::size_t limit) : max_size_(max_size) {
    while (longest() < piles) {
      std::size_t all = 0;
      for (int size = max_size; size >= 1 && all <= limit; --size) all += count(longest(), size);
      if (all > limit) break;
      std::vector<std::size_t> counts(max_size + 2);
      for (int size = max_size; size >= 1; --size) {
        counts[size] = counts[size + 1] + count(longest(), size);
      }
      counts_.push_back(std::move(counts));
    }
  }

  int longest() const { return static_cast<int>(counts_.size()) + 1; }

  // The tails whose piles are all at least `least`, and those before them.
  std::size_t count(int piles, int least) const {
    return piles == 1 ? static_cast<std::size_t>(max_size_ - least + 1) : counts_[piles - 2][least];
  }
  std::size_t before(int piles, int least) const { return count(piles, 1) - count(piles, least); }

  std::size_t number_of(Piles tail) const {
    std::size_t number = 0;
    int least = 1;
    for (auto piles = static_cast<int>(tail.size()); const int size : tail) {
      number += count(piles, least) - count(piles, size);
      least = size;
      --piles;
    }
    return number;
  }

  void spell(std::size_t number, std::span<int> tail) const {
    auto piles = static_cast<int>(tail.size());
    std::size_t from_end = count(piles, 1) - number;
    for (int least = 1; int& size : tail) {
      if (piles == 1) least = max_size_ + 1 - static_cast<int>(from_end);
      while (count(piles, least + 1) >= from_end) ++least;
      from_end -= count(piles--, least + 1);
      size = least;
    }
  }

 private:
  int max_size_;
  std::vector<std::vector<std::size_t>> counts_;  // by piles from 2, then by least size
};

}  // namespace cairn
