// Evaluates terms in signed 64-bit arithmetic, where nothing wraps.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/expression/expression.hpp"

namespace cairn {

// Why a term has no value.
enum class Fault : std::uint8_t {
  none,
  division_by_zero,
  overflow,
  negative_shift,
  no_entry,
  bad_argument,
};

const char* describe(Fault fault);

struct Value {
  std::int64_t number = 0;
  Fault fault = Fault::none;
};

inline Value exactly(__int128_t number) {
  const auto narrow = static_cast<std::int64_t>(number);
  return narrow == number ? Value{narrow} : Value{0, Fault::overflow};
}

// Those operations of arithmetic() that take more than an instruction or two.
Value longer_arithmetic(Operation operation, std::int64_t a, std::int64_t b);

// An operation from `negate` to `omega`, or from `add` to `logical_or`. && and || give the second
// operand's truth, as when the first settled nothing.
inline Value arithmetic(Operation operation, std::int64_t a, std::int64_t b = 0) {
  switch (operation) {
    case Operation::add:
      return exactly(__int128_t{a} + b);
    case Operation::subtract:
      return exactly(__int128_t{a} - b);
    case Operation::bit_and:
      return {a & b};
    case Operation::bit_xor:
      return {a ^ b};
    case Operation::bit_or:
      return {a | b};
    case Operation::equal:
      return {a == b};
    case Operation::unequal:
      return {a != b};
    case Operation::less:
      return {a < b};
    case Operation::at_most:
      return {a <= b};
    case Operation::greater:
      return {a > b};
    case Operation::at_least:
      return {a >= b};
    default:
      return longer_arithmetic(operation, a, b);
  }
}

template <class Scope>
Value evaluate_operation(const Expression& expression, const Term& term, Scope& scope);

// A fault in a part that &&, ||, ?: or a table skips does not count. The scope supplies
//   std::int64_t variable(slot), Value aggregate(index) and Value pile(index).
template <class Scope>
[[gnu::always_inline]] inline Value evaluate(const Expression& expression, int at, Scope& scope) {
  const Term& term = expression.terms[at];
  if (term.operation == Operation::number) return {term.value};
  if (term.operation == Operation::variable) return {scope.variable(static_cast<int>(term.value))};
  return evaluate_operation(expression, term, scope);
}

template <class Scope>
Value evaluate_operation(const Expression& expression, const Term& term, Scope& scope) {
  const auto& [operation, first, second, third, value] = term;
  if (operation == Operation::aggregate) return scope.aggregate(static_cast<int>(value));

  const Value a = evaluate(expression, first, scope);
  if (a.fault != Fault::none) return a;
  switch (operation) {
    case Operation::pile:
      return scope.pile(a.number);
    case Operation::entry:
      if (a.number < 0 || a.number >= std::ssize(expression.lists[value])) {
        return {0, Fault::no_entry};
      }
      return evaluate(expression, expression.lists[value][a.number], scope);
    case Operation::member: {
      bool found = false;
      for (const int item : expression.lists[value]) {
        const Value member = evaluate(expression, item, scope);
        if (member.fault != Fault::none) return member;
        found = found || member.number == a.number;
      }
      return {found};
    }
    case Operation::choose:
      return evaluate(expression, a.number != 0 ? second : third, scope);
    case Operation::logical_and:
      if (a.number == 0) return {0};
      break;
    case Operation::logical_or:
      if (a.number != 0) return {1};
      break;
    default:
      if (operation < Operation::add) return arithmetic(operation, a.number);
  }
  const Value b = evaluate(expression, second, scope);
  if (b.fault != Fault::none) return b;
  if (operation != Operation::within) return arithmetic(operation, a.number, b.number);
  const Value c = evaluate(expression, third, scope);
  return c.fault != Fault::none ? c : Value{b.number <= a.number && a.number <= c.number};
}

}  // namespace cairn
