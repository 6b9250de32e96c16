#include <algorithm>

#include "solver/expression/gather.hpp"
#include "solver/expression/intervals.hpp"
#include "solver/game/facts.hpp"
#include "solver/game/position.hpp"

namespace cairn {

bool never_faults(const Rule& rule) {
  const Expression& expression = rule.expression;
  std::vector<Range> ranges(expression.terms.size());
  // A set is parsed before any term that reads its name.
  const auto range_of_set = [&](const Set& set) -> Range {
    if (std::ranges::any_of(set.terms, [&](int term) { return !ranges[term]; })) return {};
    Interval all = *ranges[set.terms[0]];
    for (const int term : set.terms) all = hull(all, *ranges[term]);
    if (set.kind == Set::Kind::list) return all;
    const std::int64_t least = set.kind == Set::Kind::range ? ranges[set.terms[0]]->least : 1;
    return Interval{least, std::max(least, all.most)};
  };
  for (std::size_t at = 0; at < ranges.size(); ++at) {
    const Term& term = expression.terms[at];
    if (term.operation == Operation::aggregate) {
      const Aggregate& aggregate = expression.aggregates[term.value];
      if (!ranges[aggregate.body]) return false;
      const Interval none{of_no_piles(aggregate), of_no_piles(aggregate)};
      ranges[at] = aggregate_range(aggregate, none, *ranges[aggregate.body], {0, most_piles});
    } else if (term.operation != Operation::variable) {
      ranges[at] = operation_range(expression, term, ranges);
    } else if (term.value >= rule.slot_of_choice(0)) {
      ranges[at] = range_of_set(rule.choices[term.value - rule.slot_of_choice(0)].set);
    } else {
      ranges[at] = Interval{term.value == Rule::copy ? 0 : 1, most_stones};
    }
  }
  return std::ranges::all_of(ranges, &Range::has_value);
}

}  // namespace cairn
