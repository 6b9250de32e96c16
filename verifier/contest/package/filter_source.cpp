#include "verifier/contest/package/filter_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

#include "verifier/claim/claim.hpp"

namespace cairn {
namespace {

constexpr std::string_view filter_functions = R"(
Number checked(Number value, bool is_defined) {
  require(is_defined, "the problem's condition has no value for the case");
  return value;
}
Number absolute(Number a) { return a < 0 ? -a : a; }
Number gcd(Number a, Number b) { return b == 0 ? absolute(a) : gcd(b, a % b); }
Number popcount(Number a) { return checked(a, a >= 0) == 0 ? 0 : a % 2 + popcount(a / 2); }
Number logarithm(Number base, Number a) {
  return checked(a, base >= 2 && a >= 1) < base ? 0 : 1 + logarithm(base, a / base);
}
Number power(Number a, Number exponent, Number modulus = 0) {
  if (checked(exponent, exponent >= 0) == 0) return 1;
  Number result = power(a, exponent / 2, modulus);
  for (const Number factor : {result, exponent % 2 == 1 ? a : Number(1)}) {
    result = modulus > 0 ? result * factor % modulus : result * factor;
    checked(result, absolute(result) >> 63 <= 1);
  }
  return result;
}
Number square_root(Number a) {
  Number root = checked(0, a >= 0);
  for (Number bit = Number(1) << 32; bit > 0; bit /= 2) {
    if ((root + bit) * (root + bit) <= a) root += bit;
  }
  return root;
}
// Miller and Rabin's test, which these bases make exact for 64 bits. `a` is odd and above 37.
bool is_prime(Number a) {
  for (const Number base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
    Number exponent = a - 1;
    while (exponent % 2 == 0 && power(base, exponent, a) == 1) exponent /= 2;
    const Number last = power(base, exponent, a);
    if (last != 1 && (last != a - 1 || exponent == a - 1)) return false;
  }
  return true;
}
// Once no factor is left below the cube root, at most two are left.
Number omega(Number a) {
  long long left = checked(a, a >= 1), count = 0;
  for (long long factor = 2; factor <= 37 || factor * factor <= left / factor; ++factor) {
    for (; left % factor == 0; left /= factor) ++count;
  }
  return count + (left == 1 ? 0 : is_prime(left) ? 1 : 2);
}
Number pile(Number index) {
  const Number count = piles.size();
  return piles[checked(index < 0 ? index + count : index, -count <= index && index < count)];
}

// The values of body(x, m, i): for each pile its size, how many share it, and its place.
template <class Body>
std::vector<Number> over_piles(Body body) {
  std::vector<Number> values;
  for (std::size_t i = 0; i < piles.size(); ++i) {
    const auto equals = std::equal_range(piles.begin(), piles.end(), piles[i]);
    values.push_back(body(piles[i], equals.second - equals.first, i));
  }
  return values;
}
Number mex(std::vector<Number> values) {
  std::sort(values.begin(), values.end());
  Number missing = 0;
  for (const Number value : values) missing += value == missing;
  return missing;
}
Number bitsum(const std::vector<Number>& values, Number base) {
  Number result = 0;
  for (int place = 62; place >= 0; --place) {
    Number digit = 0;
    for (const Number value : values) digit += checked(value, value >= 0) >> place & 1;
    result = checked(result, result >> 63 == 0) * base + digit % base;
  }
  return result;
}
)";

// {0}, {1} and {2} are the operands.
const std::map<Operation, std::string_view> operation_forms = {
    {Operation::negate, "(-{0})"},
    {Operation::logical_not, "Number(!{0})"},
    {Operation::absolute, "absolute({0})"},
    {Operation::square_root, "square_root({0})"},
    {Operation::popcount, "popcount({0})"},
    {Operation::omega, "omega({0})"},
    {Operation::pile, "pile({0})"},
    {Operation::add, "({0} + {1})"},
    {Operation::subtract, "({0} - {1})"},
    {Operation::multiply, "({0} * {1})"},
    {Operation::divide, "({0} / {1})"},
    {Operation::remainder, "({0} % {1})"},
    {Operation::shift_left, "({0} * power(2, std::min<Number>({1}, 63)))"},
    {Operation::shift_right, "({0} >> std::min<Number>({1}, 63))"},
    {Operation::bit_and, "({0} & {1})"},
    {Operation::bit_xor, "({0} ^ {1})"},
    {Operation::bit_or, "({0} | {1})"},
    {Operation::equal, "Number({0} == {1})"},
    {Operation::unequal, "Number({0} != {1})"},
    {Operation::less, "Number({0} < {1})"},
    {Operation::at_most, "Number({0} <= {1})"},
    {Operation::greater, "Number({0} > {1})"},
    {Operation::at_least, "Number({0} >= {1})"},
    {Operation::minimum, "std::min<Number>({0}, {1})"},
    {Operation::maximum, "std::max<Number>({0}, {1})"},
    {Operation::gcd, "gcd({0}, {1})"},
    {Operation::power, "power({0}, {1})"},
    {Operation::logarithm, "logarithm({0}, {1})"},
    {Operation::divides,
     "[](Number a, Number b) {{ return Number(a > 0 && b > 0 && b % a == 0); }}({0}, {1})"},
    {Operation::logical_and, "Number({0} != 0 && {1} != 0)"},
    {Operation::logical_or, "Number({0} != 0 || {1} != 0)"},
    {Operation::choose, "({0} != 0 ? {1} : {2})"},
    {Operation::within,
     "[](Number a, Number b, Number c) {{ return Number(b <= a && a <= c); }}({0}, {1}, {2})"},
};

std::string term_source(const Expression& expression, int at) {
  const Term& term = expression.terms[at];
  if (term.operation == Operation::number) return fmt::format("Number({})", term.value);
  if (term.operation == Operation::aggregate) return fmt::format("aggregate{}()", term.value);
  if (term.operation == Operation::variable) {
    constexpr std::array names = {"Number(piles.size())",
                                  "Number(piles.empty() ? 0 : piles.back())", "x", "m", "i"};
    return term.value <= Claim::index ? names[term.value]
                                      : fmt::format("constants[{}]", term.value - Claim::index - 1);
  }
  std::vector<std::string> operands;
  expression.for_each_operand(
      at, [&](int operand) { operands.push_back(term_source(expression, operand)); });
  if (term.operation != Operation::entry && term.operation != Operation::member) {
    operands.resize(3);
    return fmt::format(fmt::runtime(operation_forms.at(term.operation)), operands[0], operands[1],
                       operands[2]);
  }
  const bool is_entry = term.operation == Operation::entry;
  std::string body;
  for (std::size_t item = 1; item < operands.size(); ++item) {
    body += is_entry ? fmt::format("key == {} ? {} : ", item - 1, operands[item])
                     : fmt::format("key == {} || ", operands[item]);
  }
  return fmt::format("[&](Number key) -> Number {{ return {}{}; }}({})", body,
                     is_entry ? "checked(0, false)" : "false", operands[0]);
}

// Statements that set `result` from `values`.
std::string gathering_source(const Aggregate& aggregate) {
  const auto fold = [](int start, std::string_view next) {
    return fmt::format("result = {};\n  for (const Number value : values) result = {};", start,
                       next);
  };
  switch (aggregate.kind) {
    case Aggregate::Kind::sum:
      return fold(0, "result + value");
    case Aggregate::Kind::bit_xor:
      return fold(0, "result ^ value");
    case Aggregate::Kind::count:
      return fold(0, "result + (value != 0)");
    case Aggregate::Kind::all:
      return fold(1, "result != 0 && value != 0");
    case Aggregate::Kind::any:
      return fold(0, "result != 0 || value != 0");
    case Aggregate::Kind::gcd:
      return fold(0, "gcd(result, value)");
    case Aggregate::Kind::smallest:
      return fold(0, "result == 0 ? value : std::min(result, value)");
    case Aggregate::Kind::mex:
      return "result = mex(values);";
    case Aggregate::Kind::bitsum:
      return fmt::format("result = bitsum(values, {});", aggregate.base);
    case Aggregate::Kind::distinct:
      break;
  }
  return "result = 0;\n  for (std::size_t i = 0; i < values.size(); ++i) {\n"
         "    if (i == 0 || piles[i] != piles[i - 1]) result += values[i];\n  }";
}

}  // namespace

std::string filter_source(const Problem& problem) {
  const std::vector<std::string>& names = problem.format.layout.constants;
  Constants fixed = problem.rules.constants;
  for (const std::string& name : names) fixed.erase(name);
  const Claim filter = parse_claim(problem.where.value(), fixed, "filter", names);
  const Expression& expression = filter.expression;

  std::string text = fmt::format("{}\nNumber constants[{}];\nlong long case_number = 0;\n",
                                 filter_functions, names.size() + 1);
  for (std::size_t at = 0; at < expression.aggregates.size(); ++at) {
    text += fmt::format(R"(
Number aggregate{}() {{
  static long long known_for = 0;
  static Number result;
  if (known_for == case_number) return result;
  known_for = case_number;
  const auto values = over_piles([](Number x, Number m, Number i) {{ return {}; }});
  {}
  return result;
}}
)",
                        at, term_source(expression, expression.aggregates[at].body),
                        gathering_source(expression.aggregates[at]));
  }
  return text + fmt::format(R"(
bool meets_condition() {{
  ++case_number;
  std::sort(piles.begin(), piles.end());
  return {} != 0;
}}
)",
                            term_source(expression, filter.root));
}

}  // namespace cairn
