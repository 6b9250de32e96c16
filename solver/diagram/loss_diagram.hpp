// The losses of a domain as a finished, read-only diagram.
#pragma once

#include <vector>

#include "solver/diagram/node_store.hpp"
#include "solver/losses/solution.hpp"

namespace cairn {

class LossDiagram final : public Solution {
 public:
  // The losses that have one pile count and...
  struct Roots {
    NodeId exactly = nothing;  // ...exactly one total
    NodeId up_to = nothing;    // ...at most that total
  };

  // The first node along `right` that lays a pile, and how many levels up it is.
  struct Shortcut {
    int levels = 0;
    Node node;
  };

  // `roots` holds, for each total in turn, every pile count up to `columns - 1`. Only the nodes
  // that they reach are kept.
  LossDiagram(Rules rules, Domain domain, const NodeStore& store, std::vector<Roots> roots,
              int columns, std::string stopped = "");

  Node operator[](NodeId id) const { return nodes_[id]; }
  Shortcut shortcut(NodeId id) const { return shortcuts_[id]; }
  Roots roots(Layer layer) const {
    return roots_[static_cast<std::size_t>(layer.total) * columns_ + layer.piles];
  }

  Tally tally(Domain part, const Budget& budget) const override;
  bool for_each_loss(Layer layer, int max_size, const PositionVisitor& visit) const override;
  std::vector<Position> losses_at(int piles, const Bounds& bounds,
                                  std::span<const double> fractions,
                                  const Budget& budget) const override;

 private:
  bool is_loss(const Position& position) const override;
  std::optional<Position> smallest_loss_in_reach(const Position& from,
                                                 const Budget& budget) const override;
  bool list(NodeId set, std::span<int> sizes, std::size_t pile, int level, int left, int max_size,
            const PositionVisitor& visit) const;

  std::vector<Node> nodes_;
  std::vector<Shortcut> shortcuts_;
  std::vector<Roots> roots_;
  int columns_;
};

}  // namespace cairn
