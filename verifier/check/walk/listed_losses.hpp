// Stands in for Solution::read_losses() where an engine can only list its losses.
#pragma once

#include <span>
#include <vector>

#include "solver/solution/solution.hpp"
#include "verifier/check/walk/tails.hpp"

namespace cairn {

// The sizes of the losses with exactly bounds.piles piles, one after another, in one list for each
// `sizes_per_list` sizes of the smallest pile.
std::vector<std::vector<int>> list_losses(const Solution& solution, const Bounds& bounds,
                                          int sizes_per_list, const Budget& budget);

// Reads one of those lists, which must outlive it.
class ListedLosses {
 public:
  ListedLosses() = default;
  ListedLosses(const std::vector<int>& sizes, int piles, const Budget& budget);

  void rewind() { next_ = 0; }

  // As Solution::read_losses(), for positions that come after all that were read since rewind().
  // With two piles or more, `most` must be the largest size of `tails`.
  void read(Piles prefix, int piles, int least, int most, const Tails& tails,
            std::span<std::uint64_t> bits);

 private:
  std::vector<const int*> losses_;  // in lexicographic order
  std::size_t next_ = 0;
};

}  // namespace cairn
