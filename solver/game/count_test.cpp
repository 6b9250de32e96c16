#include "solver/game/count.hpp"

#include "solver/testing.hpp"

namespace cairn {
namespace {

TEST(Counts, TheClosedFormCountsWhatEnumerationLists) {
  const Budget budget;
  check_property(300, [&] {
    const Bounds bounds{random_int(0, 7), random_int(0, 9), random_int(0, 40)};
    const std::vector<Position> positions = all_positions(bounds);
    RC_ASSERT(count_positions(bounds, budget) == positions.size());
    RC_ASSERT(std::ranges::adjacent_find(positions, std::greater_equal()) == positions.end());
  });
}

TEST(Counts, StayExactPast64And128Bits) {
  const Budget budget;
  const Count partitions_of_1000("24061467864032622473692149727991");
  EXPECT_EQ(
      count_positions(Domain{1000, 1000}, budget) - count_positions(Domain{1000, 999}, budget),
      partitions_of_1000);
  // One stone short of the whole box leaves out just its largest position.
  for (const int piles : {16, 17, 40, 60}) {
    EXPECT_EQ(count_positions({piles, 100, piles * 100 - 1}, budget) + 1,
              count_positions(Bounds::box(piles, 100), budget));
  }
}

}  // namespace
}  // namespace cairn
