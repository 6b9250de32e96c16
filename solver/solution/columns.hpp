// The losses of each pile count as one set, whatever their totals, which is how a check reads them.
#pragma once

#include <span>
#include <vector>

#include "solver/solution/node.hpp"

namespace cairn {

struct LossColumns {
  std::vector<Node> nodes;
  std::vector<NodeId> roots;  // by pile count
};

// `layers` holds, for each total in turn, a root among `nodes` for each of `columns` pile counts.
LossColumns unite_layers(const std::vector<Node>& nodes, std::span<const NodeId> layers,
                         int columns, const Budget& budget);

// The same columns, less the losses that have a pile above `max_size`.
LossColumns cap_piles(LossColumns columns, int max_size, const Budget& budget);

}  // namespace cairn
