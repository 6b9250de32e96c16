#include "solver/solution/node_store.hpp"

#include <algorithm>

namespace cairn {
namespace {

constexpr std::uint32_t never = 1U << 30;
constexpr std::size_t most_nodes = 1U << 31;

}  // namespace

NodeStore::NodeStore(const Budget& budget)
    : budget_(budget), pulse_(budget), nodes_{{}, {.node = {}, .escape = never}} {}

NodeId NodeStore::make(NodeId down, NodeId right) {
  if (down == nothing && right == nothing) return nothing;
  const Node node{down, right};
  if (size() == most_nodes) throw Inconclusive("a diagram outgrew two billion nodes");
  const auto id = static_cast<NodeId>(size());
  make_room(nodes_, 1, budget_);
  NodeId& parent = nodes_[std::max(down, right)].parent;
  if (parent == nothing) {
    parent = id;
  } else {
    if (nodes_[parent].node == node) return parent;
    const std::uint32_t known = others_.find(node);
    if (known != HashIndex::absent) return others_[known].value;
    others_.add(node, id, budget_);
  }
  const Entry& below = nodes_[down];
  const Entry& beside = nodes_[right];
  const std::uint32_t piles = down == nothing ? beside.piles : below.piles + 1;
  // A face's position has one more pile, which must rise with the level too.
  nodes_.push_back({node, piles, std::min(below.escape, beside.escape + piles + 1)});
  return id;
}

void NodeStore::age() {
  if (size() - start_of_age_ < 4096) return;
  for (NodeMemo* memo : {&united_, &closed_, &united_below_, &uncovered_}) memo->age(start_of_age_);
  start_of_age_ = size();
}

// Evaluates an operation whose result is the node {down(arguments, r), r}, where r is the result
// for right(arguments). A chain of `right` edges is as long as a pile is high, which no stack
// would hold, so it is walked in a loop. Only `down` recurses, once for each pile.
template <class Trivial, class Right, class Down>
NodeId NodeStore::apply(NodeMemo& memo, Arguments arguments, Trivial trivial, Right right,
                        Down down) {
  const std::size_t others = pending_.size();
  NodeId result = nothing;
  for (;; arguments = right(arguments)) {
    if (const std::optional<NodeId> plain = trivial(arguments)) {
      result = *plain;
      break;
    }
    if (const std::optional<NodeId> known = memo.find(arguments, budget_)) {
      result = *known;
      break;
    }
    make_room(pending_, 1, budget_);
    pending_.push_back(arguments);
  }
  while (pending_.size() > others) {
    arguments = pending_.back();
    pending_.pop_back();
    result = make(down(arguments, result), result);
    memo.add(arguments, result, budget_);
    pulse_.step();
  }
  return result;
}

NodeId NodeStore::singleton(const Position& position) {
  const Piles sizes = position.sizes();
  NodeId set = done;
  for (std::size_t pile = sizes.size(); pile-- > 0;) {
    set = make(set, nothing);
    for (int level = sizes[pile]; level > (pile == 0 ? 1 : sizes[pile - 1]); --level) {
      set = make(nothing, set);
      pulse_.step();
    }
  }
  return set;
}

NodeId NodeStore::unite(NodeId a, NodeId b) {
  const auto ordered = [](NodeId x, NodeId y) { return Arguments{std::max(x, y), std::min(x, y)}; };
  return apply(
      united_, ordered(a, b),
      [](Arguments sets) -> std::optional<NodeId> {
        if (sets.other == nothing || sets.other == sets.node) return sets.node;
        return std::nullopt;
      },
      [&](Arguments sets) { return ordered((*this)[sets.node].right, (*this)[sets.other].right); },
      [&](Arguments sets, NodeId /*right*/) {
        return unite((*this)[sets.node].down, (*this)[sets.other].down);
      });
}

// Unites a cover with all that lies below `higher`, a cover whose piles start one level up.
NodeId NodeStore::unite_below(NodeId cover, NodeId higher) {
  if (higher <= done) return std::max(cover, higher);
  const Node node = (*this)[cover];
  const NodeId right = unite(node.right, higher);
  if (right == node.right) return cover;  // it held `higher`, and so all below it
  const Arguments arguments{higher, cover};
  if (const std::optional<NodeId> known = united_below_.find(arguments, budget_)) return *known;
  const NodeId result = make(unite_below(node.down, (*this)[higher].down), right);
  united_below_.add(arguments, result, budget_);
  return result;
}

NodeId NodeStore::close_downward(NodeId set) {
  return apply(
      closed_, {set},
      [](Arguments of) { return of.node <= done ? std::optional(of.node) : std::nullopt; },
      [&](Arguments of) { return Arguments{(*this)[of.node].right}; },
      // A first pile at this level was either here already, or has come down from a higher one.
      [&](Arguments of, NodeId right) {
        const NodeId stayed = close_downward((*this)[of.node].down);
        return unite_below(stayed, (*this)[right].down);
      });
}

NodeId NodeStore::whole_layer(std::uint32_t piles, std::uint32_t spare) {
  if (piles == 0) return spare == 0 ? done : nothing;
  return apply(
      layers_, {piles, spare},
      [](Arguments of) { return of.other >= never ? std::optional(nothing) : std::nullopt; },
      [&](Arguments of) { return Arguments{piles, of.other < piles ? never : of.other - piles}; },
      [&](Arguments of, NodeId /*right*/) { return whole_layer(piles - 1, of.other); });
}

NodeId NodeStore::uncovered(NodeId cover, std::uint32_t piles, std::uint32_t spare) {
  return apply(
      uncovered_, {cover, spare},
      [&](Arguments of) -> std::optional<NodeId> {
        if (nodes_[of.node].escape > of.other) return nothing;
        if (of.node == nothing) return whole_layer(piles, of.other);
        return std::nullopt;
      },
      // With too few stones to raise the level nothing is left, as under a cover that holds all.
      [&](Arguments of) {
        return of.other < piles ? Arguments{done}
                                : Arguments{(*this)[of.node].right, of.other - piles};
      },
      [&](Arguments of, NodeId /*right*/) {
        return uncovered((*this)[of.node].down, piles - 1, of.other);
      });
}

std::vector<Node> NodeStore::extract(std::vector<NodeId>& roots) && {
  for (NodeMemo* memo : {&united_, &closed_, &united_below_, &uncovered_, &layers_})
    *memo = NodeMemo();
  others_ = {};
  // Mark going down the ids, then renumber going up, in a field that is no longer needed.
  const auto new_id = [&](NodeId id) -> NodeId& { return nodes_[id].escape; };
  for (auto& entry : nodes_) entry.escape = nothing;
  for (const NodeId root : roots) new_id(root) = done;
  std::size_t count = 2;
  for (NodeId id = size() - 1; id > done; --id) {
    if (new_id(id) == nothing) continue;
    new_id((*this)[id].down) = new_id((*this)[id].right) = done;
    ++count;
  }
  new_id(nothing) = nothing;
  new_id(done) = done;
  std::vector<Node> kept(2);
  kept.reserve(count);
  for (NodeId id = done + 1; id < size(); ++id) {
    if (new_id(id) == nothing) continue;
    new_id(id) = kept.size();
    kept.push_back({new_id((*this)[id].down), new_id((*this)[id].right)});
  }
  for (NodeId& root : roots) root = new_id(root);
  nodes_ = std::vector<Entry>();
  return kept;
}

}  // namespace cairn
