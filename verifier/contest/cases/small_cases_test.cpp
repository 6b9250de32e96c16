#include "verifier/contest/cases/small_cases.hpp"

#include <set>

#include "solver/solve.hpp"
#include "solver/testing.hpp"

namespace cairn {
namespace {

TEST(SmallCases, EveryOrderedTupleComesOnceFewestStonesFirst) {
  const Bounds bounds = Bounds::box(4, 3);
  const auto cases = every_case(bounds, *solve({}, bounds.domain()), Budget());
  std::set<std::vector<int>> distinct;
  for (const Case& one : cases) {
    EXPECT_TRUE(is_legal_case(one.piles, bounds));
    distinct.insert(one.piles);
  }
  EXPECT_EQ(cases.size(), 3 + 9 + 27 + 81);
  EXPECT_EQ(distinct.size(), cases.size());
  EXPECT_TRUE(
      std::ranges::is_sorted(cases, {}, [](const Case& one) { return stones_in(one.piles); }));
}

TEST(SmallCases, TheExhaustivePartWidensWhereOneBoundIsLow) {
  EXPECT_EQ(exhaustive_part(Bounds::box(10, 100)), Bounds::box(6, 6));
  EXPECT_EQ(exhaustive_part(Bounds::box(2, 100)), Bounds::box(2, 100));
  EXPECT_EQ(exhaustive_part(Bounds::box(1000, 1)), Bounds::box(1000, 1));
  EXPECT_EQ(exhaustive_part(Bounds::box(1, 1'000'000)), Bounds::box(1, 100'000));
  EXPECT_EQ(exhaustive_part({10, 100, 20}), (Bounds{6, 6, 20}));
}

}  // namespace
}  // namespace cairn
