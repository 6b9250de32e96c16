#include "solver/reference/reference.hpp"

#include <gmock/gmock.h>

#include "solver/game/testing.hpp"

namespace cairn {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::unique_ptr<Solution> search(const Rules& rules, Bounds bounds,
                                 Measure measure = Measure::outcome) {
  return solve_by_reference({Game(rules), bounds, measure}, Budget());
}

TEST(Reference, ASplitGameIsLostByTheParityOfItsSplits) {
  const Bounds bounds = Bounds::box(3, 7);
  for (const bool misere : {false, true}) {
    const auto solution =
        search({.misere = misere, .moves = {"x -> a, x - a for a in 1..x - 1"}}, bounds);
    for (const Position& position : all_positions(bounds)) {
      const bool is_even = (position.total_stones() - position.pile_count()) % 2 == 0;
      EXPECT_EQ(solution->outcome(position), is_even != misere ? Outcome::loss : Outcome::win)
          << position;
    }
  }
}

TEST(Reference, AStuckPositionLosesOrInMiserePlayWins) {
  const Bounds bounds = Bounds::box(1, 9);
  Rules rules{.moves = {"x -> x - 3"}};
  EXPECT_EQ(all_losses(*search(rules, bounds), bounds),
            (std::vector<Position>{{}, {1}, {2}, {6}, {7}, {8}}));
  rules.misere = true;
  const auto misere = search(rules, bounds);
  EXPECT_EQ(all_losses(*misere, bounds), (std::vector<Position>{{3}, {4}, {5}, {9}}));
  EXPECT_FALSE(misere->winning_move(std::vector{2}, Budget()));
}

TEST(Reference, RulesThatAreNoGameShowWhy) {
  const auto refuses = [](std::vector<std::string> moves, const char* message) {
    EXPECT_THAT([&] { search({.moves = moves}, Bounds::box(2, 5)); },
                ThrowsMessage<BadInput>(HasSubstr(message)));
  };
  refuses({"x -> x - d for d in 0..x"}, "cycle: (1) -> (1)");
  // A winning move does not hide the cycle or the fault beside it.
  refuses({"x -> 0", "x -> 7 - x if x in 3..4"}, "cycle: (3) -> (4) -> (3)");
  refuses({"x -> 0", "x -> 0 if 1 / (x - 4)"}, "at (4)");
  refuses({"x -> x + 1"}, "past the limit of 2,000,000 moves, as in (1) -> (2)");
  refuses({"x -> x, 1"}, "1,000 piles");
}

TEST(Reference, PlayAMillionMovesDeepIsSolved) {
  const Position start{1};
  const auto solution = search_from(Game({.moves = {"x -> x + 1 if x <= 1000000"}}), {&start, 1},
                                    Measure::distance, Budget());
  EXPECT_EQ(solution->value(start), 1'000'000);
  EXPECT_EQ(solution->outcome(start), Outcome::loss);
}

// The definitions, by plain recursion.
struct PlainValues {
  bool wins = false;
  int grundy = 0;
  int distance = 0;
};

PlainValues plain_values(const Game& game, const Position& position,
                         std::map<Position, PlainValues>& known) {
  if (known.contains(position)) return known[position];
  if (game.is_planted(position)) return {};
  static const Budget budget;
  std::set<Position> reached;
  game.moves(budget)(position.sizes(), Twins::all, [&](const Move& move) {
    reached.emplace(move.result);
    return false;
  });
  PlainValues values{reached.empty() && game.rules().misere};
  std::set<int> grundies;
  int soonest = INT32_MAX;
  for (const Position& next : reached) {
    const PlainValues after = plain_values(game, next, known);
    grundies.insert(after.grundy);
    values.distance = std::max(values.distance, after.distance + 1);
    if (!after.wins) soonest = std::min(soonest, after.distance + 1);
  }
  if (soonest != INT32_MAX) values = {true, 0, soonest};
  while (grundies.contains(values.grundy)) ++values.grundy;
  return known[position] = values;
}

TEST(Reference, EveryMeasureEqualsItsDefinitionOnRandomRules) {
  check_property(150, [] {
    const Bounds bounds = Bounds{random_int(1, 4), random_int(1, 9), random_int(4, 12)}.tightened();
    const Game game(random_written_rules(bounds.domain()));
    RC_LOG() << game.rules().moves.front() << "; " << game.rules().moves.back();
    const auto outcomes = search(game.rules(), bounds);
    const auto distances = search(game.rules(), bounds, Measure::distance);
    const auto grundies =
        game.rules().misere ? nullptr : search(game.rules(), bounds, Measure::grundy);
    std::map<Position, PlainValues> known;
    for (const Position& position : all_positions(bounds)) {
      const PlainValues plain = plain_values(game, position, known);
      RC_ASSERT((outcomes->outcome(position) == Outcome::win) == plain.wins);
      RC_ASSERT(distances->value(position) == plain.distance);
      if (grundies) RC_ASSERT(grundies->value(position) == plain.grundy);
    }
  });
}

}  // namespace
}  // namespace cairn
