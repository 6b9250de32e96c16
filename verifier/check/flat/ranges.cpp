#include "verifier/check/flat/ranges.hpp"

#include <algorithm>

#include "solver/expression/gather.hpp"

namespace cairn {

void find_ranges(const Claim& claim, const Bindings& prefix, int least_size, const Bounds& bounds,
                 std::vector<Range>& ranges) {
  const std::int64_t piles = prefix.variable(Claim::pile_count);
  const std::int64_t guess = prefix.variable(Fold::guess);
  const std::int64_t most = std::max(piles == 0 ? bounds.piles : piles, std::int64_t{1});
  const Interval sizes{least_size, std::max(least_size, bounds.max_size)};
  // By Claim::Variable, and then the guess.
  const std::array<Interval, Fold::guess + 1> variables = {
      {{std::max(piles, std::int64_t{1}), most},
       sizes,
       sizes,
       {1, most},
       {std::min(prefix.variable(Claim::index), most), most},
       guess < 0 ? Interval{0, INT32_MAX} : Interval{guess, guess}}};
  const auto range_of = [&](const Term& term) -> Range {
    if (term.operation == Operation::variable) return variables[term.value];
    if (term.operation != Operation::aggregate)
      return operation_range(claim.expression, term, ranges);
    const Aggregate& aggregate = claim.expression.aggregates[term.value];
    const Value so_far = prefix.aggregate(static_cast<int>(term.value));
    if (so_far.fault != Fault::none || !ranges[aggregate.body]) return {};
    return aggregate_range(aggregate, {so_far.number, so_far.number}, *ranges[aggregate.body],
                           {0, bounds.piles});
  };
  ranges.resize(claim.expression.terms.size());
  std::ranges::transform(claim.expression.terms, ranges.begin(), range_of);
}

std::vector<Range> ranges_within(const Claim& claim, const Bounds& bounds) {
  std::vector<std::int64_t> nothing_gathered(claim.expression.aggregates.size());
  std::ranges::transform(claim.expression.aggregates, nothing_gathered.begin(), of_no_piles);
  Bindings start{.aggregates = nothing_gathered};
  start.variables[Fold::guess] = -1;
  std::vector<Range> ranges;
  find_ranges(claim, start, 1, bounds, ranges);
  return ranges;
}

}  // namespace cairn
