// Integer expressions, as claims and rules both use them: a list of terms, each after its operands.
//
// `sum(x * x) == 9` is the terms x, x * x, aggregate 0, 9 and ==, with one aggregate: a sum whose
// body is the second term. What a variable or an aggregate's piles are is up to the caller.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cairn {

// Names for numbers, which any expression may use.
using Constants = std::map<std::string, std::int64_t, std::less<>>;

enum class Operation : std::uint8_t {
  // Leaves. Term::value is the number, the variable's slot, or the aggregate's index.
  number,
  variable,
  aggregate,
  // One operand.
  negate,
  logical_not,
  absolute,
  square_root,
  popcount,
  omega,
  entry,   // [list][first]; Term::value is the list's index
  member,  // first in {list}
  pile,    // pile[first]
  // Two.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  shift_left,
  shift_right,
  bit_and,
  bit_xor,
  bit_or,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  minimum,
  maximum,
  gcd,
  power,
  logarithm,  // log(first, second)
  divides,    // first in divisors(second)
  logical_and,
  logical_or,
  // Three.
  choose,  // first ? second : third
  within,  // first in second..third
};

inline int operand_count(Operation operation) {
  if (operation < Operation::negate) return 0;
  if (operation < Operation::add) return 1;
  return operation < Operation::choose ? 2 : 3;
}

// Operands are indexes of earlier terms.
struct Term {
  Operation operation = Operation::number;
  int first = 0;
  int second = 0;
  int third = 0;
  std::int64_t value = 0;

  auto operator<=>(const Term&) const = default;
  bool is_variable(int slot) const { return operation == Operation::variable && value == slot; }
};

// Something gathered over piles. An aggregate in the body of another comes first in the list, and
// never depends on the outer one's pile.
struct Aggregate {
  enum class Kind : std::uint8_t {
    sum,
    bit_xor,
    count,
    all,
    any,
    gcd,
    mex,
    bitsum,
    smallest,  // of positive values; 0 of none
    distinct,  // counts each size once
  };

  Kind kind = Kind::sum;
  int body = 0;
  std::int64_t base = 0;     // of a bitsum
  std::int64_t modulus = 0;  // if not 0, a fold need keep only the remainder

  bool operator==(const Aggregate&) const = default;
};

// The numbers that a choice runs over, or that `in` tests.
struct Set {
  enum class Kind : std::uint8_t { range, list, divisors };

  Kind kind = Kind::range;
  std::vector<int> terms;  // both ends; the members; the number to divide
};

struct Expression {
  std::vector<Term> terms = {};
  std::vector<Aggregate> aggregates = {};
  std::vector<std::vector<int>> lists = {};  // of terms

  // Calls visit(term) for each term that the one at `at` reads directly, an aggregate's body too.
  template <class Visit>
  void for_each_operand(int at, Visit visit) const {
    const Term& term = terms[at];
    const std::array operands = {term.first, term.second, term.third};
    for (int operand = 0; operand < operand_count(term.operation); ++operand) {
      visit(operands[operand]);
    }
    if (term.operation == Operation::aggregate) visit(aggregates[term.value].body);
    if (term.operation != Operation::entry && term.operation != Operation::member) return;
    for (const int item : lists[term.value]) visit(item);
  }

  // Whether the term at `at`, or any that it depends on, passes `test`.
  template <class Test>
  bool reads(int at, Test test) const {
    std::vector<bool> is_read(at + 1);
    for (is_read[at] = true; at >= 0; --at) {
      if (!is_read[at]) continue;
      if (test(terms[at])) return true;
      for_each_operand(at, [&](int operand) { is_read[operand] = true; });
    }
    return false;
  }

  bool reads_variable(int at, int slot) const {
    return reads(at, [slot](const Term& term) { return term.is_variable(slot); });
  }
};

}  // namespace cairn
