#include "solver/diagram/columns.hpp"

#include <span>

#include "solver/diagram/node_store.hpp"

namespace cairn {
namespace {

NodeId unite_by_halves(NodeStore& store, std::span<const NodeId> sets) {
  if (sets.size() == 1) return sets[0];
  const NodeId lower = unite_by_halves(store, sets.first(sets.size() / 2));
  return store.unite(lower, unite_by_halves(store, sets.subspan(sets.size() / 2)));
}

// Adding one layer at a time shares the most nodes, but each step copies whatever part of the union
// is irregular. So the steps grow for as long as they copy much.
NodeId unite_in_order(NodeStore& store, std::span<const NodeId> sets) {
  NodeId whole = nothing;
  for (std::size_t step = 1; !sets.empty();) {
    step = std::min(step, sets.size());
    const NodeId part = unite_by_halves(store, sets.first(step));
    sets = sets.subspan(step);
    const std::size_t before = store.size();
    whole = store.unite(whole, part);
    if (store.size() - before > 16 * step) step *= 2;
  }
  return whole;
}

}  // namespace

LossColumns unite_layers(const std::vector<Node>& nodes, const std::vector<NodeId>& layers,
                         int columns, const Budget& budget) {
  // The nodes are all different and their children come first, so they keep their ids.
  NodeStore store(budget);
  Pulse pulse(budget);
  for (NodeId id = done + 1; id < nodes.size(); ++id, pulse.step()) {
    store.make(nodes[id].down, nodes[id].right);
  }
  std::vector<NodeId> roots;
  std::vector<NodeId> column(layers.size() / columns);
  for (int piles = 0; piles < columns; ++piles, pulse.step(column.size())) {
    for (std::size_t total = 0; total < column.size(); ++total) {
      column[total] = layers[total * columns + piles];
    }
    roots.push_back(unite_in_order(store, column));
  }
  std::vector<Node> kept = std::move(store).extract(roots);
  return {std::move(kept), std::move(roots)};
}

}  // namespace cairn
