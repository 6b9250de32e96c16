#include "verifier/contest/cases/samples.hpp"

#include <map>
#include <numeric>

#include "solver/solve.hpp"
#include "solver/testing.hpp"

namespace cairn {
namespace {

TEST(Dice, ChoicesArePinnedByTheStandardsOwnCheckValue) {
  // The standard gives the 10,000th output of the engine from this seed: 9981545732273789042.
  Dice dice(5489);
  for (int roll = 1; roll < 10'000; ++roll) dice.fraction();
  EXPECT_EQ(dice.below(std::size_t{1} << 32), 9981545732273789042U >> 32);
}

TEST(Samples, AreLegalAndAnsweredAsTheReferenceAnswersUnderAnyRules) {
  check_property(40, [] {
    const Bounds bounds{random_int(1, 5), random_int(1, 6), random_int(1, 12)};
    const Rules rules = random_rules(*rc::gen::elementOf(all_transfers), bounds.domain());
    const auto solution = solve(rules, bounds.domain());
    const auto reference = solve(rules, bounds.domain(), Engine::reference);
    Dice dice(random_int(0, 1000));

    const auto cases = draw_sample(200, bounds, *solution, dice, Budget()).shuffled(dice);
    RC_ASSERT(cases.size() == 200U);
    for (const Case& one : cases) {
      RC_ASSERT(is_legal_case(one.piles, bounds));
      RC_ASSERT(one == solved_case(one.piles, *reference));
    }
    for (const Case& one : draw_with_empty_piles(50, bounds, *solution, dice, Budget())) {
      RC_ASSERT(std::ranges::count(one.piles, 0) > 0);
      RC_ASSERT(std::ssize(one.piles) <= bounds.piles && bounds.contains(Position(one.piles)));
      RC_ASSERT(one == solved_case(one.piles, *reference));
    }
  });
}

TEST(Samples, LossesAreHalfAndSpreadOverThePileCounts) {
  const Bounds bounds = Bounds::box(6, 20);
  Dice dice(1);
  const Sample sample = draw_sample(6000, bounds, *solve({}, bounds.domain()), dice, Budget());
  EXPECT_EQ(sample.wins.size(), 3000);
  EXPECT_EQ(sample.losses.size(), 3000);
  std::map<std::size_t, int> by_count;
  for (const Case& loss : sample.losses) ++by_count[loss.piles.size()];
  for (const std::size_t piles : {2, 4, 6}) EXPECT_NEAR(by_count[piles], 1000, 200);
}

TEST(Samples, HoldWinsThatTheUsualWrongRulesTakeForLosses) {
  const Bounds bounds = Bounds::box(6, 60);
  Dice dice(1);
  const Sample sample = draw_sample(4000, bounds, *solve({}, bounds.domain()), dice, Budget());
  int zero_xor = 0;
  int all_repeated = 0;
  int equal_halves = 0;
  for (const auto& [piles, outcome] : sample.wins) {
    if (piles.size() % 2 == 1) continue;
    const Piles all = piles;
    zero_xor += std::accumulate(all.begin(), all.end(), 0, std::bit_xor()) == 0;
    all_repeated +=
        std::ranges::all_of(all, [&](int size) { return std::ranges::count(all, size) > 1; });
    equal_halves += 2 * stones_in(all.first(all.size() / 2)) == stones_in(all);
  }
  EXPECT_GT(zero_xor, 40);
  EXPECT_GT(all_repeated, 10);
  EXPECT_GT(equal_halves, 10);
}

TEST(Samples, HoldEveryPlantedLoss) {
  const Bounds bounds = Bounds::box(5, 40);
  const Position planted{3, 11, 17, 29, 37};
  Dice dice(1);
  const auto solution = solve({.lost_at = {planted}}, bounds.domain());
  const Sample sample = draw_sample(100, bounds, *solution, dice, Budget());
  EXPECT_TRUE(std::ranges::any_of(sample.losses,
                                  [&](const Case& one) { return Position(one.piles) == planted; }));
}

}  // namespace
}  // namespace cairn
