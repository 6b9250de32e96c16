// Rules that read and change only their picked piles, tabulated backwards.
//
// Such a rule does the same to some sizes whatever lies beside them, so it is played out once for
// each set of picked sizes. The table lists, for each set of results, the picked sizes that can
// become them. The positions that move to a loss are then the loss with any part of it replaced by
// one of that part's sources.
#pragma once

#include <functional>
#include <vector>

#include "solver/table/loss_bits.hpp"
#include "solver/table/own_vector.hpp"
#include "solver/table/quick_moves.hpp"

namespace cairn {

class Sources {
 public:
  // For rules that pick this many piles.
  explicit Sources(int picked) : picked_(picked), nodes_(1) {}

  // Tabulates the rules for the picked sizes that lie within `bounds`.
  void tabulate(std::span<const Rule* const> rules, const Bounds& bounds, const Budget& budget);

  // One thread's marking of the positions that can move to a loss.
  class Marker;

 private:
  // A set of results, in a tree by ascending sizes.
  struct Node {
    std::vector<int> children;  // by the next size, less the last; 0 where there is none
    // Each run is the ascending picked sizes, and then how high the largest may go.
    std::vector<int> runs;
  };

  int child_of(int node, int rise);
  void add(Piles picked, Piles results);
  void take_runs(int node, Sources& other, int its_node);

  int picked_;
  std::vector<Node> nodes_;
};

class Sources::Marker {
 public:
  Marker(const LossTable& table, Bits& won, const Budget& budget);

  void mark_sources_of(Piles loss, int total, const Sources& sources);

 private:
  void replace_parts(const Node& node, int last_size, int next, int kept, int stones);
  void mark_run(Piles face, int first, int last);

  const LossTable& table_;
  Bits& won_;
  Pulse pulse_;
  const Sources* sources_ = nullptr;
  Piles loss_;
  OwnVector<int> kept_;
  OwnVector<int> face_;
};

// Visits the ascending sets of exactly `piles` piles within `bounds`, in lexicographic order.
void for_each_pick(int piles, const Bounds& bounds, const std::function<void(Piles)>& visit);

}  // namespace cairn
