// An expression of a rule or a claim, as a formula: the twin of evaluate(), over unbounded
// integers.
//
// What no decider can express is split into cases where an operand has few values, so
// `x * (n % 2)` and `popcount(x % 8)` pass. Failing that it is refused by name, as Inexpressible.
#pragma once

#include <functional>
#include <map>

#include "solver/expression/expression.hpp"
#include "verifier/proof/claim/row.hpp"

namespace cairn::logic {

// Operands of at most this many values are split into cases.
inline constexpr std::int64_t most_cases = 256;

// Whether `divisor in divisors(number)`.
Truth divides(const Number& divisor, const Number& number);

[[noreturn]] void refuse_to_translate(std::string_view what);

class Translator {
 public:
  static constexpr int no_pile = -1;

  // The value of a variable, at one of the piles or at none.
  using Names = std::function<Number(int slot, int pile)>;

  // Aggregates run over `piles`.
  Translator(const Expression& expression, Row piles, Names names)
      : expression_(expression), piles_(std::move(piles)), names_(std::move(names)) {}

  const Valued& value(int term, int pile = no_pile);

  // 1 if the value is not 0, else 0.
  Valued truth(int term, int pile = no_pile);

 private:
  Valued translate(const Term& term, int pile);
  Valued lazy(const Term& term, int pile);
  Valued listed(const Term& term, int pile);
  Valued aggregate(const Aggregate& wanted);
  const Aggregate* as_bitsum(int term) const;

  const Expression& expression_;
  Row piles_;
  Names names_;
  std::map<std::pair<int, int>, Valued> known_;
};

inline Truth holds(const Valued& valued) { return !equal(valued.number, 0); }

}  // namespace cairn::logic
