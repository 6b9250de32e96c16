// The losses of each pile count as one set, whatever their totals, which is how a check reads them.
#pragma once

#include <span>
#include <vector>

#include "solver/solution/node.hpp"

namespace cairn {

// Following `right` may go round in a circle, so a reader must stop at its own largest size.
struct LossColumns {
  std::vector<Node> nodes;
  std::vector<NodeId> roots;  // by pile count
  // If not 0, every position has a path, which ends at node 1 + its Grundy value. So the losses
  // still end at `done`. This is how many such ends there are.
  int values = 0;
};

// `layers` holds, for each total in turn, a root among `nodes` for each of `columns` pile counts.
LossColumns unite_layers(const std::vector<Node>& nodes, std::span<const NodeId> layers,
                         int columns, const Budget& budget);

// Columns without values, less the losses that have a pile above `max_size`. Children come before
// their parents in the result, so it has no circle.
LossColumns cap_piles(const LossColumns& columns, int max_size, const Budget& budget);

}  // namespace cairn
