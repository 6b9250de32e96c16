#include "verifier/proof/published/strategies.hpp"

#include "solver/solve.hpp"
#include "solver/testing.hpp"
#include "verifier/proof/published/faults.hpp"

namespace cairn::proof {
namespace {

Move published_move(const Row<int>& piles) {
  const Strategies published;
  return to_move(piles, (piles.size() % 2 == 1 ? published.odd : published.even).concrete(piles));
}

TEST(Strategies, TheMovesAreThePublishedOnes) {
  EXPECT_EQ(published_move({1, 2, 4, 7, 9}), (Move{4, 5, {2, 2, 7, 7, 0}}));
  EXPECT_EQ(published_move({1, 2, 4, 7, 8, 9}), (Move{5, 5, {1, 4, 4, 8, 8, 1}}));
  const Play<int> reply = mirror<int>({2, 1, {3, 0, 0, 2}});
  EXPECT_EQ(to_move({4, 1, 3, 11}, reply), (Move{3, 1, {4, 4, 5, 5}}));
}

TEST(Strategies, TheyMoveFromEveryWinOfTheReferenceEngineToOneOfItsLosses) {
  const Bounds bounds{7, 20, 20};
  const auto solution = solve(Rules(), bounds.domain(), Engine::reference);
  int wins = 0;
  for (const Position& position : all_positions(bounds)) {
    if (solution->outcome(position) == Outcome::loss) continue;
    const Move move = published_move({position.sizes().begin(), position.sizes().end()});
    ASSERT_TRUE(is_legal(position.sizes(), Transfer::any, move)) << position;
    ASSERT_EQ(solution->outcome(Position(move.result)), Outcome::loss) << position;
    ++wins;
  }
  EXPECT_GT(wins, 1000);
}

TEST(Strategies, TheMirrorFailsExactlyWhenAPileIsEmptiedWithAGiftToItsTwin) {
  const Row<int> piles = {3, 3, 4, 4};
  int failures = 0;
  any_move(piles, Transfer::any, [&](const Move& first) {
    const int twin = first.pile ^ 1;
    const Move reply = to_move(first.result, mirror(to_play(piles, first)));
    const bool fails = !is_legal(first.result, Transfer::any, reply);
    EXPECT_EQ(fails, first.result[first.pile] == 0 && first.result[twin] > piles[twin]);
    EXPECT_TRUE(is_paired(reply.result));
    failures += fails ? 1 : 0;
    return false;
  });
  EXPECT_GT(failures, 0);
}

}  // namespace
}  // namespace cairn::proof
