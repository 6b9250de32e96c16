#include "verifier/check/count/merge_states.hpp"

#include <algorithm>
#include <numeric>

namespace cairn {
namespace {

constexpr std::int64_t unread = INT64_MIN;
constexpr std::int64_t unsettled = INT64_MIN + 1;

// Writes, for each term, its only value or one of the two marks.
void find_what_is_left(const Claim& claim, const std::vector<Range>& ranges,
                       std::vector<std::int64_t>& left) {
  const auto value_of = [&](int term) {
    const Range& range = ranges[term];
    return range && range->is_one_value() ? std::max(range->least, unsettled) : unsettled;
  };
  left.assign(claim.expression.terms.size(), unread);
  left[claim.root] = value_of(claim.root);
  for (int at = claim.root; at >= 0; --at) {
    if (left[at] != unsettled) continue;
    const Term& term = claim.expression.terms[at];
    if (term.operation == Operation::aggregate) continue;
    if (term.operation == Operation::choose && value_of(term.first) != unsettled) {
      left[term.first] = value_of(term.first);
      const int taken = value_of(term.first) == 0 ? term.third : term.second;
      left[taken] = value_of(taken);
    } else {
      claim.expression.for_each_operand(at,
                                        [&](int operand) { left[operand] = value_of(operand); });
    }
  }
}

}  // namespace

std::vector<std::uint32_t> first_alike(const Claim& claim, const StateSet& states, int least_size,
                                       const Bounds& bounds, const Budget& budget) {
  std::vector<std::uint32_t> firsts(states.size());
  std::iota(firsts.begin(), firsts.end(), 0);
  if (states.size() <= 2) return firsts;  // looking would cost more than it could save
  std::vector<Range> ranges;
  std::vector<std::int64_t> left;
  StateSet expressions(claim.expression.terms.size());
  std::vector<std::int64_t> key(1 + states.width());
  StateSet keys(key.size());
  std::vector<std::uint32_t> first_with_key;
  Pulse pulse(budget);
  for (std::uint32_t state = 0; state < states.size();
       ++state, pulse.step(claim.expression.terms.size())) {
    find_ranges(claim, Fold::bindings_of(states[state]), least_size, bounds, ranges);
    find_what_is_left(claim, ranges, left);
    key[0] = expressions.number_of(left, budget);
    std::ranges::copy(states[state], key.begin() + 1);
    for (std::size_t at = 0; at < left.size(); ++at) {
      if (claim.expression.terms[at].operation != Operation::aggregate || left[at] == unsettled)
        continue;
      Fold::forget(std::span(key).subspan(1), claim.expression.terms[at].value);
    }
    if (left[claim.root] != unsettled) Fold::forget_guess(std::span(key).subspan(1));
    const std::uint32_t number = keys.number_of(key, budget);
    if (number == first_with_key.size()) first_with_key.push_back(state);
    firsts[state] = first_with_key[number];
  }
  return firsts;
}

}  // namespace cairn
