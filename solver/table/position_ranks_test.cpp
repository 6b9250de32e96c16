#include "solver/table/position_ranks.hpp"

#include "solver/testing.hpp"

namespace cairn {
namespace {

TEST(PositionRanks, NumberABoxOrADomainFromZeroWithoutAGap) {
  for (const Bounds& bounds : {Bounds::box(0, 0), Bounds::box(1, 9), Bounds::box(4, 5),
                               Bounds::box(7, 2), Bounds::of({3, 14}), Bounds::of({9, 9})}) {
    std::vector<Position> positions = all_positions(bounds);
    std::ranges::sort(positions, std::ranges::lexicographical_compare, &Position::sizes);
    std::ranges::stable_sort(positions, {}, &Position::pile_count);
    const PositionRanks ranks(bounds);
    EXPECT_EQ(ranks.count(), std::ssize(positions)) << describe(bounds);
    for (int at = 0; at < std::ssize(positions); ++at)
      EXPECT_EQ(ranks.rank(positions[at].sizes()), at);
  }
}

TEST(PositionRanks, FullRowsLieAFixedDistanceApart) {
  const auto ranks = PositionRanks::with_full_rows(3, 2, 64);
  EXPECT_EQ(ranks.count(), 6 * 64);
  EXPECT_EQ(ranks.rank(Position{2}.sizes()), 2);
  EXPECT_EQ(ranks.rank(Position{1, 1}.sizes()), 64 + 1);
  EXPECT_EQ(ranks.rank(Position{1, 2, 2}.sizes()), 4 * 64 + 2);
}

}  // namespace
}  // namespace cairn
