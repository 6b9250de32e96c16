// For tests: between diagrams and plain sets of positions.
#pragma once

#include <set>
#include <vector>

#include "solver/solution/node_store.hpp"
#include "solver/testing.hpp"

namespace cairn {

// Inside a property: up to eight positions of exactly so many piles.
inline std::set<Position> random_position_set(int piles, int max_size) {
  std::set<Position> positions;
  std::vector<int> sizes(piles);
  for (int left = random_int(0, 8); left > 0; --left) {
    for (int& size : sizes) size = random_int(1, max_size);
    positions.emplace(sizes);
  }
  return positions;
}

inline NodeId node_of(NodeStore& store, const std::set<Position>& positions) {
  NodeId set = nothing;
  for (const Position& position : positions) set = store.unite(set, store.singleton(position));
  return set;
}

// Those with no pile above `max_size`.
inline std::set<Position> positions_in(const std::vector<Node>& nodes, NodeId root, int max_size) {
  std::set<Position> positions;
  std::vector<int> sizes;
  const std::function<void(NodeId, int)> visit = [&](NodeId id, int level) {
    if (id == done) positions.emplace(sizes);
    for (; id > done && level <= max_size; id = nodes[id].right, ++level) {
      sizes.push_back(level);
      visit(nodes[id].down, level);
      sizes.pop_back();
    }
  };
  visit(root, 1);
  return positions;
}

}  // namespace cairn
