#include "verifier/contest/cases/patterns.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace cairn {
namespace {

std::vector<int> plain_piles(int count, int ceiling, Dice& dice) {
  std::vector<int> piles(count);
  for (int& size : piles) size = dice.between(1, ceiling);
  return piles;
}

int even_count(int count) { return std::max(2, count / 2 * 2); }

std::vector<int> zero_xor(int count, int ceiling, Dice& dice) {
  std::vector<int> piles = plain_piles(even_count(count) - 1, ceiling, dice);
  piles.push_back(std::accumulate(piles.begin(), piles.end(), 0, std::bit_xor()));
  return piles;
}

std::vector<int> repeated_sizes(int count, int ceiling, Dice& dice) {
  std::vector<int> piles;
  for (int left = count; left > 0;) {
    int copies = dice.between(2, 4);
    if (left - copies < 2) copies = left;
    piles.insert(piles.end(), copies, dice.between(1, ceiling));
    left -= copies;
  }
  return piles;
}

// The second half is the first, with some stones moved between two of its piles.
std::vector<int> equal_halves(int count, int ceiling, Dice& dice) {
  const int half = even_count(count) / 2;
  std::vector<int> piles = plain_piles(half, ceiling, dice);
  piles.resize(2 * half);
  std::copy_n(piles.begin(), half, piles.begin() + half);
  int& giver = piles[half + dice.below(half)];
  int& taker = piles[half + dice.below(half)];
  const int moved = dice.between(0, std::min(giver - 1, ceiling - taker));
  giver -= moved;
  taker += moved;
  return piles;
}

std::vector<int> outermost_sizes(int count, int ceiling, Dice& dice) {
  const std::array sizes = {1, std::min(2, ceiling), std::max(1, ceiling - 1), ceiling};
  std::vector<int> piles(count);
  for (int& size : piles) size = sizes[dice.below(sizes.size())];
  return piles;
}

}  // namespace

std::vector<std::vector<int>> extreme_piles(const Bounds& bounds) {
  std::vector<std::vector<int>> extremes;
  const auto fullest = [&](int count) {
    return std::min(bounds.max_size, bounds.max_total / count);
  };
  extremes.emplace_back(bounds.piles, fullest(bounds.piles));
  extremes.emplace_back(1, bounds.max_size);
  for (int count = 1; count <= bounds.piles; ++count) {
    // Only the few lowest and highest counts are extreme.
    if (count > 8 && count <= bounds.piles - 8) continue;
    const int full = fullest(count);
    const int tallest = std::min(bounds.max_size, bounds.max_total - (count - 1));
    for (const auto& [most, last] :
         {std::pair{full, full}, {full, full - 1}, {full, 1}, {1, 1}, {1, 2}, {1, tallest}}) {
      extremes.emplace_back(count, most).back() = last;
    }
  }
  return extremes;
}

std::vector<int> near_miss(std::vector<int> piles, Dice& dice) {
  int& one = piles[dice.below(piles.size())];
  int& other = piles[dice.below(piles.size())];
  switch (dice.below(6)) {
    case 0:
      ++one;
      break;
    case 1:
      --one;
      break;
    case 2:
      --one;
      ++other;
      break;
    case 3:
      ++one;
      ++other;
      break;
    case 4:
      one = 0;
      break;
    default:
      piles.push_back(one);
  }
  std::erase(piles, 0);
  return piles;
}

std::vector<int> patterned_piles(const Bounds& bounds, Dice& dice) {
  static constexpr std::array patterns = {plain_piles, zero_xor, repeated_sizes, equal_halves,
                                          outermost_sizes};
  const int count = dice.between(1, bounds.piles);
  // Twice the fair share of the total, so that about half the proposals fit where the total binds.
  int ceiling = std::min(bounds.max_size, 2 * bounds.max_total / count);
  if (dice.below(4) == 0) ceiling = dice.between(1, ceiling);
  return patterns[dice.below(patterns.size())](count, ceiling, dice);
}

}  // namespace cairn
