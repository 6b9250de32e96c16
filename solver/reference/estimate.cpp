// What the reference engine would cost: the positions that it may meet, times the moves from a
// typical one.
#include <cmath>

#include "solver/reference/reference.hpp"

namespace cairn {
namespace {

constexpr double most_sampled_moves = 3000;

// From a position of the bounds' shape, at `scale` times their sizes.
double moves_at(const Game& game, const Bounds& bounds, double scale) {
  const int piles = std::min(bounds.piles, 12);
  const double mean = std::min(bounds.max_size / 2.0, 1.0 * bounds.max_total / (piles + 1)) * scale;
  std::vector<int> sizes;
  for (int pile = 1; pile <= piles; ++pile) {
    sizes.push_back(1 + static_cast<int>(2 * mean * pile / (piles + 1)));
  }
  double count = 0;
  static const Budget unlimited({.threads = 1});
  try {
    game.moves(unlimited)(sizes, Twins::once,
                          [&](const Move&) { return ++count >= most_sampled_moves; });
  } catch (const std::runtime_error&) {
    return 1;  // the search itself will report this, at its first position
  }
  return count;
}

// Where there are too many to count, their number is continued as a power of the sizes.
double typical_moves(const Game& game, const Bounds& bounds) {
  double scale = 1;
  double moves = moves_at(game, bounds, scale);
  while (moves >= most_sampled_moves && scale * bounds.max_size > 2) {
    moves = moves_at(game, bounds, scale /= 2);
  }
  if (scale == 1) return moves;
  const double growth = std::max(2.0, moves / (1 + moves_at(game, bounds, scale / 2)));
  return std::max(most_sampled_moves, moves * std::pow(growth, -std::log2(scale)));
}

}  // namespace

Cost cost_of_reference(const Job& job) {
  const Facts& facts = job.game.facts();
  const std::optional<Bounds> closed = job.game.closure(job.bounds);
  double positions = roughly_count(closed.value_or(job.bounds));
  if (!closed && !facts.no_pile_added) {
    // Nothing is known. Suppose that any set of sizes can arise, if not all their repeats.
    positions *= std::pow(2, std::min(job.bounds.max_size, 400) / 2.0);
  }
  // Where piles split, a typical position has about the square root of its total in piles.
  Bounds shape = closed.value_or(job.bounds);
  shape.piles =
      std::clamp(static_cast<int>(1.3 * std::sqrt(shape.max_total)), job.bounds.piles, shape.piles);
  double moves = std::max(typical_moves(job.game, job.bounds), typical_moves(job.game, shape));
  if (job.measure == Measure::outcome && facts.play_ends() && facts.never_faults) moves /= 2;
  // A move that a rule tries costs more than one of a transfer, and most of all under `each`.
  double move_seconds = job.game.transfer() ? 5e-8 : 1.2e-7;
  for (const Rule& rule : job.game.transfer() ? std::span<const Rule>() : job.game.written()) {
    if (std::ranges::any_of(rule.choices, &Rule::Choice::is_each)) move_seconds = 6e-7;
  }
  return {positions * (4e-7 + moves * move_seconds), positions * (32 + 6 * job.bounds.piles)};
}

}  // namespace cairn
