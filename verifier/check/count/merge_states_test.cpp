#include "verifier/check/count/merge_states.hpp"

#include <gtest/gtest.h>

namespace cairn {
namespace {

// For two prefixes of two different piles each, in a position of five piles of up to 100.
bool are_alike(const char* text, std::array<int, 2> one, std::array<int, 2> other) {
  const Budget budget;
  const Claim claim = parse_claim(text);
  Fold fold(claim, budget);
  StateSet states(fold.width());
  for (const auto [first, second] : {one, other}) {
    states.number_of(fold.step(fold.step(fold.start(5), first, 1), second, 1), budget);
  }
  states.number_of(fold.start(5), budget);  // two states alone are never merged
  EXPECT_EQ(states.size(), 3) << text;
  return first_alike(claim, states, 20, Bounds::box(10, 100), budget)[1] == 0;
}

TEST(MergeStates, WhatCanNoLongerMatterIsForgotten) {
  for (const char* text : {"min == 50 && total == 777", "total == 777 && min == 50",
                           "paired && total % 7", "total == 9", "n == 4 ? xor(x) : max",
                           "n == 5 || 100 / (total - 50)", "any(x < 3) && min > 2 && xor(x)"}) {
    EXPECT_TRUE(are_alike(text, {1, 10}, {2, 20})) << text;
  }
}

TEST(MergeStates, WhatMayStillMatterOrFaultIsKept) {
  for (const char* text :
       {"total == 777", "min == 1 && total == 777", "min == max - 50", "sum(x - 30) == -20",
        "n == 5 ? xor(x) : max", "100 / (total - 50) && min == 50", "(total << 60) && paired"}) {
    EXPECT_FALSE(are_alike(text, {1, 10}, {2, 20})) << text;
  }
}

}  // namespace
}  // namespace cairn
