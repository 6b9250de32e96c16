#include "solver/table/typical_moves.hpp"

#include <cmath>

#include "solver/table/quick_moves.hpp"

namespace cairn {
namespace {

double count_sample_moves(QuickMoves& rule, int piles, double mean, double most) {
  std::vector<int> sizes;
  for (int pile = 1; pile <= piles; ++pile) {
    sizes.push_back(1 + static_cast<int>(2 * mean * pile / (piles + 1)));
  }
  double count = 0;
  try {
    rule.any_move(sizes, [&](Piles /*after*/) { return ++count > most; });
  } catch (const std::runtime_error&) {
    return count;  // the solve itself will report this
  }
  return count;
}

}  // namespace

// Counted at small sizes, and continued from there as a power of the sizes.
double moves_of_a_rule(const Rule& rule, int piles, double mean) {
  constexpr double enough = 300;
  static const Budget unlimited({.threads = 1});
  QuickMoves quick(rule, unlimited);
  double size = mean;
  while (size > 1.5) size /= 2;
  double fewer = 0;
  double moves = count_sample_moves(quick, piles, size, 32 * enough);
  for (; 2 * size <= mean && moves < enough && size < enough; size *= 2) {
    fewer = std::exchange(moves, count_sample_moves(quick, piles, 2 * size, 32 * enough));
  }
  if (size == mean) return moves;
  return moves * std::pow(std::max(1.0, (moves + 1) / (fewer + 1)), std::log2(mean / size));
}

}  // namespace cairn
