// What solving by rows would cost: from the faces, and the pulls of a typical one.
#include <algorithm>
#include <cmath>

#include "solver/table/rows/row_tables.hpp"
#include "solver/table/rows/rows.hpp"
#include "solver/table/typical_moves.hpp"

namespace cairn {
namespace {

// Of a pile of about `size`.
double typical_amounts(const RowPlan& plan, const RowPlan::Track& track, double size) {
  return track.listed < 0 ? 1 : moves_of_a_rule(*plan.rules[track.listed].listed, 1, size);
}

// Whether a mask may have to be worked out size by size, as under `total % 3 == 0`.
bool is_ragged(const SlidingRule& rule, int free_pick) {
  const Expression& expression = rule.rule->expression;
  const auto moves_along = [&](const Term& term) {
    return term.is_variable(Rule::total) || term.is_variable(Rule::smallest) ||
           term.is_variable(Rule::largest) ||
           (free_pick >= 0 && term.is_variable(Rule::first_picked + free_pick));
  };
  const auto jumps = [&](const Term& term) {
    using enum Operation;
    const std::array jumpy = {remainder, bit_and, bit_xor, bit_or, gcd, popcount, omega, divides};
    return std::ranges::contains(jumpy, term.operation) &&
           expression.reads(term.first, moves_along);
  };
  return std::ranges::any_of(rule.conditions, [&](int at) { return expression.reads(at, jumps); });
}

double seconds_of_a_row(const RowPlan& plan) {
  const auto [piles, max_size, max_total] = plan.closed;
  const int width = piles - 1;
  const double sizes = std::min(max_size, 2 * max_total / piles);
  const double distinct = width * sizes / (width + sizes);
  const double beginnings = width / (sizes + 1);  // of faces, for each whole face
  double seconds = 6e-9 + 3e-9 * plan.words + 2e-8 * beginnings;
  for (const RowPlan::Placed& placed : plan.across) {
    const RowPlan::Track& track = plan.tracks[placed.track];
    double picks = 1;
    for (int pick = 0; pick < track.picked; ++pick) {
      picks *= std::max(distinct - pick, 0.5) / (pick + 1);
    }
    const double last_picks = picks * track.picked / width;
    const double passes =
        typical_amounts(plan, track, sizes / 2) *
        (1.0 + track.rays.size() + track.spreads.size() + (track.guard < 0 ? 0 : 2));
    seconds += passes * (picks * (3e-10 * plan.words + 5e-10 * beginnings) + 2e-9 * last_picks) +
               last_picks * beginnings * (5e-9 + 1.5e-9 * width);
  }
  // Along a row, the more moves there are, the fewer sizes lose, and the further each loss reaches.
  double moves = 0;
  double reach = 1;
  for (const int index : plan.along) {
    const RowPlan::Track& track = plan.tracks[index];
    if (std::ranges::contains(track.spreads, 1)) return seconds;
    moves += typical_amounts(plan, track, max_size / 2.0);
    reach = std::max(reach, track.listed >= 0 || !track.spreads.empty() ? plan.words / 2.0
                                                                        : track.base.shift / 64.0);
  }
  return seconds + max_size * std::log(2 + moves) / (2 + moves) * (1e-9 + 5e-10 * reach);
}

}  // namespace

Cost cost_by_rows(const RowPlan& plan) {
  const auto [piles, max_size, max_total] = plan.closed;
  const int width = piles - 1;
  const double rows = count_faces(width, max_size, max_total);
  const double row_bytes = 8.0 * plan.words;
  // With under three piles, each row waits for the one before.
  Cost cost{rows * seconds_of_a_row(plan) * (piles < 3 ? 2 : 1),
            row_bytes * (count_faces(width, max_size) + 8) + 16.0 * width * max_size};
  for (const RowPlan::Track& track : plan.tracks) {
    for (const RowPlan::Step& ray : track.rays) {
      const double tuples = std::pow(max_size, track.picked);
      cost.seconds += 5e-9 * tuples;
      cost.bytes += 8 * tuples + row_bytes * RowTables::count_chains(track, ray, max_size) *
                                     count_faces(width - track.picked, max_size);
    }
    if (track.listed < 0 || track.picked > 0) continue;
    const double amounts = max_size * (1 + typical_amounts(plan, track, max_size / 2.0));
    cost.seconds += 3e-8 * amounts;
    cost.bytes += 6 * amounts + (row_bytes + 48) * max_size;
  }
  for (const auto& [rule, free_pick] : plan.guards) {
    const double keys = GuardKeys(plan.rules[rule], free_pick, plan.closed).count;
    const double stretches = is_ragged(plan.rules[rule], free_pick) ? max_size / 8.0 : 1;
    cost.seconds += std::min(keys, rows * piles) * (2e-7 * stretches + 5e-9 * plan.words);
    cost.bytes += std::min(8 * keys, 4096 * rows * piles);
  }
  cost.seconds += 1e-10 * cost.bytes;
  return cost;
}

}  // namespace cairn
