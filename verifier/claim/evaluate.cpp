#include "verifier/claim/evaluate.hpp"

#include <algorithm>

namespace cairn {
namespace {

Value exactly(__int128_t number) {
  const auto narrow = static_cast<std::int64_t>(number);
  return narrow == number ? Value{narrow} : Value{0, Fault::overflow};
}

Value truth(bool holds) { return {holds ? 1 : 0}; }

}  // namespace

Value arithmetic(Operation operation, std::int64_t a, std::int64_t b) {
  const __int128_t wide = a;
  switch (operation) {
    case Operation::add:
      return exactly(wide + b);
    case Operation::subtract:
      return exactly(wide - b);
    case Operation::multiply:
      return exactly(wide * b);
    case Operation::divide:
      if (b == 0) return {0, Fault::division_by_zero};
      return b == -1 ? exactly(-wide) : Value{a / b};
    case Operation::remainder:
      if (b == 0) return {0, Fault::division_by_zero};
      return {b == -1 ? 0 : a % b};
    case Operation::shift_left:
      if (b < 0) return {0, Fault::negative_shift};
      return exactly(wide << std::min<std::int64_t>(b, 64));
    case Operation::shift_right:
      if (b < 0) return {0, Fault::negative_shift};
      return {a >> std::min<std::int64_t>(b, 63)};
    case Operation::bit_and:
      return {a & b};
    case Operation::bit_xor:
      return {a ^ b};
    case Operation::bit_or:
      return {a | b};
    case Operation::equal:
      return truth(a == b);
    case Operation::unequal:
      return truth(a != b);
    case Operation::less:
      return truth(a < b);
    case Operation::at_most:
      return truth(a <= b);
    case Operation::greater:
      return truth(a > b);
    case Operation::at_least:
      return truth(a >= b);
    default:
      return truth(b != 0);
  }
}

const char* describe(Fault fault) {
  if (fault == Fault::division_by_zero) return "division by zero";
  return fault == Fault::overflow ? "overflow of 64 bits" : "a shift by a negative amount";
}

Value evaluate(const Claim& claim, int term, const Bindings& bindings) {
  const auto& [operation, first, second, third, value] = claim.terms[term];
  switch (operation) {
    case Operation::number:
      return {value};
    case Operation::aggregate:
      return bindings.aggregate(value);
    case Operation::pile_count:
      return {bindings.pile_count};
    case Operation::largest:
      return {bindings.largest};
    case Operation::size:
      return {bindings.size};
    case Operation::multiplicity:
      return {bindings.multiplicity};
    case Operation::index:
      return {bindings.index};
    default:
      break;
  }
  const Value a = evaluate(claim, first, bindings);
  if (a.fault != Fault::none) return a;
  const bool holds = a.number != 0;
  if (operation == Operation::negate) return arithmetic(Operation::subtract, 0, a.number);
  if (operation == Operation::logical_not) return truth(!holds);
  if (operation == Operation::choose) return evaluate(claim, holds ? second : third, bindings);
  if (operation == (holds ? Operation::logical_or : Operation::logical_and)) return truth(holds);
  const Value b = evaluate(claim, second, bindings);
  return b.fault != Fault::none ? b : arithmetic(operation, a.number, b.number);
}

}  // namespace cairn
