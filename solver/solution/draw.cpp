// Draws losses from any solution, by listing them all.
#include <algorithm>
#include <cmath>

#include "solver/budget/dense_map.hpp"
#include "solver/solution/solution.hpp"

namespace cairn {

std::vector<Position> Solution::pick_losses(std::size_t count, const Bounds& bounds,
                                            const RandomFraction& fraction,
                                            const Budget& budget) const {
  struct Column {
    int piles;
    std::vector<int> sizes = {};
    std::vector<const int*> losses = {};  // by their sizes, whatever their totals
  };
  std::vector<Column> columns;
  Pulse pulse(budget);
  for (int piles = 1; piles <= bounds.domain().reachable_piles(); ++piles) {
    Column column{piles};
    for (int total = piles; total <= bounds.max_total; ++total, pulse.step()) {
      for_each_loss({piles, total}, bounds.max_size, [&](Piles loss) {
        make_room(column.sizes, piles, budget);
        column.sizes.insert(column.sizes.end(), loss.begin(), loss.end());
        return true;
      });
    }
    make_room(column.losses, column.sizes.size() / piles, budget);
    for (std::size_t at = 0; at < column.sizes.size(); at += piles) {
      column.losses.push_back(&column.sizes[at]);
    }
    std::ranges::sort(column.losses, [&](const int* a, const int* b) {
      pulse.step();
      return std::lexicographical_compare(a, a + piles, b, b + piles);
    });
    if (!column.losses.empty()) columns.push_back(std::move(column));
  }

  std::vector<Position> drawn;
  while (drawn.size() < count && !columns.empty()) {
    const Column& column = columns[static_cast<std::size_t>(fraction() * columns.size())];
    std::span<const int* const> left = column.losses;
    for (int pile = 0; pile < column.piles; ++pile, pulse.step()) {
      const long double rank = (1 - fraction()) * static_cast<long double>(left.size());
      const int size = left[left.size() - static_cast<std::size_t>(std::ceil(rank))][pile];
      left = std::ranges::equal_range(left, size, {}, [&](const int* loss) { return loss[pile]; });
    }
    drawn.emplace_back(Piles(left[0], column.piles));
  }
  return drawn;
}

}  // namespace cairn
