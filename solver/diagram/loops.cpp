#include "solver/diagram/loops.hpp"

#include <algorithm>

namespace cairn {
namespace {

class Looper {
 public:
  Looper(const LossColumns& columns, int max_size, const Budget& budget)
      : old_(columns.nodes), budget_(budget), pulse_(budget) {
    budget.reserve(8.0 * static_cast<double>(old_.size()));
    heights_.assign(old_.size(), -1);
    replacements_.assign(old_.size(), unknown);
    for (const NodeId root : columns.roots) heights_[root] = max_size - 1;
    for (NodeId id = old_.size() - 1; id > done; --id) {
      heights_[old_[id].down] = std::max(heights_[old_[id].down], heights_[id]);
      heights_[old_[id].right] = std::max(heights_[old_[id].right], heights_[id] - 1);
    }
    for (const NodeId end : {nothing, done}) replacements_[end] = made_.add({}, true, budget);
  }

  // A new node that agrees with an old one up to its height. Only `down` recurses.
  NodeId replace(NodeId id) {
    std::vector<NodeId> chain;
    for (; replacements_[id] == unknown && heights_[id] >= 0; id = old_[id].right, pulse_.step()) {
      const NodeId down = replace(old_[id].down);
      // An irregular diagram has no loops to find, and looking could take quadratic time.
      if (down != nothing && agreed_.size() < 4 * old_.size()) {
        if (const NodeId loop = make({down, itself}); agreement(loop, id) >= heights_[id]) {
          replacements_[id] = loop;
          break;
        }
      }
      chain.push_back(id);
    }
    NodeId result = replacements_[id] == unknown ? nothing : replacements_[id];
    for (; !chain.empty(); chain.pop_back()) {
      result = replacements_[chain.back()] = make({replacements_[old_[chain.back()].down], result});
    }
    return result;
  }

  std::vector<Node> nodes() const {
    budget_.reserve(static_cast<double>(sizeof(Node) * made_.size()));
    std::vector<Node> all(made_.size());
    for (NodeId id = 0; id < all.size(); ++id) all[id] = made(id);
    return all;
  }

 private:
  static constexpr NodeId unknown = ~NodeId{0};
  static constexpr NodeId itself = ~NodeId{0};
  static constexpr int any_height = 1 << 30;

  struct Pair {
    NodeId made;
    NodeId old;

    bool operator==(const Pair&) const = default;
    std::uint64_t hash() const { return mix_hash(mix_hash(0, made), old); }
  };

  NodeId make(Node node) {
    if (node == Node()) return nothing;
    const NodeId known = made_.find(node);
    return known != HashIndex::absent ? known : made_.add(node, true, budget_);
  }

  Node made(NodeId id) const {
    const Node node = made_[id].key;
    return {node.down, node.right == itself ? id : node.right};
  }

  // The most levels above this one up to which two nodes hold the same paths, or -1.
  int agreement(NodeId fresh, NodeId old) {
    const std::size_t others = pending_.size();
    int height = any_height;
    for (Pair pair{fresh, old};; pulse_.step()) {
      if (pair.made == done || pair.old == done) height = pair.made == pair.old ? any_height : -1;
      if (pair.made == done || pair.old == done || pair == Pair{nothing, nothing}) break;
      if (const std::uint32_t known = agreed_.find(pair); known != HashIndex::absent) {
        height = agreed_[known].value;
        break;
      }
      const int below = agreement(made(pair.made).down, old_[pair.old].down);
      make_room(pending_, 1, budget_);
      pending_.emplace_back(pair, below);
      const Pair next{made(pair.made).right, old_[pair.old].right};
      if (below < 0 || next == pair) break;
      pair = next;
    }
    for (; pending_.size() > others; pending_.pop_back()) {
      height = std::min(pending_.back().second, height + 1);
      agreed_.add(pending_.back().first, height, budget_);
    }
    return height;
  }

  const std::vector<Node>& old_;
  const Budget& budget_;
  Pulse pulse_;
  std::vector<int> heights_;  // by old node: the most levels that a reader can climb from it, or -1
  std::vector<NodeId> replacements_;
  DenseMap<Node, bool> made_;
  DenseMap<Pair, int> agreed_;
  std::vector<std::pair<Pair, int>> pending_;
};

}  // namespace

LossColumns with_loops(const LossColumns& columns, int max_size, const Budget& budget) {
  Looper looper(columns, max_size, budget);
  std::vector<NodeId> roots = columns.roots;
  for (NodeId& root : roots) root = looper.replace(root);
  return {looper.nodes(), std::move(roots)};
}

}  // namespace cairn
