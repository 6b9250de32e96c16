#include "solver/diagram/diagram.hpp"
#include "solver/testing.hpp"

namespace cairn {
namespace {

TEST(DiagramTally, AgreesWithListingForTheFirstQuestionAndForLaterOnes) {
  const Budget budget;
  check_property(60, [&] {
    const Domain whole{random_int(0, 6), random_int(0, 40)};
    const Game game(random_rules(Transfer::any, whole));
    const auto solution = solve_by_diagram({game, Bounds::of(whole).tightened()}, budget);
    for (int question = 0; question < 4; ++question) {
      const Bounds part = Bounds::of({random_int(0, whole.piles), random_int(0, whole.max_total)});
      const PositionDigests digests(whole);
      Tally listed;
      for (const Position& loss : all_losses(*solution, part)) {
        ++listed.losses;
        listed.digest += digests.of(loss.sizes());
      }
      RC_ASSERT(solution->tally(part, budget) == listed);
    }
  });
}

// The judge's losses are the positions of half the piles and stones, with each pile doubled.
TEST(DiagramTally, CarriesPast128Bits) {
  const Budget budget;
  const Bounds bounds = Bounds::of({70, 6000});
  const auto solution = solve_by_diagram({Game({}), bounds}, budget);
  const Count halves = count_positions(Domain{35, 3000}, budget);
  ASSERT_GT(halves >> 128, 0);
  EXPECT_EQ(solution->tally(bounds, budget).losses, halves);
  EXPECT_EQ(solution->tally(bounds, budget).losses, halves);
}

}  // namespace
}  // namespace cairn
