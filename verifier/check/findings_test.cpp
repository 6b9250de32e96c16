#include "solver/diagram/diagram.hpp"
#include "solver/solution/loss_list.hpp"
#include "solver/solve.hpp"
#include "verifier/check/testing.hpp"
#include "verifier/check/ways.hpp"

namespace cairn {
namespace {

Findings check_plainly(const Solution& solution, const PlainClaim& claim, const Bounds& bounds,
                       std::size_t wanted) {
  Findings findings;
  for (const Position& position : all_positions(bounds)) {
    const bool lost = solution.outcome(position) == Outcome::loss;
    try {
      if (lost != (claim.value(position.sizes(), 0) != 0) && ++findings.wrong <= wanted) {
        findings.smallest_wrong.push_back(position);
      }
    } catch (const PlainClaim::NoValue&) {
      return {0, 0, 0, {}, position};
    }
    findings.positions += 1;
    findings.losing += lost ? 1 : 0;
  }
  return findings;
}

void require_same_findings(const Findings& found, const Findings& expected) {
  RC_ASSERT(found.fault == expected.fault);
  if (expected.fault) return;
  RC_ASSERT(found.smallest_wrong == expected.smallest_wrong);
  RC_ASSERT(found == expected);
}

// Half the claims are nearly right, so that their few counterexamples lie deep.
PlainClaim random_guess() {
  PlainClaim noise = random_claim(3);
  if (random_int(0, 1) == 0) return noise;
  const long rare = random_int(5, 30);
  return {"paired != (" + noise.text + " == " + std::to_string(rare) + ")",
          [=](Piles piles, int index) {
            bool paired = piles.size() % 2 == 0;
            for (std::size_t at = 0; paired && at < piles.size(); at += 2) {
              paired = piles[at] == piles[at + 1];
            }
            return paired != (noise.value(piles, index) == rare);
          }};
}

TEST(Checks, BothWaysAgreeWithPlainEvaluationOnRandomClaims) {
  const std::array<Budget, 2> budgets = {Budget({.threads = 1}), Budget({.threads = 3})};
  check_property(600, [&] {
    const int piles = random_int(0, 7);
    const int size = random_int(0, piles <= 2 ? 90 : 40 / piles + 1);
    const Bounds bounds{piles, size, random_int(0, 1) == 0 ? piles * size : random_int(0, 50)};
    const Budget& budget = budgets[random_int(0, 1)];
    const Rules rules =
        random_int(0, 1) == 0 ? Rules() : random_rules(Transfer::any, bounds.domain());
    const PlainClaim plain = random_guess();
    const Claim claim = parse_claim(plain.text);
    const std::size_t wanted = *rc::gen::element(0, 1, 10, 5000);
    RC_LOG() << plain.text << ", " << describe(bounds);

    const auto diagram = solve(rules, bounds.domain(), Engine::diagram, budget);
    const auto table = solve(rules, bounds.domain(), Engine::table, budget);
    const Findings expected = check_plainly(*table, plain, bounds, wanted);
    require_same_findings(check_by_walking(*table, claim, bounds, wanted, budget), expected);
    require_same_findings(*check_by_counting(*diagram, claim, bounds, wanted, budget), expected);
  });
}

// Large enough for both to use their threads, and for the walk to run out of room for its stages.
TEST(Checks, BothWaysAgreeInLargerBounds) {
  const Budget budget({.threads = 3});
  const Bounds bounds{7, 22, 120};
  const auto diagram = solve({.lost_at = {{3, 8, 20}}}, bounds.domain(), Engine::diagram, budget);
  for (const char* text : {"xor(x) == 0", "paired != (sum(x * x * x) / 10 == 900)"}) {
    const Claim claim = parse_claim(text);
    const Findings counted = *check_by_counting(*diagram, claim, bounds, 25, budget);
    EXPECT_EQ(counted.positions, count_positions(bounds, budget));
    EXPECT_EQ(counted.smallest_wrong.size(), 25);
    EXPECT_EQ(counted, check_by_walking(*diagram, claim, bounds, 25, budget)) << text;
  }
}

LossList list_of(const std::set<Position>& losses, Domain domain, const Budget& budget) {
  LossList::Columns columns = LossList::empty_columns(domain, budget);
  for (const Position& loss : losses) {
    columns[loss.pile_count()][loss.total_stones()].add(loss.sizes(), {});
  }
  return {{Game({}), Bounds::of(domain)}, std::move(columns)};
}

LossDiagram diagram_of(const std::set<Position>& losses, Domain domain, const Budget& budget) {
  NodeStore store(budget);
  const int columns = domain.piles + 1;
  std::vector<NodeId> layers(static_cast<std::size_t>(columns) * (domain.max_total + 1));
  for (const Position& loss : losses) {
    NodeId& layer = layers[loss.total_stones() * columns + loss.pile_count()];
    layer = store.unite(layer, store.singleton(loss));
  }
  return {{Game({}), Bounds::of(domain)}, std::move(store), std::move(layers), columns};
}

TEST(Checks, EachWayReportsExactlyTheOutcomeThatWasFlipped) {
  const Budget budget;
  const Bounds bounds = Bounds::box(4, 6);
  const Claim paired = parse_claim("paired");
  const std::vector<Position> truth =
      all_losses(*solve({}, bounds.domain(), Engine::table, budget), bounds);
  for (const Position& flipped : all_positions(bounds)) {
    std::set<Position> losses(truth.begin(), truth.end());
    if (losses.erase(flipped) == 0) losses.insert(flipped);
    const Findings expected{210, losses.size(), 1, {flipped}};
    EXPECT_EQ(
        check_by_walking(list_of(losses, bounds.domain(), budget), paired, bounds, 10, budget),
        expected);
    EXPECT_EQ(
        check_by_counting(diagram_of(losses, bounds.domain(), budget), paired, bounds, 10, budget),
        expected);
  }
}

}  // namespace
}  // namespace cairn
