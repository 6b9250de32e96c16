#include "solver/table/values.hpp"

#include "solver/solve.hpp"
#include "solver/testing.hpp"

namespace cairn {
namespace {

void expect_values_of_reference(const Rules& rules, Domain domain, Measure measure) {
  const Game game(rules);
  const Bounds bounds = Bounds::of(domain).tightened();
  const Budget budget;
  const auto table = solve_values({game, bounds, measure}, budget);
  const auto reference = solve(game, bounds, {Engine::reference, measure});
  for (const Position& position : all_positions(bounds)) {
    ASSERT_EQ(table->value(position), reference->value(position)) << position;
    ASSERT_EQ(table->outcome(position), reference->outcome(position)) << position;
  }
  EXPECT_EQ(table->tally(bounds, budget), reference->tally(bounds, budget));
}

TEST(TransferValues, MatchTheReferenceUnderRandomRules) {
  check_property(160, [] {
    const int piles = random_int(0, 7);
    const Domain domain{piles, random_int(0, piles <= 3 ? 26 : 15)};
    Rules rules = random_rules(all_transfers[random_int(0, 3)], domain);
    const bool is_distance = rules.misere || random_int(0, 2) == 0;
    expect_values_of_reference(rules, domain, is_distance ? Measure::distance : Measure::grundy);
    RC_ASSERT(!testing::Test::HasFailure());
  });
}

TEST(TransferValues, MatchTheReferenceBeyondOneWordOfValues) {
  for (const Transfer transfer : all_transfers) {
    for (const Measure measure : {Measure::grundy, Measure::distance}) {
      expect_values_of_reference({.transfer = transfer}, {2, 70}, measure);
    }
  }
}

TEST(TransferValues, TwoPilesOfTheJudgesGameFollowTheirFormula) {
  const auto table = solve_values({Game({}), Bounds::box(2, 400), Measure::grundy}, Budget());
  for (int b = 0; b <= 400; ++b) {
    for (int a = 0; a <= b; ++a) {
      const int d = b - a;
      const int c = d * (d + 1) / 2;
      ASSERT_EQ(table->value({a, b}), a <= c ? a + b : c + (a - c - 1) % (d + 1)) << a << " " << b;
    }
  }
}

}  // namespace
}  // namespace cairn
