#include "verifier/check/count/residues.hpp"

#include <algorithm>
#include <numeric>

#include "verifier/check/flat/ranges.hpp"

namespace cairn {
namespace {

constexpr std::int64_t largest_modulus = 1'000'000;

std::vector<int> readers_of(const Expression& expression, int read) {
  std::vector<int> readers;
  for (int at = read + 1; at < std::ssize(expression.terms); ++at) {
    expression.for_each_operand(at, [&](int operand) {
      if (operand == read) readers.push_back(at);
    });
  }
  return readers;
}

bool is_only_compared_with_zero(const Claim& claim, int read) {
  const std::vector<Term>& terms = claim.expression.terms;
  return claim.root != read && std::ranges::all_of(readers_of(claim.expression, read), [&](int at) {
           return (terms[at].operation == Operation::equal ||
                   terms[at].operation == Operation::unequal) &&
                  terms[terms[at].second] == Term{.value = 0};
         });
}

// The least common multiple of the numbers that divide a term, or 0 if it is read otherwise. Past
// a + or a -, the sign of the remainder is lost, and only whether it is 0 can be kept.
std::int64_t modulus_of(const Claim& claim, const std::vector<Range>& ranges, int read,
                        bool keeps_sign) {
  const std::vector<Term>& terms = claim.expression.terms;
  std::int64_t modulus = claim.root == read ? 0 : 1;
  for (const int at : readers_of(claim.expression, read)) {
    const Term& term = terms[at];
    std::int64_t divisor = 0;
    if (term.operation == Operation::add || term.operation == Operation::subtract) {
      divisor = ranges[at] ? modulus_of(claim, ranges, at, false) : 0;
    } else if (term.operation == Operation::remainder &&
               terms[term.second].operation == Operation::number &&
               (keeps_sign || is_only_compared_with_zero(claim, at))) {
      divisor = terms[term.second].value;
    }
    if (divisor <= 0 || std::max(divisor, modulus) > largest_modulus) return 0;
    modulus = std::lcm(modulus, divisor);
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
      aggregate.modulus = modulus_of(claim, ranges, at, true);
    }
  }
  return claim;
}

}  // namespace cairn
