#include "solver/expression/evaluate.hpp"

#include <bit>
#include <numeric>

#include "solver/expression/factors.hpp"

namespace cairn {
namespace {

constexpr Value bad_argument{0, Fault::bad_argument};

std::uint64_t magnitude(std::int64_t number) {
  return static_cast<std::uint64_t>(number < 0 ? -__int128_t{number} : number);
}

Value power(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0) return bad_argument;
  // By then the result has overflowed, or repeats with period 2.
  if (exponent > 66) exponent = 64 + exponent % 2;
  Value result{1};
  for (; exponent > 0 && result.fault == Fault::none; --exponent) {
    result = exactly(__int128_t{result.number} * base);
  }
  return result;
}

Value logarithm(std::int64_t base, std::int64_t number) {
  if (base < 2 || number < 1) return bad_argument;
  std::int64_t exponent = 0;
  for (; number >= base; number /= base) ++exponent;
  return {exponent};
}

}  // namespace

Value longer_arithmetic(Operation operation, std::int64_t a, std::int64_t b) {
  const __int128_t wide = a;
  switch (operation) {
    case Operation::negate:
      return exactly(-wide);
    case Operation::logical_not:
      return {a == 0};
    case Operation::absolute:
      return exactly(magnitude(a));
    case Operation::square_root:
      return a < 0 ? bad_argument : Value{square_root(a)};
    case Operation::popcount:
      return a < 0 ? bad_argument : Value{std::popcount(magnitude(a))};
    case Operation::omega:
      return a < 1 ? bad_argument : Value{count_prime_factors(a)};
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
    case Operation::minimum:
      return {std::min(a, b)};
    case Operation::maximum:
      return {std::max(a, b)};
    case Operation::gcd:
      return exactly(std::gcd(magnitude(a), magnitude(b)));
    case Operation::power:
      return power(a, b);
    case Operation::logarithm:
      return logarithm(a, b);
    case Operation::divides:
      return {a >= 1 && b >= 1 && b % a == 0};
    default:
      return {b != 0};
  }
}

const char* describe(Fault fault) {
  switch (fault) {
    case Fault::division_by_zero:
      return "division by zero";
    case Fault::negative_shift:
      return "a shift by a negative amount";
    case Fault::no_entry:
      return "no such entry or pile";
    case Fault::bad_argument:
      return "an argument too small for its function (log, pow, isqrt, popcount, omega or bitsum)";
    default:
      return "overflow of 64 bits";
  }
}

}  // namespace cairn
