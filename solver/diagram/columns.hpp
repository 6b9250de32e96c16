// The losses of each pile count as one set, whatever their totals, which is how a check reads them.
#pragma once

#include <vector>

#include "solver/diagram/node.hpp"

namespace cairn {

struct LossColumns {
  std::vector<Node> nodes;
  std::vector<NodeId> roots;  // by pile count
};

// `layers` holds, for each total in turn, a root among `nodes` for each of `columns` pile counts.
LossColumns unite_layers(const std::vector<Node>& nodes, const std::vector<NodeId>& layers,
                         int columns, const Budget& budget);

}  // namespace cairn
