#include "solver/solve.hpp"

#include <gmock/gmock.h>
#include <map>
#include <random>
#include <ranges>

#include "solver/budget/errors.hpp"
#include "solver/game/testing.hpp"

namespace cairn {
namespace {

using ::testing::HasSubstr;

std::vector<Engine> fast_engines(Transfer transfer) {
  if (transfer == Transfer::any) return {Engine::diagram, Engine::table};
  return {Engine::table};
}

Domain random_domain() {
  const int piles = random_int(0, 8);
  const std::array<int, 9> highest = {9, 150, 150, 70, 36, 26, 22, 20, 18};
  return {piles, random_int(0, highest[piles])};
}

void require_same_losses(const Solution& a, const Solution& b) {
  const Budget budget({.threads = 1});
  RC_ASSERT(all_losses(a, a.bounds()) == all_losses(b, a.bounds()));
  RC_ASSERT(a.tally(a.bounds(), budget) == b.tally(a.bounds(), budget));
}

TEST(Engines, TwoEqualPilesLoseAndTwoUnequalPilesWin) {
  for (const Engine engine : {Engine::diagram, Engine::table, Engine::reference}) {
    const auto solution = solve({}, {2, 20}, engine);
    EXPECT_EQ(solution->outcome({7, 7}), Outcome::loss);
    EXPECT_EQ(solution->outcome({7, 8}), Outcome::win);
    EXPECT_THROW(solution->outcome({11, 11}), Inconclusive);
  }
}

class EnginesOnThreads : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, EnginesOnThreads, ::testing::Values(1, 2, 7));

TEST_P(EnginesOnThreads, AllAgreeWithTheReferenceUnderPlantedLosses) {
  const Budget budget({.threads = GetParam()});
  for (const Transfer transfer : all_transfers) {
    check_property(transfer == Transfer::any ? 120 : 40, [&] {
      const Domain domain = random_domain();
      const Rules rules = random_rules(transfer, domain);
      const auto literal = solve(rules, domain, Engine::reference, budget);
      for (const Engine engine : fast_engines(transfer)) {
        require_same_losses(*literal, *solve(rules, domain, engine, budget));
      }
    });
  }
}

// These domains are past the reference's reach, and large enough to be cut into many tasks.
TEST_P(EnginesOnThreads, TheTableAgreesWithTheDiagramInLargerDomains) {
  const Budget budget({.threads = GetParam()});
  check_property(12, [&] {
    const Domain domain =
        *rc::gen::element(Domain{3, 1500}, Domain{4, 350}, Domain{6, 110}, Domain{14, 56});
    const Rules rules = random_rules(Transfer::any, domain);
    require_same_losses(*solve(rules, domain, Engine::table, budget),
                        *solve(rules, domain, Engine::diagram, budget));
  });
}

// The other transfers have no second fast engine, so there each position is held to the definition:
// it loses exactly when no literal move reaches a loss.
TEST_P(EnginesOnThreads, TheTableAgreesWithLiteralMovesInLargerDomains) {
  const Budget budget({.threads = GetParam()});
  check_property(6, [&] {
    const Domain domain =
        *rc::gen::element(Domain{3, 900}, Domain{4, 250}, Domain{6, 90}, Domain{14, 48});
    const Rules rules = random_rules(all_transfers[random_int(1, 3)], domain);
    const auto solution = solve(rules, domain, Engine::table, budget);
    std::mt19937_64 bits(1740);
    std::vector<Position> tried = solution->draw_losses(
        30, solution->bounds(), [&] { return static_cast<double>(bits() >> 11) * 0x1p-53; },
        budget);
    for (int more = 0; more < 30; ++more) {
      tried.emplace_back(random_piles(domain.piles, 1, domain.max_total / domain.piles));
    }
    for (const Position& position : tried) {
      if (position.pile_count() == 0 || rules.lost_at.contains(position)) continue;
      const bool wins = any_move(position.sizes(), rules.transfer, [&](const Move& move) {
        return solution->outcome(Position(move.result)) == Outcome::loss;
      });
      RC_ASSERT(wins == (solution->outcome(position) == Outcome::win));
    }
  });
}

TEST_P(EnginesOnThreads, AllAgreeOnRandomWrittenRulesAndShowLegalMovesToLosses) {
  const Budget budget({.threads = GetParam()});
  check_property(120, [&] {
    const int piles = random_int(1, 5);
    const Bounds bounds = Bounds{piles, random_int(1, 30 / piles), random_int(6, 16)}.tightened();
    const Game game(random_written_rules(bounds.domain()));
    RC_LOG() << game.rules().moves.front() << "; " << game.rules().moves.back() << "; "
             << describe(bounds);
    const auto measure =
        static_cast<Measure>(*rc::gen::element(0, 0, 0, game.rules().misere ? 0 : 1, 2));
    const auto literal = solve(game, bounds, {Engine::reference, measure}, budget);
    for (const Engine engine : able_engines(game, {.measure = measure})) {
      const auto solution = solve(game, bounds, {engine, measure}, budget);
      RC_ASSERT(all_losses(*solution, bounds) == all_losses(*literal, bounds));
      RC_ASSERT(solution->tally(bounds, budget) == literal->tally(bounds, budget));
      for (const Position& position : all_positions(bounds)) {
        RC_ASSERT(solution->value(position) == literal->value(position));
        const std::optional<Move> move = solution->winning_move(position.sizes(), budget);
        RC_ASSERT(move == literal->winning_move(position.sizes(), budget));
        if (!move) continue;
        RC_ASSERT(game.is_legal(position.sizes(), *move, budget));
        RC_ASSERT(literal->outcome(Position(move->result)) == Outcome::loss);
      }
    }
  });
}

TEST(Engines, MalformedRequestsAreBadInput) {
  EXPECT_THROW(solve({}, {-1, 5}), BadInput);
  EXPECT_THROW(solve({}, {2, most_stones + 1}), BadInput);
  EXPECT_THROW(solve(Game({}), {.piles = 5, .max_size = 20}), BadInput);
  EXPECT_THROW(solve({.transfer = Transfer::one, .moves = {"x -> 0"}}, {2, 5}), BadInput);
  EXPECT_THROW(solve({}, {2, 5})->outcome({-1, 2}), BadInput);
  const auto small = solve({}, {2, 5});
  EXPECT_THROW(small->tally(Bounds::box(3, 5), Budget()), Inconclusive);
  EXPECT_THROW(small->for_each_loss({2, 6}, 6, [](Piles) { return true; }), Inconclusive);
  // The judge's engine must never take a written rule for the judge's move.
  EXPECT_THROW(solve({.moves = {"x -> 0"}}, {2, 5}, Engine::diagram), BadInput);
}

TEST(Engines, EveryWinningMoveIsTheLiteralMoveToTheSmallestLoss) {
  const Budget budget;
  check_property(300, [&] {
    const std::vector<int> piles = random_piles(5, 0, 6);
    const Position position(piles);
    const Domain domain{5, position.total_stones()};
    const Rules rules = random_rules(all_transfers[random_int(0, 3)], domain);
    const auto literal = solve(rules, domain, Engine::reference, budget);
    std::set<Position> losses;
    any_move(piles, rules.transfer, [&](const Move& move) {
      if (literal->outcome(Position(move.result)) == Outcome::loss) losses.emplace(move.result);
      return false;
    });
    for (const Engine engine : fast_engines(rules.transfer)) {
      const auto move = solve(rules, domain, engine, budget)->winning_move(piles, budget);
      RC_ASSERT(move.has_value() == (!losses.empty() && !rules.lost_at.contains(position)));
      if (!move) continue;
      RC_ASSERT(is_legal(piles, rules.transfer, *move));
      RC_ASSERT(Position(move->result) == *losses.begin());
    }
  });
}

std::map<Position, int> count_draws(const Solution& solution, const Bounds& bounds,
                                    std::size_t draws) {
  std::mt19937_64 bits(1740);
  const auto fraction = [&] { return static_cast<double>(bits() >> 11) * 0x1p-53; };
  std::map<Position, int> drawn;
  for (const Position& loss : solution.draw_losses(draws, bounds, fraction, Budget()))
    ++drawn[loss];
  return drawn;
}

TEST(Engines, DrawsAreUniformWithinEachPileCount) {
  // There are 9 losses of 2 piles and 45 of 4.
  const Bounds bounds = Bounds::box(4, 9);
  for (const Engine engine : fast_engines(Transfer::any)) {
    const auto drawn = count_draws(*solve({}, bounds.domain(), engine), bounds, 90'000);
    EXPECT_EQ(drawn.size(), 9 + 45);
    for (const auto& [loss, times] : drawn) {
      EXPECT_NEAR(times / (loss.pile_count() == 2 ? 5000.0 : 1000.0), 1, 0.12) << loss;
    }
  }
}

TEST(Engines, DrawsAmongMoreThan2To64LossesAreRandomToTheLastPile) {
  // The 30 sizes of a loss are spread evenly from 1 to 100, so the gaps at both ends are alike.
  const Bounds bounds = Bounds::box(60, 100);
  double gap_below = 0;
  double gap_above = 0;
  for (const auto& [loss, times] : count_draws(*solve({}, bounds.domain()), bounds, 30'000)) {
    if (loss.pile_count() < 56) continue;
    gap_below += loss.sizes().front() - 1;
    gap_above += 100 - loss.largest_pile();
  }
  EXPECT_NEAR(gap_above / gap_below, 1, 0.12);
}

TEST(Engines, LookUpsPartsAndSamplesAgreeWithTheListOfLosses) {
  const Budget budget;
  check_property(150, [&] {
    const Domain domain = random_domain();
    const Rules rules = random_rules(Transfer::any, domain);
    const Bounds bounds{random_int(0, domain.piles), random_int(0, domain.max_total),
                        random_int(0, domain.max_total)};
    const auto part = solve(rules, bounds.domain(), Engine::reference, budget);
    std::vector<Position> losses = all_losses(*part, bounds);
    std::erase(losses, Position());
    for (const Engine engine : fast_engines(Transfer::any)) {
      const auto whole = solve(rules, domain, engine, budget);
      require_same_losses(*part, *whole);
      const std::map<Position, int> drawn =
          count_draws(*whole, bounds, 20 * bounds.piles * losses.size() + 1);
      RC_ASSERT(std::ranges::equal(drawn | std::views::keys, losses));
      RC_ASSERT(count_draws(*whole, bounds, 50) == count_draws(*part, bounds, 50));
      for (const Position& position : all_positions(bounds)) {
        RC_ASSERT(whole->outcome(position) == part->outcome(position));
      }
    }
  });
}

TEST(Engines, AStoppedEngineIsRightAboutThePartThatItSolved) {
  const Budget budget;
  for (const auto& [engine, domain] :
       {std::pair(Engine::diagram, Domain{100, 100'000}), std::pair(Engine::table, Domain{9, 200}),
        std::pair(Engine::reference, Domain{6, 120})}) {
    const Rules rules{.lost_at = {{1, 2, 4}}};
    const auto part =
        solve_within_budget(Game(rules), Bounds::of(domain), {engine}, budget.portion(0.2));
    EXPECT_THAT(part->stopped(), HasSubstr("time limit"));
    EXPECT_NE(part->bounds(), Bounds::of(domain));
    EXPECT_EQ(part->tally(part->bounds(), budget),
              solve(rules, part->domain())->tally(part->bounds(), budget));
  }
}

TEST(Engines, TheDigestTellsApartEqualNumbersOfLosses) {
  const Budget budget;
  const auto tally = [&](const Position& planted) {
    return solve({.lost_at = {planted}}, {3, 12})->tally({3, 12, 12}, budget);
  };
  EXPECT_EQ(tally({1, 2, 9}).losses, tally({1, 3, 8}).losses);
  EXPECT_NE(tally({1, 2, 9}).digest, tally({1, 3, 8}).digest);
}

}  // namespace
}  // namespace cairn
