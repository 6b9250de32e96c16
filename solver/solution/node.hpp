// A set of positions with equally many piles, as a decision diagram.
//
// A position is spelt from its smallest pile up. Start at level 1; `down` lays a pile whose size is
// the level, and `right` raises the level by one. So (1, 3, 3) is down, right, right, down, down,
// and a set is the paths from its node to `done`.
//
// A node does not know its level. The same node therefore stands for a set of piles and for that
// set with a stone added to every pile, and since moves also treat these alike, most of the work
// for one total has already been done for a lower one. Stones above the level are called *spare*:
// `right` spends one spare stone for each pile not yet laid.
#pragma once

#include <cstdint>

#include "solver/budget/dense_map.hpp"

namespace cairn {

using NodeId = std::uint32_t;
inline constexpr NodeId nothing = 0;  // the empty set; both its edges lead back to it
inline constexpr NodeId done = 1;     // the set that holds only "no more piles"

struct Node {
  NodeId down = nothing;
  NodeId right = nothing;

  bool operator==(const Node&) const = default;
  std::uint64_t hash() const { return mix_hash(mix_hash(0, down), right); }
};

}  // namespace cairn
