// Picks losses out of a diagram by their rank, without listing the others.
#include <algorithm>
#include <cmath>

#include "solver/diagram/loss_diagram.hpp"

namespace cairn {
namespace {

struct CappedNode {
  NodeId node;
  int headroom;

  bool operator==(const CappedNode&) const = default;
  std::uint64_t hash() const { return mix_hash(mix_hash(0, node), headroom); }
};

// Counts the paths of a layer's node that rise at most `headroom` levels. The counts are exact up
// to 2^64, and close enough for sampling beyond.
class CappedCounts {
 public:
  CappedCounts(const LossDiagram& diagram, const Budget& budget)
      : diagram_(diagram), budget_(budget), pulse_(budget) {}

  long double count(NodeId set, int piles, int spare, int headroom) {
    if (piles == 0) return set == done ? 1 : 0;
    std::vector<std::pair<CappedNode, long double>> chain;
    long double sum = 0;
    while (set != nothing) {
      const LossDiagram::Shortcut next = diagram_.shortcut(set);
      spare -= next.levels * piles;
      headroom = std::min(headroom - next.levels, spare);
      if (spare > std::int64_t{piles} * headroom) break;
      const CappedNode key{set, headroom};
      if (const auto known = counts_.find(key); known != HashIndex::absent) {
        sum = counts_[known].value;
        break;
      }
      chain.emplace_back(key, count(next.node.down, piles - 1, spare, headroom));
      set = next.node.right;
      spare -= piles;
      --headroom;
    }
    for (; !chain.empty(); chain.pop_back(), pulse_.step()) {
      counts_.add(chain.back().first, sum += chain.back().second, budget_);
    }
    return sum;
  }

 private:
  const LossDiagram& diagram_;
  const Budget& budget_;
  Pulse pulse_;
  DenseMap<CappedNode, long double> counts_;
};

}  // namespace

std::vector<Position> LossDiagram::losses_at(int piles, const Bounds& bounds,
                                             std::span<const double> fractions,
                                             const Budget& budget) const {
  CappedCounts counts(*this, budget);
  std::vector<long double> up_to;  // by spare stones
  const int max_total = Bounds{piles, bounds.max_size, bounds.max_total}.tightened().max_total;
  for (int spare = 0; piles + spare <= max_total; ++spare) {
    const NodeId layer = root({piles, piles + spare});
    up_to.push_back((spare == 0 ? 0 : up_to.back()) +
                    counts.count(layer, piles, spare, bounds.max_size - 1));
  }
  if (up_to.empty() || up_to.back() == 0) return {};

  std::vector<Position> found;
  std::vector<int> sizes(piles);
  Pulse pulse(budget);
  for (const double fraction : fractions) {
    long double rank = std::floor(fraction * up_to.back());
    auto spare = static_cast<int>(std::ranges::upper_bound(up_to, rank) - up_to.begin());
    if (spare > 0) rank -= up_to[spare - 1];
    NodeId set = root({piles, piles + spare});
    int level = 1;
    for (int pile = 0; pile < piles; pulse.step()) {
      const int left = piles - pile;
      const Shortcut next = shortcuts_[set];
      level += next.levels;
      spare -= next.levels * left;
      const int headroom = bounds.max_size - level;
      const long double here = counts.count(next.node.down, left - 1, spare, headroom);
      // Rounding may leave a rank just past the last loss; it then takes that one.
      if (rank < here || counts.count(next.node.right, left, spare - left, headroom - 1) == 0) {
        sizes[pile++] = level;
        set = next.node.down;
      } else {
        rank -= here;
        set = next.node.right;
        spare -= left;
        ++level;
      }
    }
    found.emplace_back(sizes);
  }
  return found;
}

}  // namespace cairn
