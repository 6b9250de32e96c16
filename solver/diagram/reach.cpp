// Finds the smallest loss that a position can move to. By the move lemma, that is the first loss
// with a lower total whose piles are at or above those of the position less its largest.
#include <numeric>

#include "solver/diagram/loss_diagram.hpp"

namespace cairn {
namespace {

// Searches layers for the first loss whose piles are each at least their floor.
class FloorSearch {
 public:
  FloorSearch(const LossDiagram& diagram, std::vector<int> floors, const Budget& budget)
      : diagram_(diagram),
        budget_(budget),
        pulse_(budget),
        floors_(std::move(floors)),
        floors_from_(floors_.size() + 1),
        sizes_(floors_.size()) {
    std::partial_sum(floors_.rbegin(), floors_.rend(), floors_from_.rbegin() + 1);
  }

  std::optional<Position> first_with(int total) {
    const NodeId layer = diagram_.root({static_cast<int>(floors_.size()), total});
    if (find(layer, 0, 1, total)) return Position(sizes_);
    return std::nullopt;
  }

 private:
  bool find(NodeId set, std::size_t pile, int level, int left) {
    if (pile == sizes_.size()) return set == done;
    for (; set != nothing; set = diagram_.shortcut(set).node.right, ++level, pulse_.step()) {
      if (tried_.find({set, level}) != HashIndex::absent) return false;
      tried_.add({set, level}, true, budget_);
      const LossDiagram::Shortcut next = diagram_.shortcut(set);
      sizes_[pile] = level += next.levels;
      if (left - level < floors_from_[pile + 1]) return false;
      if (level >= floors_[pile] && find(next.node.down, pile + 1, level, left - level))
        return true;
    }
    return false;
  }

  const LossDiagram& diagram_;
  const Budget& budget_;
  Pulse pulse_;
  std::vector<int> floors_;
  std::vector<int> floors_from_;  // the sum of the floors from each pile on
  std::vector<int> sizes_;
  DenseMap<NodeAt, bool> tried_;
};

}  // namespace

std::optional<Position> LossDiagram::smallest_loss_in_reach(const Position& from,
                                                            const Budget& budget) const {
  std::vector<int> floors(from.sizes().begin(), from.sizes().end() - 1);
  FloorSearch emptying_a_pile(*this, floors, budget);
  floors.insert(floors.begin(), 0);
  FloorSearch keeping_all(*this, floors, budget);
  for (int total = from.total_stones() - from.largest_pile(); total < from.total_stones();
       ++total) {
    if (auto loss = emptying_a_pile.first_with(total)) return loss;
    if (auto loss = keeping_all.first_with(total)) return loss;
  }
  return std::nullopt;
}

}  // namespace cairn
