#include "solver/expression/evaluate.hpp"

#include <gtest/gtest.h>

#include "solver/expression/factors.hpp"

namespace cairn {
namespace {

TEST(Factors, AgreeWithTrialDivision) {
  for (std::int64_t number = 1; number <= 5000; ++number) {
    std::vector<std::int64_t> divisors;
    int primes = 0;
    for (std::int64_t divisor = 1, rest = number; divisor <= number; ++divisor) {
      if (number % divisor == 0) divisors.push_back(divisor);
      for (; divisor > 1 && rest % divisor == 0; rest /= divisor) ++primes;
    }
    ASSERT_EQ(divisors_of(number), divisors);
    ASSERT_EQ(count_prime_factors(number), primes) << number;
  }
}

TEST(Factors, StayRightNear64Bits) {
  EXPECT_EQ(count_prime_factors((std::int64_t{1} << 61) - 1), 1);
  EXPECT_EQ(count_prime_factors(1'000'000'007LL * 1'000'000'009), 2);
  EXPECT_EQ(count_prime_factors(1'000'003LL * 1'000'003 * 1'000'003), 3);
  EXPECT_EQ(count_prime_factors(INT64_MAX), 7);
  EXPECT_EQ(square_root(INT64_MAX), 3'037'000'499);
  EXPECT_EQ(square_root(999'999'999'999'999'999), 999'999'999);
}

TEST(Arithmetic, FunctionsHaveNoValueOutsideTheirDomains) {
  EXPECT_EQ(arithmetic(Operation::power, -2, 63).number, INT64_MIN);
  EXPECT_EQ(arithmetic(Operation::power, -1, INT64_MAX).number, -1);
  EXPECT_EQ(arithmetic(Operation::logarithm, 10, 999).number, 2);
  EXPECT_EQ(arithmetic(Operation::power, 2, 63).fault, Fault::overflow);
  EXPECT_EQ(arithmetic(Operation::absolute, INT64_MIN).fault, Fault::overflow);
  EXPECT_EQ(arithmetic(Operation::gcd, INT64_MIN, 0).fault, Fault::overflow);
  EXPECT_EQ(arithmetic(Operation::power, 2, -1).fault, Fault::bad_argument);
  EXPECT_EQ(arithmetic(Operation::logarithm, 1, 5).fault, Fault::bad_argument);
  EXPECT_EQ(arithmetic(Operation::logarithm, 2, 0).fault, Fault::bad_argument);
  EXPECT_EQ(arithmetic(Operation::square_root, -1).fault, Fault::bad_argument);
  EXPECT_EQ(arithmetic(Operation::omega, 0).fault, Fault::bad_argument);
}

}  // namespace
}  // namespace cairn
