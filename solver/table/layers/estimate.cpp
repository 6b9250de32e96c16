// What solving by layers would cost: from the positions, and the moves of a typical one.
#include <cmath>

#include "solver/game/gain.hpp"
#include "solver/table/layers/layers.hpp"
#include "solver/table/loss_parts.hpp"
#include "solver/table/position_ranks.hpp"
#include "solver/table/typical_moves.hpp"

namespace cairn {
namespace {

// LossParts lets far fewer through where it knows the total. The choices that a move has with no
// other pile come before it.
double moves_past_the_filter(const Rule& rule, double moves, double mean) {
  const double passed = exact_gain(rule) ? 12 * std::pow(moves, 0.25) : 3 * std::pow(moves, 0.6);
  return std::min(moves, passed + moves_of_a_rule(rule, std::max(rule.picked, 1), mean));
}

}  // namespace

Cost cost_by_layers(const Job& job) {
  const std::optional<Bounds> closed = job.game.closure(job.bounds);
  if (!closed) return {1e30, 1e30};
  const double positions = roughly_count(*closed);
  // With many piles, merely laying them is most of the work.
  const double depth = std::min<double>(
      closed->piles,
      std::max(closed->max_total / (closed->max_size + 1.0), 2 * std::sqrt(closed->max_total)));
  Cost cost{(2e-9 + 3e-10 * depth + 1e-8 * std::max(depth - 12, 0.0)) * positions,
            roughly_count(PositionRanks::span_of(*closed)) / 4};
  if (cost.bytes > 1e15 || closed->piles == 0) return cost;

  // Where only the total binds, a typical position has few of the piles that it could have.
  const int piles =
      std::min({closed->piles, 12, 1 + static_cast<int>(std::sqrt(closed->max_total))});
  const double mean = std::min(closed->max_size / 2.0, closed->max_total / (piles + 1.0));
  double backward = 0;
  double run = 1;  // the most moves of one pick
  double forward = 0;
  double forward_seconds = 0;
  for (const Rule& rule : job.game.written()) {
    const bool is_safe = never_faults(rule);
    const double moves =
        moves_of_a_rule(rule, std::min(std::max(piles, rule.picked), closed->piles), mean);
    const double move_seconds = is_safe ? 2e-8 : 1.5e-7;
    if (!is_safe && !rule.is_local()) cost.seconds += positions * moves * move_seconds;
    if (is_tabulated(rule, *closed)) {
      const Bounds picks{rule.picked, closed->max_size, closed->max_total};
      const double size = std::min(closed->max_size / 2.0, closed->max_total / (rule.picked + 1.0));
      const double entries = roughly_count(picks) * (1 + moves_of_a_rule(rule, rule.picked, size));
      cost.seconds += move_seconds * entries;
      cost.bytes += 2 * rule.picked * entries + 100 * roughly_count(picks);
      backward += moves;
      run = std::max(run, moves / std::pow(piles, rule.picked));
    } else {
      const double tried = has_each(rule) ? moves_past_the_filter(rule, moves, mean) : moves;
      forward += tried;
      forward_seconds += move_seconds * (5 + tried);
      if (has_each(rule)) cost.bytes += LossParts::bits_for(*closed) / 8;
    }
  }
  // As in a random game, about log(m) / m of the positions lose when each has m moves. But where
  // each pick has only a move or two, many lose however many picks there are.
  const auto share_lost = [&](double moves) {
    return std::max(std::log(2 + moves) / (2 + moves),
                    backward > 0 ? std::min(0.3, 0.8 / (run * run)) : 0);
  };
  const double unmarked = backward > 0 ? share_lost(backward) : 1;
  const double mark_seconds = 3e-10 + 2e-9 * piles / std::sqrt(run);
  cost.seconds += positions * (share_lost(backward + forward) * (4e-8 + mark_seconds * backward) +
                               unmarked * forward_seconds / 2);
  return cost;
}

}  // namespace cairn
