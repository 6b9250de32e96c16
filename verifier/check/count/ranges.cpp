#include "verifier/check/count/ranges.hpp"

#include <algorithm>

namespace cairn {

void find_ranges(const Claim& claim, const Bindings& prefix, int least_size, const Bounds& bounds,
                 std::vector<Range>& ranges) {
  const std::int64_t piles = prefix.variable(Claim::pile_count);
  const Interval sizes{least_size, bounds.max_size};
  // By Claim::Variable.
  const std::array<Interval, 5> variables = {{{piles, piles == 0 ? bounds.piles : piles},
                                              sizes,
                                              sizes,
                                              {1, bounds.piles},
                                              {0, bounds.piles}}};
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

}  // namespace cairn
