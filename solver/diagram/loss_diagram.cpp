#include "solver/diagram/loss_diagram.hpp"

#include <algorithm>

namespace cairn {

LossDiagram::LossDiagram(Rules rules, Domain domain, const NodeStore& store,
                         std::vector<Roots> roots, int columns, std::string stopped)
    : Solution(std::move(rules), domain, std::move(stopped)),
      roots_(std::move(roots)),
      columns_(columns) {
  // Children come before parents: mark going down the ids, then renumber going up.
  std::vector<NodeId> kept(store.size());
  for (const Roots& root : roots_) kept[root.exactly] = kept[root.up_to] = 1;
  std::size_t count = 2;
  for (NodeId id = store.size() - 1; id > done; --id) {
    if (kept[id] == 0) continue;
    kept[store[id].down] = kept[store[id].right] = 1;
    ++count;
  }
  nodes_.resize(count);
  shortcuts_.resize(count);
  kept[nothing] = nothing;
  kept[done] = done;
  for (NodeId id = done + 1, next = id; id < store.size(); ++id) {
    if (kept[id] == 0) continue;
    const Node node = nodes_[next] = {kept[store[id].down], kept[store[id].right]};
    const Shortcut further = shortcuts_[node.right];
    shortcuts_[next] =
        node.down != nothing ? Shortcut{0, node} : Shortcut{further.levels + 1, further.node};
    kept[id] = next++;
  }
  for (Roots& root : roots_) root = {kept[root.exactly], kept[root.up_to]};
}

Tally LossDiagram::tally(Domain part, const Budget& budget) const {
  const int columns = part.reachable_piles() + 1;
  std::vector<Digest> raise(columns, Digest::one());  // [j]: a stone more on each of j piles
  NodeId last = done;
  for (int piles = 1; piles < columns; ++piles) {
    raise[piles] = raise[piles - 1] * Digest::base(piles);
    last = std::max(last, roots({piles, part.max_total}).up_to);
  }
  std::vector<bool> needed(last + 1);
  for (int piles = 0; piles < columns; ++piles) needed[roots({piles, part.max_total}).up_to] = true;
  for (NodeId id = last; id > done; --id) {
    if (needed[id]) needed[nodes_[id].down] = needed[nodes_[id].right] = true;
  }

  struct Below {
    Tally tally;
    int piles = 0;
  };
  std::vector<Below> below = {{}, {{1, Digest::one()}}};
  std::vector<NodeId> place(last + 1);
  place[done] = done;
  Pulse pulse(budget);
  for (NodeId id = done + 1; id <= last; ++id, pulse.step()) {
    if (!needed[id]) continue;
    make_room(below, 1, budget);
    const Below& down = below[place[nodes_[id].down]];
    const Below& right = below[place[nodes_[id].right]];
    const int piles = nodes_[id].down == nothing ? right.piles : down.piles + 1;
    Digest digest = right.tally.digest * raise[piles];
    place[id] = below.size();
    below.push_back({{down.tally.losses + right.tally.losses, digest += down.tally.digest}, piles});
  }
  Tally sum;
  for (int piles = 0; piles < columns; ++piles) {
    const Tally& column = below[place[roots({piles, part.max_total}).up_to]].tally;
    sum.losses += column.losses;
    sum.digest += column.digest * raise[piles];
  }
  return sum;
}

bool LossDiagram::is_loss(const Position& position) const {
  NodeId set = roots({position.pile_count(), position.total_stones()}).exactly;
  int level = 1;
  for (const int size : position.sizes()) {
    for (; set != nothing && level + shortcuts_[set].levels < size; ++level) {
      level += shortcuts_[set].levels;
      set = shortcuts_[set].node.right;
    }
    level += shortcuts_[set].levels;
    if (set == nothing || level != size) return false;
    set = shortcuts_[set].node.down;
  }
  return set == done;
}

bool LossDiagram::list(NodeId set, std::span<int> sizes, std::size_t pile, int level, int left,
                       int max_size, const PositionVisitor& visit) const {
  if (pile == sizes.size()) return set != done || visit(sizes);
  const auto most_in_the_rest = static_cast<std::int64_t>(sizes.size() - pile - 1) * max_size;
  for (; set != nothing; set = shortcuts_[set].node.right, ++level) {
    level += shortcuts_[set].levels;
    if (level > max_size) break;
    if (left - level > most_in_the_rest) continue;
    sizes[pile] = level;
    if (!list(shortcuts_[set].node.down, sizes, pile + 1, level, left - level, max_size, visit)) {
      return false;
    }
  }
  return true;
}

bool LossDiagram::for_each_loss(Layer layer, int max_size, const PositionVisitor& visit) const {
  std::vector<int> sizes(layer.piles);
  return list(roots(layer).exactly, sizes, 0, 1, layer.total, max_size, visit);
}

}  // namespace cairn
