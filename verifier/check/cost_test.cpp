#include "verifier/check/cost.hpp"

#include <gtest/gtest.h>

namespace cairn {
namespace {

WayCosts costs_for(const char* text, const Bounds& bounds) {
  const Claim claim = parse_claim(text);
  const Check check{claim, bounds};
  return cost_of_ways(check, flatten(check, Measure::outcome), Measure::outcome);
}

// Each of these has a wide range, and few states.
TEST(CheckCosts, ClaimsThatCountQuicklyAreNotTakenForWide) {
  for (const char* text : {"min == 50 && total == 777 && xor(x) == 5", "sum(x * 1000000) == n",
                           "sum(x * x * x) % 7 == 0", "bitsum(x % 8, 1000) == 0",
                           "total == sum(x + 1) - n && total > 500"}) {
    EXPECT_LT(costs_for(text, Bounds::box(10, 100)).counting, 10) << text;
  }
  EXPECT_LT(costs_for("paired", Bounds::box(10, 1'000'000)).counting, 10);
}

TEST(CheckCosts, StatesThatSeldomRepeatAreWalked) {
  const WayCosts costs =
      costs_for("xor(1 << x) == 0 || sum(x * x * x * x * x) == total * max", Bounds::box(5, 60));
  EXPECT_LT(costs.walking, std::min(costs.counting, costs.one_by_one));
}

TEST(CheckCosts, WhatNoWayCanFinishIsKnownBeforehand) {
  for (const auto& [text, bounds] : {std::pair("sum(x * x) == total * max", Bounds::box(10, 100)),
                                     std::pair("xor(x) == 0", Bounds::box(2, 1'000'000))}) {
    const WayCosts costs = costs_for(text, bounds);
    EXPECT_GT(std::min(costs.counting, costs.listing()), 600) << text;
  }
}

}  // namespace
}  // namespace cairn
