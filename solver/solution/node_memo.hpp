// Remembers the results of one operation on nodes, and forgets those that have gone out of use.
//
// Most work is on nodes that were made a moment ago, and asks about each only once. So each young
// node has one slot, found by its id, and memory is touched in order. Only further results need a
// hash table, where a large diagram would miss the cache at every step.
#pragma once

#include <optional>
#include <vector>

#include "solver/solution/node.hpp"

namespace cairn {

class NodeMemo {
 public:
  struct Arguments {
    NodeId node = nothing;  // the youngest, if there are two
    std::uint32_t other = 0;

    bool operator==(const Arguments&) const = default;
    std::uint64_t hash() const { return mix_hash(mix_hash(0, node), other); }
  };

  std::optional<NodeId> find(Arguments arguments, const Budget& budget) {
    if (arguments.node >= oldest_) {
      const std::size_t at = arguments.node - oldest_;
      if (at >= slots_.size() || slots_[at].result == vacant) return std::nullopt;
      if (slots_[at].other == arguments.other) return slots_[at].result;
    }
    if (const std::uint32_t known = recent_.find(arguments); known != HashIndex::absent) {
      return recent_[known].value;
    }
    const std::uint32_t known = older_.find(arguments);
    if (known == HashIndex::absent) return std::nullopt;
    recent_.add(arguments, older_[known].value, budget);
    return older_[known].value;
  }

  // For arguments that find() did not know.
  void add(Arguments arguments, NodeId result, const Budget& budget) {
    if (arguments.node >= oldest_) {
      const std::size_t at = arguments.node - oldest_;
      if (at >= slots_.size()) {
        make_room(slots_, at + 256 - slots_.size(), budget);
        slots_.resize(at + 256);
      }
      if (slots_[at].result == vacant) {
        slots_[at] = {arguments.other, result};
        return;
      }
    }
    recent_.add(arguments, result, budget);
  }

  // Forgets the slots of nodes below `oldest`, and other results not used since the call before.
  void age(NodeId oldest) {
    const std::size_t dropped = std::min<std::size_t>(oldest - oldest_, slots_.size());
    slots_.erase(slots_.begin(), slots_.begin() + static_cast<std::ptrdiff_t>(dropped));
    oldest_ = oldest;
    std::swap(recent_, older_);
    recent_.clear();
  }

 private:
  static constexpr NodeId vacant = ~NodeId{0};

  struct Slot {
    std::uint32_t other = 0;
    NodeId result = vacant;
  };

  NodeId oldest_ = 0;
  std::vector<Slot> slots_;  // by node, from oldest_
  DenseMap<Arguments, NodeId> recent_;
  DenseMap<Arguments, NodeId> older_;
};

}  // namespace cairn
