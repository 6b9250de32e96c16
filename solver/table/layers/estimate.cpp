// What solving by layers would cost: from the positions, and the moves of a typical one.
#include <cmath>

#include "solver/table/layers/layers.hpp"
#include "solver/table/layers/quick_moves.hpp"
#include "solver/table/position_ranks.hpp"

namespace cairn {
namespace {

// The moves from `piles` piles of about `mean` stones, or some more than `most`.
double count_moves(QuickMoves& rule, int piles, double mean, double most) {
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

// Counted at small sizes, and continued from there as a power of the sizes.
double moves_of_a_rule(QuickMoves& rule, int piles, double mean) {
  constexpr double enough = 400;
  double size = mean;
  while (size > 1.5) size /= 2;
  double fewer = 0;
  double moves = count_moves(rule, piles, size, 64 * enough);
  for (; 2 * size <= mean && moves < enough && size < enough; size *= 2) {
    fewer = std::exchange(moves, count_moves(rule, piles, 2 * size, 64 * enough));
  }
  return moves * std::pow(std::max(1.0, (moves + 1) / (fewer + 1)), std::log2(mean / size));
}

}  // namespace

Cost cost_by_layers(const Job& job) {
  const std::optional<Bounds> closed = job.game.closure(job.bounds);
  if (!closed) return {1e30, 1e30};
  const double positions = roughly_count(*closed);
  Cost cost{3e-9 * positions, roughly_count(PositionRanks::span_of(*closed)) / 4};
  if (cost.bytes > 1e15 || closed->piles == 0) return cost;

  // Where only the total binds, a typical position has few of the piles that it could have.
  const int piles =
      std::min({closed->piles, 12, 1 + static_cast<int>(std::sqrt(closed->max_total))});
  const double mean = std::min(closed->max_size / 2.0, closed->max_total / (piles + 1.0));
  static const Budget unlimited({.threads = 1});
  double backward = 0;
  double forward = 0;
  double forward_seconds = 0;
  for (const Rule& rule : job.game.written()) {
    const bool is_safe = never_faults(rule);
    QuickMoves quick(rule, unlimited);
    const double moves =
        moves_of_a_rule(quick, std::min(std::max(piles, rule.picked), closed->piles), mean);
    const double move_seconds = is_safe ? 1.5e-8 : 1.5e-7;
    if (!is_safe && !rule.is_local()) cost.seconds += positions * moves * move_seconds;
    if (is_tabulated(rule, *closed)) {
      const Bounds picks{rule.picked, closed->max_size, closed->max_total};
      const double size = std::min(closed->max_size / 2.0, closed->max_total / (rule.picked + 1.0));
      const double entries = roughly_count(picks) * (1 + moves_of_a_rule(quick, rule.picked, size));
      cost.seconds += 2 * move_seconds * entries;
      cost.bytes += 4 * rule.picked * entries;
      backward += moves;
    } else {
      const double tried = has_each(rule) ? std::min(moves, 8 * std::pow(moves, 0.7)) : moves;
      forward += tried;
      forward_seconds += move_seconds * (3 + tried);
      if (has_each(rule)) cost.bytes += LossParts::bits_for(positions) / 8;
    }
  }
  // As in a random game, about log(m) / m of the positions lose when each has m moves.
  const auto share_lost = [](double moves) { return std::log(2 + moves) / (2 + moves); };
  const double unmarked = backward > 0 ? share_lost(backward) : 1;
  cost.seconds += positions * (share_lost(backward + forward) * (6e-8 + 6e-9 * backward) +
                               unmarked * forward_seconds / 3);
  return cost;
}

}  // namespace cairn
