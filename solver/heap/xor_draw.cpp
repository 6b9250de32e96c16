// Draws losses of a sum of piles, in the first of three ways that is affordable.
//
// From a table of how many losses follow each state; from a list of them all; or by trial, where
// both would be too large. The first two draw as every engine does. No other engine reaches the
// third.
#include <algorithm>
#include <cmath>

#include "solver/heap/xor_solution.hpp"

namespace cairn::heap {
namespace {

constexpr double most_counted_states = 3e6;
constexpr double most_listed_positions = 2e9;

int below(const RandomFraction& fraction, std::size_t count) {
  return static_cast<int>(fraction() * static_cast<double>(count));
}

// How many ways there are to finish a loss, for each state.
class Endings {
 public:
  // Where the total does not bind, all states count as having no room.
  static int rooms(const Bounds& bounds) {
    return bounds.max_total < std::int64_t{bounds.piles} * bounds.max_size ? bounds.max_total + 1
                                                                           : 1;
  }
  static double states(const Bounds& bounds, int width) {
    return (bounds.piles + 1.0) * width * rooms(bounds) * (bounds.max_size + 1);
  }

  Endings(const PileValues& values, const Bounds& bounds, int width, const Budget& budget)
      : values_(values), bounds_(bounds), width_(width), rooms_(rooms(bounds)) {
    budget.reserve(sizeof(long double) * states(bounds, width));
    counts_.resize(static_cast<std::size_t>(states(bounds, width)));
    for (int left = 0; left <= bounds.piles; ++left) {
      for (int state = 0; state < width * rooms_; ++state) {
        const int sum = state % width;
        const int room = state / width;
        const std::span<long double> ways = from(left, sum, room);
        if (left == 0) std::ranges::fill(ways, sum == 0 ? 1 : 0);
        for (int size = bounds.max_size; left > 0 && size >= 1; --size) {
          if (spent(size) > room) continue;
          ways[size - 1] =
              ways[size] + from(left - 1, sum ^ values[size], room - spent(size))[size - 1];
        }
      }
      budget.check();
    }
  }

  bool has_losses(int piles) { return from(piles, 0, rooms_ - 1)[0] > 0; }

  Position draw(int piles, const RandomFraction& fraction) {
    std::vector<int> sizes;
    for (int size = 1, sum = 0, room = rooms_ - 1; piles > 0; --piles) {
      const std::span<long double> ways = from(piles, sum, room).subspan(size - 1);
      const long double rank = (1 - fraction()) * ways[0];
      size += static_cast<int>(std::ranges::upper_bound(ways, rank, std::greater()) - ways.begin());
      sizes.push_back(--size);
      sum ^= values_[size];
      room -= spent(size);
    }
    return Position(sizes);
  }

 private:
  int spent(int size) const { return rooms_ == 1 ? 0 : size; }

  // [s - 1]: with no pile below s.
  std::span<long double> from(int left, int sum, int room) {
    const std::size_t length = bounds_.max_size + 1;
    return std::span(counts_).subspan(((left * rooms_ + room) * width_ + sum) * length, length);
  }

  const PileValues& values_;
  Bounds bounds_;
  int width_;
  int rooms_;
  std::vector<long double> counts_;
};

// A uniform multiset of sizes, by Polya's urn: each draw puts back a copy of what it drew.
void draw_multiset(std::vector<int>& sizes, int count, int max_size,
                   const RandomFraction& fraction) {
  for (sizes.clear(); std::ssize(sizes) < count;) {
    const int ball = below(fraction, max_size + sizes.size());
    sizes.push_back(ball < max_size ? ball + 1 : sizes[ball - max_size]);
  }
}

// Draws all piles but one freely, and the last among the sizes that make the xor 0. Where that
// passes the total, or finds none, it tries again with smaller piles. It may miss a rare loss.
std::optional<Position> draw_by_trial(const PileValues& values, const SizesByValue& sorted,
                                      const Bounds& bounds, int piles,
                                      const RandomFraction& fraction) {
  std::vector<int> sizes;
  const int highest =
      piles == 1 ? bounds.max_size : std::min(bounds.max_size, 2 * (bounds.max_total / piles));
  for (int most = highest; most >= 1; most = most * 3 / 4) {
    for (int trial = 0; trial < 16; ++trial) {
      draw_multiset(sizes, piles - 1, most, fraction);
      std::int64_t room = bounds.max_total;
      for (const int size : sizes) room -= size;
      std::span<const int> ends = sorted.of(xor_of(values, sizes));
      ends = {ends.begin(), std::ranges::upper_bound(ends, room)};
      if (ends.empty()) continue;
      sizes.push_back(ends[below(fraction, ends.size())]);
      return Position(sizes);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Position> XorSolution::pick_losses(std::size_t count, const Bounds& bounds,
                                               const RandomFraction& fraction,
                                               const Budget& budget) const {
  const Bounds tight = bounds.tightened();
  const SizesByValue sorted(values_, tight.max_size, budget);
  std::optional<Endings> endings;
  if (Endings::states(tight, sorted.width()) <= most_counted_states) {
    endings.emplace(values_, tight, sorted.width(), budget);
  } else if (const double positions = roughly_count(tight);
             positions <= std::min(most_listed_positions, 2e6 * sorted.width())) {
    return Solution::pick_losses(count, bounds, fraction, budget);
  }
  std::vector<int> pile_counts;
  for (int piles = 1; piles <= tight.piles; ++piles) {
    if (!endings || endings->has_losses(piles)) pile_counts.push_back(piles);
  }
  std::vector<Position> drawn;
  while (drawn.size() < count && !pile_counts.empty()) {
    budget.check();
    const auto piles = pile_counts.begin() + below(fraction, pile_counts.size());
    if (endings) {
      drawn.push_back(endings->draw(*piles, fraction));
    } else if (auto loss = draw_by_trial(values_, sorted, tight, *piles, fraction)) {
      drawn.push_back(*std::move(loss));
    } else {
      pile_counts.erase(piles);
    }
  }
  return drawn;
}

}  // namespace cairn::heap
