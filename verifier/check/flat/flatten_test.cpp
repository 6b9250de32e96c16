#include "verifier/check/flat/flatten.hpp"

#include <gtest/gtest.h>

namespace cairn {
namespace {

// 0 if the claim does not fold.
int guesses_for(const char* text) {
  const Claim claim = parse_claim(text);
  return flatten({claim, Bounds::box(10, 100)}, Measure::outcome)
      .value_or(FlatClaim{{}, 0})
      .guesses;
}

TEST(Flatten, GuessesOnlyWhatAnAggregateReadsOfTheWholePosition) {
  for (const char* text :
       {"paired", "sum(x * n) == max", "mex(x - 1) < max", "pile[n / 2] > pile[-1]"}) {
    EXPECT_EQ(guesses_for(text), 1) << text;
  }
  EXPECT_EQ(guesses_for("count(x == max) + count(x == max - 1)"), 100);
  EXPECT_EQ(guesses_for("any(x == xor(x))"), 128);
  EXPECT_EQ(guesses_for("all(x == pile[1])"), 101);
}

TEST(Flatten, LeavesWhatItCannotGuess) {
  for (const char* text : {"all(i == 0 || pile[i - 1] < x)", "any(x == sum(x * x * x))",
                           "any(x == sum(6 / (x - 2)))"}) {
    EXPECT_EQ(guesses_for(text), 0) << text;
  }
}

}  // namespace
}  // namespace cairn
