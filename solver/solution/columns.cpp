#include "solver/solution/columns.hpp"

#include <algorithm>

#include "solver/solution/node_store.hpp"

namespace cairn {
namespace {

// The nodes are all different and their children come first, so they keep their ids.
NodeStore store_of(const std::vector<Node>& nodes, const Budget& budget) {
  NodeStore store(budget);
  Pulse pulse(budget);
  for (NodeId id = done + 1; id < nodes.size(); ++id, pulse.step()) {
    store.make(nodes[id].down, nodes[id].right);
  }
  return store;
}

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

LossColumns unite_layers(const std::vector<Node>& nodes, std::span<const NodeId> layers,
                         int columns, const Budget& budget) {
  NodeStore store = store_of(nodes, budget);
  Pulse pulse(budget);
  std::vector<NodeId> roots;
  std::vector<NodeId> column(layers.size() / columns);
  for (int piles = 0; piles < columns; ++piles, pulse.step(column.size())) {
    for (std::size_t total = 0; total < column.size(); ++total) {
      column[total] = layers[total * columns + piles];
    }
    roots.push_back(unite_in_order(store, column));
    store.age();
  }
  std::vector<Node> kept = std::move(store).extract(roots);
  return {std::move(kept), std::move(roots)};
}

// A node means a different set at each level. Going up, list for each level the nodes met there
// that could rise past the cap; coming down, add a capped copy of each.
LossColumns cap_piles(const LossColumns& columns, int max_size, const Budget& budget) {
  const std::vector<Node>& nodes = columns.nodes;
  budget.reserve(24.0 * static_cast<double>(nodes.size()));
  std::vector<int> rise(nodes.size(), max_size);  // the most levels that a path climbs
  LossColumns capped{nodes, columns.roots};
  rise[nothing] = rise[done] = -1;
  for (NodeId id = done + 1; id < nodes.size(); ++id) {
    rise[id] = std::max({0, rise[nodes[id].down], rise[nodes[id].right] + 1});
    rise[id] = std::min(rise[id], max_size);
    if (rise[id] == max_size) capped.nodes[id] = {};  // only its copies will be read
  }
  const auto is_cut = [&](NodeId id, int level) {
    return id > done && level + rise[id] > max_size;
  };

  Pulse pulse(budget);
  std::vector<std::vector<NodeId>> met;  // by level from 1; `down` children come first
  std::vector<int> last_met(nodes.size());
  std::vector<NodeId> entries = columns.roots;
  for (int level = 1; level <= max_size && !entries.empty(); ++level) {
    std::vector<NodeId> here;
    for (NodeId id : entries) {
      const std::size_t before = here.size();
      for (; is_cut(id, level) && last_met[id] != level; id = nodes[id].down) {
        last_met[id] = level;
        here.push_back(id);
      }
      std::reverse(here.begin() + static_cast<std::ptrdiff_t>(before), here.end());
    }
    entries.resize(here.size());
    std::ranges::transform(here, entries.begin(), [&](NodeId id) { return nodes[id].right; });
    met.emplace_back(here.begin(), here.end());
    pulse.step(1 + here.size());
  }

  std::vector<NodeId> copies(nodes.size());
  std::vector<NodeId> copies_above(nodes.size());
  const auto copy_of = [&](NodeId id, int level, const std::vector<NodeId>& known) {
    return is_cut(id, level) ? known[id] : id;
  };
  for (auto level = static_cast<int>(met.size()); level >= 1; --level, met.pop_back()) {
    std::swap(copies, copies_above);
    make_room(capped.nodes, met.back().size(), budget);
    for (const NodeId id : met.back()) {
      const Node copy{copy_of(nodes[id].down, level, copies),
                      copy_of(nodes[id].right, level + 1, copies_above)};
      copies[id] = copy == Node() ? nothing : static_cast<NodeId>(capped.nodes.size());
      if (copies[id] != nothing) capped.nodes.push_back(copy);
    }
    pulse.step(1 + met.back().size());
  }
  for (NodeId& root : capped.roots) root = copy_of(root, 1, copies);
  return capped;
}

}  // namespace cairn
