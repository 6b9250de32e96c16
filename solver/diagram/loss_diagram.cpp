#include "solver/diagram/loss_diagram.hpp"

#include <algorithm>

#include "solver/diagram/loops.hpp"

namespace cairn {

LossDiagram::LossDiagram(const Job& solved, NodeStore&& store, std::vector<NodeId> layers,
                         int columns, std::string stopped)
    : Solution(solved, std::move(stopped)),
      layers_(std::move(layers)),
      columns_(columns),
      nodes_(std::move(store).extract(layers_)),
      shortcuts_(nodes_.size()) {
  for (NodeId id = done + 1; id < nodes_.size(); ++id) {
    const Shortcut further = shortcuts_[nodes_[id].right];
    shortcuts_[id] = nodes_[id].down != nothing ? Shortcut{0, nodes_[id]}
                                                : Shortcut{further.levels + 1, further.node};
  }
}

std::shared_ptr<const LossColumns> LossDiagram::columns(const Bounds& part,
                                                        const Budget& budget) const {
  const std::lock_guard lock(mutex_);
  if (!united_) united_ = unite_layers(nodes_, layers_, columns_, budget);
  return std::make_shared<LossColumns>(with_loops(*united_, part.tightened().max_size, budget));
}

bool LossDiagram::is_loss(const Position& position) const {
  NodeId set = root({position.pile_count(), position.total_stones()});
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

bool LossDiagram::visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const {
  std::vector<int> sizes(layer.piles);
  return list(root(layer), sizes, 0, 1, layer.total, max_size, visit);
}

}  // namespace cairn
