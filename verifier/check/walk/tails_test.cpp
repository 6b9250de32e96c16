#include "verifier/check/walk/tails.hpp"

#include <gtest/gtest.h>

namespace cairn {
namespace {

TEST(Tails, AreNumberedInLexicographicOrder) {
  const Tails tails(3, 5, 1000);
  std::size_t number = 0;
  for (int a = 1; a <= 5; ++a) {
    EXPECT_EQ(tails.before(3, a), number);
    for (int b = a; b <= 5; ++b) {
      for (int c = b; c <= 5; ++c, ++number) {
        std::vector<int> spelt(3);
        tails.spell(number, spelt);
        EXPECT_EQ(spelt, (std::vector{a, b, c}));
        EXPECT_EQ(tails.number_of(spelt), number);
      }
    }
  }
  EXPECT_EQ(tails.count(3, 1), number);
}

TEST(Tails, AreAsLongAsTheirLimitAllows) {
  EXPECT_EQ(Tails(9, 5, 35).longest(), 3);
  EXPECT_EQ(Tails(9, 5, 34).longest(), 2);
  EXPECT_EQ(Tails(9, 500, 34).longest(), 1);
}

}  // namespace
}  // namespace cairn
