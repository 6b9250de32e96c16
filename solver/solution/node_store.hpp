// Builds diagrams. Equal sets get the same node, and every operation is memoized.
//
// A *cover* is a set that is closed downward: with a face it holds every face that is nowhere
// larger. Children are always made before their parents, so they have lower ids.
#pragma once

#include <optional>
#include <vector>

#include "solver/game/position.hpp"
#include "solver/solution/node.hpp"

namespace cairn {

class NodeStore {
 public:
  explicit NodeStore(const Budget& budget);

  std::size_t size() const { return nodes_.size(); }
  Node operator[](NodeId id) const { return nodes_[id].key; }

  NodeId make(NodeId down, NodeId right);
  NodeId singleton(const Position& position);
  NodeId unite(NodeId a, NodeId b);

  // The least cover that holds `set`.
  NodeId close_downward(NodeId set);

  // The ways to lay `piles` piles with exactly `spare` spare stones, such that all the piles but
  // the last form a face outside `cover`.
  NodeId uncovered(NodeId cover, std::uint32_t piles, std::uint32_t spare);

  // Forgets the results that have not been used since the call before. That changes no answer.
  void age();

  // Gives up the nodes that `roots` reach, numbered afresh, and renumbers `roots` to match. It
  // frees more than it takes, so it works after the memory has run out.
  std::vector<Node> extract(std::vector<NodeId>& roots) &&;

 private:
  struct Facts {
    std::uint32_t piles;
    // For a cover: the fewest spare stones with which a position's face escapes it.
    std::uint32_t escape;
  };
  struct Arguments {
    std::uint32_t first = 0;
    std::uint32_t second = 0;

    bool operator==(const Arguments&) const = default;
    std::uint64_t hash() const { return mix_hash(mix_hash(0, first), second); }
  };
  // Results that were worked out or used since the last age(), and in the age before.
  struct Memo {
    DenseMap<Arguments, NodeId> recent;
    DenseMap<Arguments, NodeId> older;
  };

  std::optional<NodeId> recall(Memo& memo, Arguments arguments);

  NodeId unite_below(NodeId cover, NodeId higher);
  NodeId whole_layer(std::uint32_t piles, std::uint32_t spare);

  template <class Trivial, class Right, class Down>
  NodeId apply(Memo& memo, Arguments arguments, Trivial trivial, Right right, Down down);

  const Budget& budget_;
  Pulse pulse_;
  DenseMap<Node, Facts> nodes_;
  Memo united_;
  Memo closed_;
  Memo united_below_;
  Memo uncovered_;
  Memo layers_;
  std::vector<Arguments> pending_;
};

}  // namespace cairn
