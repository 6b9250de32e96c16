// Builds diagrams. Equal sets get the same node, and every operation is memoized.
//
// A *cover* is a set that is closed downward: with a face it holds every face that is nowhere
// larger. Children are always made before their parents, so they have lower ids.
#pragma once

#include <optional>
#include <vector>

#include "solver/game/position.hpp"
#include "solver/solution/node_memo.hpp"

namespace cairn {

class NodeStore {
 public:
  explicit NodeStore(const Budget& budget);

  std::size_t size() const { return nodes_.size(); }
  Node operator[](NodeId id) const { return nodes_[id].node; }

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
  struct Entry {
    Node node;
    std::uint32_t piles = 0;
    // For a cover: the fewest spare stones with which a position's face escapes it.
    std::uint32_t escape = 0;
    // The first node that was made with this as its younger child. Later ones are in others_.
    NodeId parent = nothing;
  };
  using Arguments = NodeMemo::Arguments;

  NodeId unite_below(NodeId cover, NodeId higher);
  NodeId whole_layer(std::uint32_t piles, std::uint32_t spare);

  template <class Trivial, class Right, class Down>
  NodeId apply(NodeMemo& memo, Arguments arguments, Trivial trivial, Right right, Down down);

  const Budget& budget_;
  Pulse pulse_;
  std::vector<Entry> nodes_;
  DenseMap<Node, NodeId> others_;
  NodeId start_of_age_ = 0;
  NodeMemo united_;
  NodeMemo closed_;
  NodeMemo united_below_;
  NodeMemo uncovered_;
  NodeMemo layers_;
  std::vector<Arguments> pending_;
};

}  // namespace cairn
