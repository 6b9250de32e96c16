// The losses of a domain as a finished, read-only diagram.
#pragma once

#include <mutex>
#include <vector>

#include "solver/solution/columns.hpp"
#include "solver/solution/node_store.hpp"
#include "solver/solution/solution.hpp"

namespace cairn {

class LossDiagram final : public Solution {
 public:
  // `layers` holds, for each total in turn, a root for each of `columns` pile counts.
  LossDiagram(const Job& solved, NodeStore&& store, std::vector<NodeId> layers, int columns,
              std::string stopped = "");

  NodeId root(Layer layer) const {
    return layers_[static_cast<std::size_t>(layer.total) * columns_ + layer.piles];
  }

  // Built when first asked for.
  std::shared_ptr<const LossColumns> columns(const Bounds& part,
                                             const Budget& budget) const override;

  Tally tally(const Bounds& part, const Budget& budget) const override;
  bool for_each_loss(Layer layer, int max_size, const PositionVisitor& visit) const override;
  std::vector<Position> draw_losses(std::size_t count, const Bounds& bounds,
                                    const RandomFraction& fraction,
                                    const Budget& budget) const override;

 private:
  // The first node along `right` that lays a pile, and how many levels up it is.
  struct Shortcut {
    int levels = 0;
    Node node;
  };

  bool is_loss(const Position& position) const override;
  std::optional<Position> smallest_loss_in_reach(const Position& from,
                                                 const Budget& budget) const override;
  bool list(NodeId set, std::span<int> sizes, std::size_t pile, int level, int left, int max_size,
            const PositionVisitor& visit) const;

  std::vector<NodeId> layers_;
  int columns_;
  std::vector<Node> nodes_;
  std::vector<Shortcut> shortcuts_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const LossColumns> united_;
};

}  // namespace cairn
