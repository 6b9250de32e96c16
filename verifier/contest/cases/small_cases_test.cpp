#include "verifier/contest/cases/small_cases.hpp"

#include <set>

#include "solver/testing.hpp"

namespace cairn {
namespace {

TEST(SmallCases, EveryOrderedTupleComesOnceFewestStonesFirst) {
  const AnswerKey key({.bounds = {4, 3}}, 1, Budget());
  const auto cases = every_case(key.bounds(), key.referees(), Budget());
  std::set<Sizes> distinct;
  for (const Case& one : cases) {
    EXPECT_TRUE(key.bounds().contains(one.piles));
    distinct.insert(one.piles);
  }
  EXPECT_EQ(cases.size(), 3 + 9 + 27 + 81);
  EXPECT_EQ(distinct.size(), cases.size());
  EXPECT_TRUE(
      std::ranges::is_sorted(cases, {}, [](const Case& one) { return stones_in(one.piles); }));
}

TEST(SmallCases, TheExhaustivePartWidensWhereOneBoundIsLow) {
  EXPECT_EQ(exhaustive_part({10, 100}, 100'000), (CaseBounds{6, 6}));
  EXPECT_EQ(exhaustive_part({2, 100}, 100'000), (CaseBounds{2, 100}));
  EXPECT_EQ(exhaustive_part({1000, 1}, 100'000), (CaseBounds{1000, 1}));
  EXPECT_EQ(exhaustive_part({1, largest_case_size}, 100'000), (CaseBounds{1, 100'000}));
  EXPECT_EQ(exhaustive_part({10, 100, 20}, 100'000), (CaseBounds{6, 6, 20}));
  EXPECT_EQ(exhaustive_part({10, 100}, 130), (CaseBounds{3, 4}));
  EXPECT_EQ(exhaustive_part({2, 100, {}, 2}, 130), (CaseBounds{2, 11, {}, 2}));
}

}  // namespace
}  // namespace cairn
