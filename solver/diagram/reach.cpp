// Finds the smallest loss that a position can move to. By the move lemma, that is the first loss
// with a lower total whose piles, counted from the largest, are at or above a floor: the piles of
// the position less its largest.
#include <algorithm>

#include "solver/diagram/loss_diagram.hpp"

namespace cairn {

std::optional<Position> LossDiagram::smallest_loss_in_reach(const Position& from,
                                                            const Budget& budget) const {
  const int piles = from.pile_count();
  // For the pile that is laid when `left` remain.
  const auto floor = [&](int left) { return left < piles ? from.sizes()[piles - 1 - left] : 0; };

  struct Need {
    int level;  // the lowest from which some path of the node clears every floor
    int piles;
  };
  std::vector<Need> needs = {{1 << 30, 0}, {0, 0}};
  Pulse pulse(budget);
  const auto level_needed = [&](NodeId set) {
    for (; needs.size() <= set; pulse.step()) {
      make_room(needs, 1, budget);
      const Node node = nodes_[needs.size()];
      const Need down = needs[node.down];
      const Need right = needs[node.right];
      const int left = node.down == nothing ? right.piles : down.piles + 1;
      needs.push_back({std::min(std::max(floor(left), down.level), right.level - 1), left});
    }
    return needs[set].level;
  };

  for (int total = from.total_stones() - from.largest_pile(); total < from.total_stones();
       ++total) {
    for (const int count : {piles - 1, piles}) {
      NodeId set = root({count, total});
      if (level_needed(set) > 1) continue;
      std::vector<int> sizes;
      for (int level = 1; set != done;) {
        const bool fits = level >= std::max(floor(needs[set].piles), needs[nodes_[set].down].level);
        if (fits) sizes.push_back(level);
        level += fits ? 0 : 1;
        set = fits ? nodes_[set].down : nodes_[set].right;
      }
      return Position(sizes);
    }
  }
  return std::nullopt;
}

}  // namespace cairn
