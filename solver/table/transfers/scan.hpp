// Finds the losses of a layer: its positions with no covered face.
//
// The positions that share all but their last two piles form a *row*, along which one stone passes
// from the last pile to the one before. Each face of a row is a run of neighbouring bits, so a word
// settles dozens of positions.
//
// Covered faces stay covered. So each prefix of piles remembers its *wake*: the lowest total at
// which a position that begins with it may have an uncovered leading face, the face that leaves out
// the largest pile. Until then all those positions win, and the scan passes over them.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/solution/loss_list.hpp"
#include "solver/table/transfers/cover.hpp"

namespace cairn {

class Scanner {
 public:
  Scanner(const Cover& cover, const PositionDigests& digests, const Budget& budget);

  // Totals must be taken in rising order, while nobody writes to the cover.
  LayerLosses find_losses(int total);

 private:
  // The positions that begin with `prefix`, then a pile of `first` to `last` stones.
  struct Task {
    std::vector<int> prefix;
    int first = 0;
    int last = 0;
  };
  class Walk;

  // Prefixes of up to piles_ - 2 piles are numbered depth first. This counts those that continue
  // one which leaves `piles` piles to lay with `spare` spare stones.
  std::int64_t prefixes(int piles, int spare) const {
    return spare < 0 ? 0 : prefixes_[piles * stride_ + spare];
  }
  void split(std::vector<int>& prefix, int spare, std::int64_t grain,
             std::vector<Task>& tasks) const;

  const Cover& cover_;
  const PositionDigests& digests_;
  const Budget& budget_;
  int piles_;
  int max_total_;
  std::size_t stride_;
  std::vector<std::int64_t> prefixes_;
  std::vector<int> wakes_;
};

}  // namespace cairn
