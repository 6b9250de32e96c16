#include "verifier/check/findings.hpp"

#include <fmt/format.h>

#include "verifier/check/ways.hpp"
#include "verifier/claim/fold.hpp"

namespace cairn {
namespace {

// Minutes of walking, for a claim whose states never repeat.
constexpr std::int64_t most_walked_positions = 10'000'000'000;

bool is_folded(const Check& check, Measure measure) {
  return measure == Measure::outcome && check.where == nullptr && folds(check.claim);
}

}  // namespace

Findings run_check(const Solution& solution, const Check& check, const Budget& budget) {
  if (!is_folded(check, solution.measure())) return check_one_by_one(solution, check, budget);
  if (auto findings =
          check_by_counting(solution, check.claim, check.bounds, check.wanted, budget)) {
    return *std::move(findings);
  }
  if (const Count positions = count_positions(check.bounds, budget);
      solution.columns(check.bounds, budget) && positions > most_walked_positions) {
    throw Inconclusive(fmt::format(
        "the claim tells apart too many states (over {}) to be counted, and {} are too many to "
        "check one by one (at most {})",
        with_commas(most_fold_states), counted(positions, "position"),
        with_commas(most_walked_positions)));
  }
  return check_by_walking(solution, check.claim, check.bounds, check.wanted, budget);
}

Cost cost_of_check(const Check& check, Measure measure, bool has_columns) {
  const double positions = roughly_count(check.bounds);
  if (!is_folded(check, measure)) return {positions * 2e-7};
  return {has_columns ? 1e-6 * check.bounds.piles * check.bounds.max_size : positions * 1e-9};
}

}  // namespace cairn
