// The losses of a domain as a finished, read-only diagram.
#pragma once

#include <mutex>
#include <optional>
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

  std::shared_ptr<const LossColumns> columns(const Bounds& part,
                                             const Budget& budget) const override;

  Tally tally_of(const Bounds& part, const Budget& budget) const override;
  bool visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const override;
  std::vector<Position> pick_losses(std::size_t count, const Bounds& bounds,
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
  // One tally of the whole part, or with `apart` one for each entry of layers_.
  std::vector<Tally> tally_layers(Domain part, bool apart, const Budget& budget) const;
  bool list(NodeId set, std::span<int> sizes, std::size_t pile, int level, int left, int max_size,
            const PositionVisitor& visit) const;

  std::vector<NodeId> layers_;
  int columns_;
  std::vector<Node> nodes_;
  std::vector<Shortcut> shortcuts_;

  mutable std::mutex mutex_;  // over what is worked out when first asked for
  mutable std::optional<LossColumns> united_;
  mutable bool was_tallied_ = false;
  mutable std::vector<Tally> running_tallies_;  // as layers_, each with the lower totals added in
};

}  // namespace cairn
