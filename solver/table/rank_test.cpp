#include "solver/table/rank.hpp"

#include "solver/testing.hpp"

namespace cairn {
namespace {

TEST(FaceRanks, BothOrdersNumberTheFacesFromZeroWithoutAGap) {
  for (int width = 1; width <= 5; ++width) {
    for (const int max_total : {width, width + 1, 17}) {
      std::vector<Position> faces = all_positions(Bounds::of({width, max_total}));
      std::erase_if(faces, [&](const Position& face) { return face.pile_count() != width; });

      const FaceRanks by_total(FaceRanks::Order::by_total, width, max_total);
      EXPECT_EQ(by_total.count(), std::ssize(faces));
      for (int at = 0; at < std::ssize(faces); ++at) {
        EXPECT_EQ(by_total.rank(by_total.root(faces[at].total_stones()), faces[at].sizes()), at);
      }

      std::ranges::sort(faces, std::ranges::lexicographical_compare, &Position::sizes);
      const FaceRanks by_sizes(FaceRanks::Order::by_sizes, width, max_total);
      EXPECT_EQ(by_sizes.count(), std::ssize(faces));
      for (int at = 0; at < std::ssize(faces); ++at) {
        const Piles sizes = faces[at].sizes();
        const auto prefix = by_sizes.extend(by_sizes.root(), width, sizes.first(width - 1));
        EXPECT_EQ(by_sizes.rank(by_sizes.root(), sizes), at);
        EXPECT_EQ(FaceRanks::row(prefix) + sizes.back(), at);
      }
    }
  }
}

}  // namespace
}  // namespace cairn
