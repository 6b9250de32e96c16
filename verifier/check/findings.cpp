#include "verifier/check/findings.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "verifier/check/cost.hpp"
#include "verifier/check/ways.hpp"

namespace cairn {
namespace {

// After a count has given up, positions are not listed for longer, unless a time limit allows it.
constexpr double most_listing_seconds = 600;

}  // namespace

Findings run_check(const Solution& solution, const Check& check, const Budget& budget) {
  const std::optional<FlatClaim> flat = flatten(check, solution.measure());
  const WayCosts costs = cost_of_ways(check, flat, solution.measure());
  const double limit = std::isfinite(budget.seconds_left()) ? budget.seconds_left() : 0;
  const bool can_list = costs.listing() <= std::max(most_listing_seconds, limit);
  if (flat && (costs.counting < costs.listing() || !can_list)) {
    // The states are only estimated, so give up once they cost well over the other way.
    const double states = can_list ? 4 * costs.listing() / costs.counting_a_state + 1000 : INFINITY;
    const auto most_states = static_cast<std::size_t>(std::min<double>(states, most_fold_states));
    if (auto findings = check_by_counting(solution, check, *flat, budget, most_states)) {
      return *std::move(findings);
    }
    if (!can_list && solution.columns(check.bounds, budget)) {
      throw Inconclusive(fmt::format(
          "the claim tells apart too many states (over {}) to be counted, and {} are too many to "
          "check one by one",
          with_commas(most_fold_states),
          counted(count_positions(check.bounds, budget), "position")));
    }
  }
  return costs.walking < costs.one_by_one ? check_by_walking(solution, check, *flat, budget)
                                          : check_one_by_one(solution, check, budget);
}

Cost cost_of_check(const Check& check, Measure measure, bool has_columns) {
  const WayCosts costs = cost_of_ways(check, flatten(check, measure), measure);
  return {has_columns ? std::min(costs.counting, costs.listing()) : costs.listing()};
}

}  // namespace cairn
