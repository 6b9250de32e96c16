#include "verifier/claim/residues.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace cairn {
namespace {

// Small enough that a sum over the most piles fits in 64 bits.
constexpr __int128_t largest_addend = std::int64_t{1} << 52;
constexpr std::int64_t largest_modulus = 1'000'000;

struct Interval {
  __int128_t least;
  __int128_t most;
};
using Range = std::optional<Interval>;  // nothing if unknown

Range range_of(const Term& term, const std::vector<Range>& earlier, const Bounds& bounds) {
  switch (term.operation) {
    case Operation::number:
      return Interval{term.value, term.value};
    case Operation::size:
      return Interval{1, bounds.max_size};
    case Operation::pile_count:
    case Operation::multiplicity:
    case Operation::index:
      return Interval{0, bounds.piles};
    default:
      break;
  }
  if (operand_count(term.operation) != 2) return {};
  if (term.operation >= Operation::equal) return Interval{0, 1};
  const Range a = earlier[term.first];
  const Range b = earlier[term.second];
  if (!a || !b) return {};
  switch (term.operation) {
    case Operation::add:
      return Interval{a->least + b->least, a->most + b->most};
    case Operation::subtract:
      return Interval{a->least - b->most, a->most - b->least};
    case Operation::multiply:
      return Interval{a->least * b->least, a->most * b->most};
    case Operation::shift_left:
      return {};
    default:  // none of / % >> & ^ | gives more than the sum of its operands
      return Interval{0, a->most + b->most};
  }
}

// The least common multiple of the numbers that divide an aggregate, or 0 if it is read otherwise.
std::int64_t modulus_of(const Claim& claim, int aggregate_term) {
  std::int64_t modulus = claim.root == aggregate_term ? 0 : 1;
  for (const Term& term : claim.terms) {
    const int operands = operand_count(term.operation);
    if (operands == 3 && term.third == aggregate_term) return 0;
    if (operands >= 2 && term.second == aggregate_term) return 0;
    if (operands == 0 || term.first != aggregate_term) continue;
    const Term& divisor = claim.terms[term.second];
    if (term.operation != Operation::remainder || divisor.operation != Operation::number ||
        std::max(divisor.value, modulus) > largest_modulus) {
      return 0;
    }
    modulus = std::lcm(modulus, divisor.value);
  }
  return modulus;
}

}  // namespace

Claim with_residues(Claim claim, const Bounds& bounds) {
  std::vector<Range> ranges;  // by term, where it is known to lie from 0 to largest_addend
  for (const Term& term : claim.terms) {
    const Range range = range_of(term, ranges, bounds);
    ranges.push_back(range && range->least >= 0 && range->most <= largest_addend ? range : Range());
    if (term.operation != Operation::aggregate) continue;
    Aggregate& aggregate = claim.aggregates[term.value];
    if (aggregate.kind == Aggregate::Kind::count || aggregate.kind == Aggregate::Kind::distinct ||
        (aggregate.kind == Aggregate::Kind::sum && ranges[aggregate.body])) {
      aggregate.modulus = modulus_of(claim, static_cast<int>(ranges.size()) - 1);
    }
  }
  return claim;
}

}  // namespace cairn
