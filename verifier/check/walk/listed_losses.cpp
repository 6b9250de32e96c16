#include "verifier/check/walk/listed_losses.hpp"

#include <algorithm>

#include "solver/budget/dense_map.hpp"

namespace cairn {

std::vector<std::vector<int>> list_losses(const Solution& solution, const Bounds& bounds,
                                          int sizes_per_list, const Budget& budget) {
  const int highest = std::min(bounds.max_size, bounds.max_total / bounds.piles);
  std::vector<std::vector<int>> lists((highest - 1) / sizes_per_list + 1);
  Pulse pulse(budget);
  const PositionVisitor add = [&](Piles loss) {
    std::vector<int>& sizes = lists[(loss[0] - 1) / sizes_per_list];
    make_room(sizes, loss.size(), budget);
    sizes.insert(sizes.end(), loss.begin(), loss.end());
    pulse.step();
    return true;
  };
  for (int total = bounds.piles; total <= bounds.max_total; ++total, pulse.step()) {
    solution.for_each_loss({bounds.piles, total}, bounds.max_size, add);
  }
  return lists;
}

ListedLosses::ListedLosses(const std::vector<int>& sizes, int piles, const Budget& budget) {
  make_room(losses_, sizes.size() / piles, budget);
  for (std::size_t at = 0; at < sizes.size(); at += piles) losses_.push_back(&sizes[at]);
  Pulse pulse(budget);
  std::ranges::sort(losses_, [&](const int* a, const int* b) {
    pulse.step();
    return std::lexicographical_compare(a, a + piles, b, b + piles);
  });
}

void ListedLosses::read(Piles prefix, int piles, int least, int most, const Tails& tails,
                        std::span<std::uint64_t> bits) {
  for (; next_ < losses_.size(); ++next_) {
    const auto [ours, theirs] = std::mismatch(prefix.begin(), prefix.end(), losses_[next_]);
    if (ours != prefix.end() ? *theirs > *ours : *theirs > most) return;
    if (ours != prefix.end() || *theirs < least) continue;
    const std::size_t at = tails.number_of(Piles(theirs, piles)) - tails.before(piles, least);
    bits[at / 64] |= std::uint64_t{1} << at % 64;
  }
}

}  // namespace cairn
