#include "solver/expression/intervals.hpp"

#include <algorithm>
#include <bit>

namespace cairn {
namespace {

constexpr Interval any_number{INT64_MIN, INT64_MAX};
constexpr std::int64_t most_mex = INT32_MAX;  // more than there are piles

Range fitting(__int128_t least, __int128_t most) {
  if (least < INT64_MIN || most > INT64_MAX) return {};
  return Interval{static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)};
}

Interval truth_of(Interval a) { return {a.least > 0 || a.most < 0, a.least != 0 || a.most != 0}; }

// For an operation that is monotone in each operand, so that its extremes lie at the corners.
Range at_corners(Operation operation, Interval a, Interval b) {
  Interval all{INT64_MAX, INT64_MIN};
  for (const std::int64_t first : {a.least, a.most}) {
    for (const std::int64_t second : {b.least, b.most}) {
      const Value corner = arithmetic(operation, first, second);
      if (corner.fault != Fault::none) return {};
      all = hull(all, {corner.number, corner.number});
    }
  }
  return all;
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
    case Operation::gcd:
      if (a.least == INT64_MIN || b.least == INT64_MIN) return {};
      return Interval{a.least > 0 || b.least > 0, std::max({-a.least, a.most, -b.least, b.most})};
    case Operation::power:
      if (a.least < 0) return {};
      // 0 to the power 0 is the one corner that breaks the order, and it lies within the others.
      return at_corners(operation, a, b);
    case Operation::divides:
      return Interval{0, 1};
    default:
      return at_corners(operation, a, b);
  }
}

Range list_range(const std::vector<int>& list, std::span<const Range> ranges, Interval indexes) {
  if (indexes.least < 0 || indexes.most >= std::ssize(list)) return {};
  Range all = ranges[list[indexes.least]];
  for (std::int64_t index = indexes.least; all && index <= indexes.most; ++index) {
    all = ranges[list[index]] ? hull(*all, *ranges[list[index]]) : Range();
  }
  return all;
}

Range unary_range(Operation operation, Interval a) {
  if (a.is_one_value()) return at_corners(operation, a, a);
  switch (operation) {
    case Operation::logical_not:
      return Interval{1 - truth_of(a).most, 1 - truth_of(a).least};
    case Operation::absolute: {
      const Range ends = at_corners(operation, a, a);
      return ends && truth_of(a).least == 0 ? Interval{0, ends->most} : ends;
    }
    case Operation::popcount:
    case Operation::omega:
      return a.least < (operation == Operation::omega ? 1 : 0) ? Range() : Interval{0, 63};
    default:
      return at_corners(operation, a, a);
  }
}

}  // namespace

Range operation_range(const Expression& expression, const Term& term,
                      std::span<const Range> ranges) {
  if (term.operation == Operation::number) return Interval{term.value, term.value};
  const Range& a = ranges[term.first];
  const Range& b = ranges[term.second];
  const Range& c = ranges[term.third];
  if (!a) return {};
  const Interval holds = truth_of(*a);
  switch (term.operation) {
    case Operation::pile:
      return {};
    case Operation::entry:
      return list_range(expression.lists[term.value], ranges, *a);
    case Operation::member: {
      const std::vector<int>& list = expression.lists[term.value];
      return list_range(list, ranges, {0, std::ssize(list) - 1}) ? Interval{0, 1} : Range();
    }
    case Operation::logical_and:
      if (holds.most == 0) return holds;
      return b ? at_corners(Operation::bit_and, holds, truth_of(*b)) : Range();
    case Operation::logical_or:
      if (holds.least == 1) return holds;
      return b ? at_corners(Operation::bit_or, holds, truth_of(*b)) : Range();
    case Operation::choose:
      if (holds.is_one_value()) return holds.most == 1 ? b : c;
      return b && c ? hull(*b, *c) : Range();
    case Operation::within:
      if (!b || !c) return {};
      return Interval{b->most <= a->least && a->most <= c->least,
                      b->least <= a->most && a->least <= c->most};
    default:
      if (term.operation < Operation::add) return unary_range(term.operation, *a);
      return b ? binary_range(term.operation, *a, *b) : Range();
  }
}

Range aggregate_range(const Aggregate& aggregate, Interval so_far, Interval body, Interval piles) {
  if (aggregate.modulus != 0) return Interval{0, aggregate.modulus - 1};
  const Interval holds = truth_of(body);
  switch (aggregate.kind) {
    case Aggregate::Kind::all:
      return Interval{so_far.least & holds.least,
                      so_far.most & (piles.least == 0 ? 1 : holds.most)};
    case Aggregate::Kind::any:
      return Interval{so_far.least | (piles.least == 0 ? 0 : holds.least),
                      so_far.most | holds.most};
    case Aggregate::Kind::smallest:  // piles come in ascending order
      return so_far.least != 0 ? so_far : Interval{0, std::max(so_far.most, body.most)};
    case Aggregate::Kind::bit_xor: {
      if (so_far.least < 0 || body.least < 0) return any_number;
      const auto bits = static_cast<std::uint64_t>(so_far.most | body.most);
      return fitting(0, (__int128_t{1} << std::bit_width(bits)) - 1);
    }
    case Aggregate::Kind::gcd: {
      const Range one = binary_range(Operation::gcd, so_far, body);
      return one ? hull(*one, so_far) : one;
    }
    case Aggregate::Kind::mex:
      return Interval{0, most_mex};
    case Aggregate::Kind::bitsum: {
      const Value past = arithmetic(Operation::power, aggregate.base,
                                    std::bit_width(static_cast<std::uint64_t>(body.most)));
      if (body.least < 0 || past.fault != Fault::none) return {};
      return fitting(0, __int128_t{so_far.most} + past.number - 1);
    }
    default: {
      if (aggregate.kind == Aggregate::Kind::count) body = holds;
      if (aggregate.kind == Aggregate::Kind::distinct) piles.least = 0;
      const Range more = at_corners(Operation::multiply, body, piles);
      return more ? at_corners(Operation::add, so_far, *more) : more;
    }
  }
}

}  // namespace cairn
