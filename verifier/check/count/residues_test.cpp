#include "verifier/check/count/residues.hpp"

#include <gtest/gtest.h>

namespace cairn {
namespace {

std::int64_t modulus_in(const char* text) {
  return with_residues(parse_claim(text), Bounds::box(10, 100)).expression.aggregates.at(0).modulus;
}

TEST(Residues, ASumReadOnlyAsARemainderKeepsOnlyThat) {
  EXPECT_EQ(modulus_in("total % 4 == 0 || total % 6 == 1"), 12);
  EXPECT_EQ(modulus_in("sum((x - 1) * x / 2) % 7"), 7);
  EXPECT_EQ(modulus_in("(total - n) % 2 == 0 && (1 - total + max) % 3 != 0"), 6);
  EXPECT_EQ(modulus_in("count(x - 50) % 2"), 2);
}

TEST(Residues, AnyOtherSumIsLeftWhole) {
  for (const char* text :
       {"total", "total % 2 + total", "total % 2 ? 1 : total", "5 % total", "total % n",
        "(total - n) % 2", "(total - n) % 2 == 1", "(total - n) % 2 == 0 || total - n",
        "(total + 9223372036854775800) % 2 == 0", "total % 0", "xor(x) % 3", "sum(x - 2) % 3",
        "sum(-x) % 3", "sum(1 << x) % 3", "sum(x * 40000000000000000) % 3"}) {
    EXPECT_EQ(modulus_in(text), 0) << text;
  }
}

}  // namespace
}  // namespace cairn
