#include "verifier/claim/claim.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "solver/budget/errors.hpp"
#include "solver/expression/parser.hpp"

namespace cairn {
namespace {

using ::testing::HasSubstr;

// The value as text, or the fault.
std::string value_of(const std::string& text, const Position& position = {2, 5, 5}) {
  const Claim claim = parse_claim(text);
  const Value value = value_at(claim, position.sizes());
  return value.fault == Fault::none ? std::to_string(value.number) : describe(value.fault);
}

std::string error_in(const std::string& text) {
  try {
    parse_claim(text);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Claims, NamesDescribeThePosition) {
  for (const auto& [text, value] : std::map<std::string, std::string>{{"n", "3"},
                                                                      {"total", "12"},
                                                                      {"min", "2"},
                                                                      {"max", "5"},
                                                                      {"distinct", "2"},
                                                                      {"paired", "0"},
                                                                      {"sum(x * i)", "15"},
                                                                      {"xor(x + n)", "5"},
                                                                      {"count(x)", "3"},
                                                                      {"count(m == 2)", "2"},
                                                                      {"all(x)", "1"},
                                                                      {"any(x - 5)", "1"},
                                                                      {"any(x > 5)", "0"}}) {
    EXPECT_EQ(value_of(text), value) << text;
  }
}

TEST(Claims, FunctionsSetsTablesAndNestingMeanWhatTheManualSays) {
  for (const auto& [text, value] : std::map<std::string, std::string>{
           {"min(max, 3) + max(min, 4) * 10", "43"},
           {"gcd(12, 18) + gcd(x * 4) * 10", "46"},
           {"abs(min - max) + pow(2, n) + log(3, total) + isqrt(total)", "16"},
           {"popcount(max) * 10 + omega(total)", "23"},
           {"mex(x - 2) * 10 + mex(x)", "10"},
           {"bitsum(x, 3)", "23"},
           {"bitsum(x, 2) == xor(x)", "1"},
           {"n in 1..3 == 1", "1"},
           {"n + 1 in {1, 4}", "1"},
           {"n in divisors(total)", "1"},
           {"[7, 8, 9][min]", "9"},
           {"[1 / 0, 4][1]", "4"},
           {"pile[0] * 10 + pile[-1]", "25"},
           {"count(x == max)", "2"},
           {"any(x == xor(x))", "1"},
           {"sum(x * count(x > min))", "24"},
           {"pile[3]", "no such entry or pile"},
           {"[1, 2][-1]", "no such entry or pile"}}) {
    EXPECT_EQ(value_of(text), value) << text;
  }
  EXPECT_EQ(value_of("gcd(x) + mex(x) + bitsum(x, 5)", {}), "0");
}

TEST(Claims, TheEmptyPositionIsPairedAndAllItsMeasuresAreZero) {
  EXPECT_EQ(value_of("n + total + min + max + distinct + any(1) + xor(1)", {}), "0");
  EXPECT_EQ(value_of("paired + all(0)", {}), "2");
}

TEST(Claims, BitOperatorsBindTighterThanComparisons) {
  EXPECT_EQ(value_of("6 & 1 == 0"), "1");
  EXPECT_EQ(value_of("1 | 2 ^ 3 & 6 << 1 + 1"), "3");
  EXPECT_EQ(value_of("2 + 3 * 4 - 10 / 3 % 2"), "13");
  EXPECT_EQ(value_of("0 ? 1 : 0 ? 2 : 3"), "3");
  EXPECT_EQ(value_of("1 || 0 && 0"), "1");
  EXPECT_EQ(value_of("-7 / 2 * 10 + -7 % 2"), "-31");
  EXPECT_EQ(value_of("010"), "10");
}

TEST(Claims, ArithmeticNeverWraps) {
  const std::string lowest = "(-9223372036854775807 - 1)";
  for (const std::string& text :
       {lowest + " - 1", "-" + lowest, lowest + " / -1", lowest + " * 2", std::string("1 << 63"),
        std::string("1 << 200"), std::string("sum(x << 60)")}) {
    EXPECT_THAT(value_of(text), HasSubstr("overflow")) << text;
  }
  EXPECT_EQ(value_of(lowest + " % -1"), "0");
  EXPECT_EQ(value_of("(0 << 200) + (5 >> 200)"), "0");
  EXPECT_THAT(value_of("1 << -1"), HasSubstr("negative"));
  EXPECT_EQ(value_of("1 % (n - 3)"), "division by zero");
}

TEST(Claims, AGuardHidesAFaultInWhatItSkips) {
  EXPECT_EQ(value_of("any(x == 5) || all(1 / (x - 5))"), "1");
  EXPECT_EQ(value_of("n == 0 && sum(1 / 0)"), "0");
  EXPECT_EQ(value_of("sum(x == 5 ? 0 : 9 / (5 - x))"), "3");
  EXPECT_EQ(value_of("all(1 / (x - 5))"), "division by zero");
}

TEST(Claims, ASyntaxErrorPointsAtItsColumn) {
  EXPECT_EQ(error_in("n % 2 == == 0"),
            "claim, column 10: expected a number, a name or '(', but read '=='"
            "\n  n % 2 == == 0\n           ^");
  EXPECT_THAT(error_in("(n + 1"), HasSubstr("column 7: expected ')'"));
  EXPECT_THAT(error_in(""), HasSubstr("column 1"));
  EXPECT_THAT(error_in("1.5"), HasSubstr("column 2"));
  EXPECT_THAT(error_in("99999999999999999999"), HasSubstr("64 bits"));
  EXPECT_THAT(error_in("n \xe2\x89\xa4 2"), HasSubstr("column 3: this character is not ASCII"));
}

TEST(Claims, AnUnknownNameSuggestsTheNearest) {
  EXPECT_THAT(error_in("paried"), HasSubstr("did you mean 'paired'"));
  EXPECT_THAT(error_in("XOR(x) == 0"), HasSubstr("did you mean 'xor'"));
  EXPECT_THAT(error_in("bitcount(n)"), HasSubstr("did you mean 'count'"));
  EXPECT_THAT(error_in("fibonacci(n)"), ::testing::Not(HasSubstr("did you mean")));
  EXPECT_THAT(error_in("n and total"), HasSubstr("did you mean '&&'"));
  EXPECT_THAT(error_in("n = 2"), HasSubstr("did you mean '=='"));
}

TEST(Claims, NamesAreRefusedWhereTheyMeanNothing) {
  EXPECT_THAT(error_in("x == 1"), HasSubstr("goes inside"));
  EXPECT_THAT(error_in("max(x)"), HasSubstr("no parentheses"));
  EXPECT_THAT(error_in("1 < n <= 3"), HasSubstr("ambiguous"));
  EXPECT_THAT(error_in("min == max == 1"), HasSubstr("ambiguous"));
}

TEST(Claims, LengthNestingAndAggregatesAreLimited) {
  const auto nested = [](int depth) {
    return std::string(depth, '(') + "1" + std::string(depth, ')');
  };
  EXPECT_EQ(value_of(nested(deepest_expression)), "1");
  EXPECT_THAT(error_in(nested(deepest_expression + 1)), HasSubstr("nested at most"));
  EXPECT_THAT(error_in(nested(100'000)), HasSubstr("at most 10,000"));
  std::string chain = "1";
  while (chain.size() + 2 <= longest_expression) chain += "+1";
  EXPECT_EQ(value_of(chain), "5000");
  std::string counts = "0";
  for (std::size_t size = 1; size <= most_aggregates; ++size) {
    counts += "+ count(x == " + std::to_string(size) + ")";
  }
  EXPECT_EQ(value_of(counts), "3");
  EXPECT_THAT(error_in(counts + "+ total"), HasSubstr("at most 32"));
}

}  // namespace
}  // namespace cairn
