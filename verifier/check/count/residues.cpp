#include "verifier/check/count/residues.hpp"

#include <algorithm>
#include <numeric>

#include "verifier/check/flat/ranges.hpp"

namespace cairn {
namespace {

constexpr std::int64_t largest_modulus = 1'000'000;

// The least common multiple of the numbers that divide an aggregate, or 0 if it is read otherwise.
std::int64_t modulus_of(const Claim& claim, int aggregate_term) {
  std::int64_t modulus = claim.root == aggregate_term ? 0 : 1;
  for (const std::vector<int>& list : claim.expression.lists) {
    if (std::ranges::count(list, aggregate_term) > 0) return 0;
  }
  for (const Term& term : claim.expression.terms) {
    const int operands = operand_count(term.operation);
    if (operands == 3 && term.third == aggregate_term) return 0;
    if (operands >= 2 && term.second == aggregate_term) return 0;
    if (operands == 0 || term.first != aggregate_term) continue;
    const Term& divisor = claim.expression.terms[term.second];
    if (term.operation != Operation::remainder || divisor.operation != Operation::number ||
        divisor.value < 0 || std::max(divisor.value, modulus) > largest_modulus) {
      return 0;
    }
    modulus = std::lcm(modulus, divisor.value);
  }
  return modulus;
}

}  // namespace

Claim with_residues(Claim claim, const Bounds& bounds) {
  const std::vector<Range> ranges = ranges_within(claim, bounds);
  for (int at = 0; at < std::ssize(ranges); ++at) {
    if (claim.expression.terms[at].operation != Operation::aggregate) continue;
    Aggregate& aggregate = claim.expression.aggregates[claim.expression.terms[at].value];
    const bool is_sum =
        aggregate.kind == Aggregate::Kind::sum && ranges[at] && ranges[at]->least == 0;
    if (is_sum || aggregate.kind == Aggregate::Kind::count ||
        aggregate.kind == Aggregate::Kind::distinct) {
      aggregate.modulus = modulus_of(claim, at);
    }
  }
  return claim;
}

}  // namespace cairn
