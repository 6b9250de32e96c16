#include "verifier/claim/ranges.hpp"

#include <algorithm>

namespace cairn {
namespace {

constexpr Interval any_number{INT64_MIN, INT64_MAX};

Range fitting(__int128_t least, __int128_t most) {
  if (least < INT64_MIN || most > INT64_MAX) return {};
  return Interval{static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)};
}

Interval truth_of(Interval a) { return {a.least > 0 || a.most < 0, a.least != 0 || a.most != 0}; }

// For an operation that is monotone in each operand, so that its extremes lie at the corners.
Range at_corners(Operation operation, Interval a, Interval b) {
  Interval hull{INT64_MAX, INT64_MIN};
  for (const std::int64_t first : {a.least, a.most}) {
    for (const std::int64_t second : {b.least, b.most}) {
      const Value corner = arithmetic(operation, first, second);
      if (corner.fault != Fault::none) return {};
      hull = {std::min(hull.least, corner.number), std::max(hull.most, corner.number)};
    }
  }
  return hull;
}

Range binary_range(Operation operation, Interval a, Interval b) {
  if (a.is_one_value() && b.is_one_value()) return at_corners(operation, a, b);
  switch (operation) {
    case Operation::equal:
    case Operation::unequal:
      return a.most < b.least || b.most < a.least ? at_corners(operation, a, b) : Interval{0, 1};
    case Operation::divide:
      return truth_of(b).least == 0 ? Range() : at_corners(operation, a, b);
    case Operation::remainder:
      if (truth_of(b).least == 0) return {};
      return a.least >= 0 && b.least > 0 ? Interval{0, b.most - 1} : any_number;
    case Operation::bit_and:
    case Operation::bit_xor:
    case Operation::bit_or:
      if (a.least < 0 || b.least < 0) return any_number;
      return fitting(0, __int128_t{a.most} + b.most).value_or(any_number);
    default:
      return at_corners(operation, a, b);
  }
}

Range operation_range(const Term& term, const std::vector<Range>& ranges) {
  const Range& a = ranges[term.first];
  const Range& b = ranges[term.second];
  const Range& c = ranges[term.third];
  if (!a) return {};
  const Interval holds = truth_of(*a);
  switch (term.operation) {
    case Operation::negate:
      return at_corners(Operation::subtract, {0, 0}, *a);
    case Operation::logical_not:
      return Interval{1 - holds.most, 1 - holds.least};
    case Operation::logical_and:
      if (holds.most == 0) return holds;
      return b ? at_corners(Operation::bit_and, holds, truth_of(*b)) : Range();
    case Operation::logical_or:
      if (holds.least == 1) return holds;
      return b ? at_corners(Operation::bit_or, holds, truth_of(*b)) : Range();
    case Operation::choose:
      if (holds.is_one_value()) return holds.most == 1 ? b : c;
      return b && c ? Interval{std::min(b->least, c->least), std::max(b->most, c->most)} : Range();
    default:
      return b ? binary_range(term.operation, *a, *b) : Range();
  }
}

// After any number of further piles, from none to `piles`.
Range aggregate_range(const Aggregate& aggregate, std::int64_t so_far, Interval body, int piles) {
  if (aggregate.modulus != 0) return Interval{0, aggregate.modulus - 1};
  switch (aggregate.kind) {
    case Aggregate::Kind::all:
      return Interval{so_far & truth_of(body).least, so_far};
    case Aggregate::Kind::any:
      return Interval{so_far, so_far | truth_of(body).most};
    case Aggregate::Kind::smallest:
      return so_far != 0 ? Interval{so_far, so_far} : Interval{0, body.most};
    case Aggregate::Kind::bit_xor:
      return any_number;
    default:
      if (aggregate.kind == Aggregate::Kind::count) body = truth_of(body);
      return fitting(so_far + piles * std::min<__int128_t>(body.least, 0),
                     so_far + piles * std::max<__int128_t>(body.most, 0));
  }
}

}  // namespace

void find_ranges(const Claim& claim, const Bindings& prefix, int least_size, const Bounds& bounds,
                 std::vector<Range>& ranges) {
  const auto range_of = [&](const Term& term) -> Range {
    switch (term.operation) {
      case Operation::number:
        return Interval{term.value, term.value};
      case Operation::pile_count:
        return Interval{prefix.pile_count,
                        prefix.pile_count == 0 ? bounds.piles : prefix.pile_count};
      case Operation::size:
      case Operation::largest:
        return Interval{least_size, bounds.max_size};
      case Operation::multiplicity:
        return Interval{1, bounds.piles};
      case Operation::index:
        return Interval{0, bounds.piles};
      case Operation::aggregate: {
        const Aggregate& aggregate = claim.aggregates[term.value];
        const Value so_far = prefix.aggregate(term.value);
        if (so_far.fault != Fault::none || !ranges[aggregate.body]) return {};
        return aggregate_range(aggregate, so_far.number, *ranges[aggregate.body], bounds.piles);
      }
      default:
        return operation_range(term, ranges);
    }
  };
  ranges.resize(claim.terms.size());
  std::ranges::transform(claim.terms, ranges.begin(), range_of);
}

}  // namespace cairn
