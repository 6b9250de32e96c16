#include "solver/solve.hpp"

#include <gmock/gmock.h>
#include <map>
#include <random>
#include <ranges>

#include "solver/budget/errors.hpp"
#include "solver/testing.hpp"

namespace cairn {
namespace {

using ::testing::HasSubstr;

Bounds uncapped(Domain domain) { return {domain.piles, domain.max_total, domain.max_total}; }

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
  RC_ASSERT(all_losses(a, uncapped(a.domain())) == all_losses(b, uncapped(a.domain())));
  RC_ASSERT(a.tally(uncapped(a.domain()), budget) == b.tally(uncapped(a.domain()), budget));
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
    check_property(transfer == Transfer::any ? 300 : 100, [&] {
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
TEST_P(EnginesOnThreads, TheTableAgreesWithTheDiagramAndWithItselfInLargerDomains) {
  const Budget budget({.threads = GetParam()});
  const Budget one_thread({.threads = 1});
  check_property(24, [&] {
    const Domain domain =
        *rc::gen::element(Domain{3, 1500}, Domain{4, 350}, Domain{6, 110}, Domain{14, 56});
    const Transfer transfer =
        random_int(0, 1) == 0 ? Transfer::any : all_transfers[random_int(1, 3)];
    const Rules rules = random_rules(transfer, domain);
    require_same_losses(*solve(rules, domain, Engine::table, budget),
                        *solve(rules, domain, Engine::automatic, one_thread));
  });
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
        std::pair(Engine::reference, Domain{6, 300})}) {
    const Rules rules{.lost_at = {{1, 2, 4}}};
    const auto part =
        solve_within_budget(Game(rules), uncapped(domain), {engine}, budget.portion(0.2));
    EXPECT_THAT(part->stopped(), HasSubstr("time limit"));
    EXPECT_NE(part->domain(), domain);
    EXPECT_EQ(part->tally(uncapped(part->domain()), budget),
              solve(rules, part->domain())->tally(uncapped(part->domain()), budget));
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
