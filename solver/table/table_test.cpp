#include "solver/table/table.hpp"

#include <fmt/ranges.h>

#include "solver/game/testing.hpp"
#include "solver/reference/reference.hpp"
#include "solver/table/layers/layers.hpp"
#include "solver/table/rows/rows.hpp"
#include "solver/table/transfers/transfers.hpp"

namespace cairn {
namespace {

using TableMethod = std::unique_ptr<Solution> (*)(const Job&, const Budget&);

Budget table_threads(int index) { return Budget({.threads = std::array{1, 2, 7}[index]}); }

// As the checks read them: up to three piles at once, after piles of one stone.
bool blocks_match_outcomes(const Solution& table, const Bounds& bounds) {
  const int piles = std::min(bounds.piles, 3);
  const int most = piles == 0 ? 0 : std::min(bounds.max_size, bounds.max_total / bounds.piles);
  if (most == 0) return true;
  const std::vector<int> prefix(bounds.piles - piles, 1);
  std::vector<std::vector<int>> endings;
  for (const Position& ending : all_positions(Bounds::box(piles, most))) {
    if (ending.pile_count() == piles)
      endings.emplace_back(ending.sizes().begin(), ending.sizes().end());
  }
  std::ranges::sort(endings);
  std::vector<std::uint64_t> expected(endings.size() / 64 + 2);
  std::vector<std::uint64_t> read = expected;
  for (std::size_t at = 0; at < endings.size(); ++at) {
    endings[at].insert(endings[at].end(), prefix.begin(), prefix.end());
    if (table.outcome(Position(endings[at])) == Outcome::loss) expected[at / 64] |= 1ULL << at % 64;
  }
  return table.read_losses(prefix, piles, 1, most, read) && read == expected;
}

// Every way to read a table, and the positions one move outside its bounds.
bool agrees_with_reference(const Job& job, TableMethod method, const Budget& budget) {
  const auto table = method(job, budget);
  const auto reference = solve_by_reference(job, budget);
  const Bounds part{job.bounds.piles, job.bounds.max_size / 2, job.bounds.max_total * 2 / 3};
  const Position last = all_positions(job.bounds).back();
  const auto differs = [&](const Move& move) {
    const Position after(move.result);
    return !job.bounds.contains(after) && table->outcome(after) != reference->outcome(after);
  };
  return table->bounds() == job.bounds &&
         all_losses(*table, job.bounds) == all_losses(*reference, job.bounds) &&
         table->tally(job.bounds, budget) == reference->tally(job.bounds, budget) &&
         table->tally(part, budget) == reference->tally(part, budget) &&
         blocks_match_outcomes(*table, job.bounds) &&
         (job.game.is_planted(last) || !job.game.moves(budget)(last.sizes(), Twins::once, differs));
}

TEST(Table, LayersAgreeWithTheReferenceOnRandomRules) {
  check_property(400, [] {
    const Bounds bounds = Bounds{random_int(0, 5), random_int(0, 9), random_int(0, 16)}.tightened();
    const Game game(random_written_rules(bounds.domain()));
    RC_PRE(layer_order(game).has_value());
    RC_LOG() << fmt::format("{} {}", game.rules().moves, describe(bounds));
    RC_ASSERT(
        agrees_with_reference({game, bounds}, solve_by_layers, table_threads(random_int(0, 2))));
  });
}

std::unique_ptr<Solution> solve_rows_of(const Job& job, const Budget& budget) {
  return solve_by_rows(job, plan_rows(job.game, job.bounds).value(), budget);
}

// A rule that slides. `scale` stretches its amounts, so that they cross the words of a row.
std::string random_sliding_rule(int scale) {
  const auto amounts = [&](const std::string& x) {
    const int a = random_int(1, 2 * scale);
    return one_of({"1.." + x, fmt::format("{}..{}", a, x), fmt::format("{}..{}", a, a + 2),
                   fmt::format("{{1, {}, {}}}", a, random_int(2, 5 * scale)),
                   fmt::format("1..min({}, 2)", x)});
  };
  const std::string d = " for d in " + amounts("x");
  const std::string guard =
      random_int(0, 1) == 0
          ? ""
          : one_of({" if x == max", " if x == min", " if x < max", " if n % 2 == 1",
                    " if x % 3 != 1", " if total % 3 != 0", " if max - min != 2 && n > 1",
                    " if 2 * x > total - min", " if total > 45 && x != min"});
  const int k = random_int(2, 2 * scale);
  return one_of(
      {"x -> x - d" + d + guard, "x -> x - d" + d + guard,
       fmt::format("x -> x - {0} * d for d in 1..x / {0}", k) + guard,
       "x -> x - d for d in " + random_amounts("x") + guard,
       "x -> x / d for d in 2..3 if x % 5 != d && n != 2 && x != 7",
       "x -> x - 2 * d + 1 for d in 1..x" + guard, "x -> x - d * d for d in 1..3" + guard,
       "x -> x - d for d in 1..x if popcount(d) == 2", "x, y -> x - d, y - d" + d + guard,
       "x, y -> y - 1, x - d" + d + guard, fmt::format("x, y -> x - d, y - {} * d", k) + d + guard,
       "x, y -> x - d, y - e" + d + ", e in " + amounts("y") + guard,
       "x, y -> x - d, y - e" + d + ", e in 0..y",
       "x, y -> x - d - e, y - e" + d + ", e in 0..y if n != 3",
       "x, y -> x - 1, y - 2 if x > y || y == max", "x, y, z -> x - d, y - d, z - d" + d + guard,
       "x, y, z -> x - d, y - e, z - d" + d + ", e in 1..y" + guard,
       "x, y, z -> x - d, y - 2, z - 1" + d + guard});
}

Game random_sliding_game(const Bounds& bounds) {
  Rules rules = random_rules(Transfer::any, bounds.domain());
  for (int count = random_int(1, 3); count > 0; --count) {
    rules.moves.push_back(random_sliding_rule(1 + bounds.max_size / 8));
  }
  return Game(rules);
}

TEST(Table, RowsAgreeWithTheReferenceOnRandomSlides) {
  check_property(300, [] {
    const int piles = random_int(1, 6);
    const int max_size = random_int(1, std::array{300, 30, 12, 8, 6, 5}[piles - 1]);
    const Bounds bounds = Bounds{piles, max_size, random_int(1, 2 * piles * max_size)}.tightened();
    const Game game = random_sliding_game(bounds);
    RC_LOG() << fmt::format("{} {}", game.rules().moves, describe(bounds));
    RC_ASSERT(plan_rows(game, bounds).has_value());
    RC_ASSERT(
        agrees_with_reference({game, bounds}, solve_rows_of, table_threads(random_int(0, 2))));
  });
}

// At these sizes a row has up to five words, and the threads share both layers and waves.
TEST(Table, RowsAndLayersAgreeBeyondTheReferencesReach) {
  check_property(16, [] {
    const std::array boxes = {Bounds::box(2, 130), Bounds::box(2, 260), Bounds::box(3, 66),
                              Bounds::box(4, 30),  Bounds::box(6, 14),  Bounds::box(14, 5)};
    const Bounds bounds = boxes[random_int(0, 5)];
    const Game game = random_sliding_game(bounds);
    const Job job{game, bounds};
    RC_PRE(cost_by_layers(job).seconds < 0.08);
    RC_LOG() << fmt::format("{} {}", game.rules().moves, describe(bounds));
    const Budget budget = table_threads(random_int(1, 2));
    RC_ASSERT(solve_rows_of(job, budget)->tally(bounds, budget) ==
              solve_by_layers(job, budget)->tally(bounds, budget));
  });
}

TEST(Table, TakesASlowerMethodWhereTheQuickestDoesNotFit) {
  const Game game({.moves = {"x -> x - d for d in 1..x", "x, y -> x - d, y - d for d in 1..x"}});
  Job job{game, Bounds::box(7, 32)};
  const Cost quickest = cost_of_table(job);
  job.most_bytes = quickest.bytes / 2;
  EXPECT_LE(cost_of_table(job).bytes, job.most_bytes);
  EXPECT_GT(cost_of_table(job).seconds, quickest.seconds);
}

TEST(Table, TheTransfersWrittenAsRulesHaveTheSameLosses) {
  check_property(30, [] {
    const Domain domain{random_int(2, 6), random_int(10, 26)};
    const Game transfer(random_rules(all_transfers[random_int(0, 3)], domain));
    Rules rules = transfer.rules();
    rules.transfer = Transfer::any;
    for (const Rule& rule : transfer.written()) rules.moves.push_back(rule.text);
    const Bounds bounds = Bounds::of(domain);
    const Budget budget = table_threads(random_int(0, 2));
    RC_ASSERT(all_losses(*solve_by_table({Game(rules), bounds}, budget), bounds) ==
              all_losses(*solve_by_faces({transfer, bounds}, budget), bounds));
  });
}

TEST(Table, LevelMovesAreOrderedOnlyIfAllSplitOrAllMerge) {
  const auto order_of = [](std::vector<std::string> moves) {
    return layer_order(Game({.moves = std::move(moves)}));
  };
  const std::string split = "x -> a, x - a for a in 1..x - 1";
  const std::string merge = "x, y -> x + y";
  EXPECT_EQ(order_of({split, "x -> x - 1"}), LayerOrder::most_piles_first);
  EXPECT_EQ(order_of({merge, "x -> x - 1"}), LayerOrder::fewest_piles_first);
  EXPECT_EQ(order_of({split, merge}), std::nullopt);
  EXPECT_EQ(order_of({"x, y -> x - 1, y + 1"}), std::nullopt);
  EXPECT_EQ(order_of({"x -> x - d for d in 0..x"}), std::nullopt);
  EXPECT_EQ(order_of({"x -> a, x - a for a in 0..x - 1"}), std::nullopt);
  EXPECT_EQ(order_of({"x -> x + 1"}), std::nullopt);
}

TEST(Table, AFaultCountsJustWherePlayReachesIt) {
  const Budget budget = table_threads(1);
  // Nim alone decides (7), so only trying every move finds the fault.
  const Game faults({.moves = {"x -> x - d for d in 1..x", "x -> x - 1 if 9 / (x - 7) > 0"}});
  EXPECT_THROW(solve_by_table({faults, Bounds::box(3, 7)}, budget), BadInput);
  EXPECT_TRUE(agrees_with_reference({faults, Bounds::box(3, 6)}, solve_by_table, budget));

  // From two piles of four, play reaches a pile of seven, but not the eight that the table holds.
  const auto merging = [](int fault) {
    return Game({.moves = {"x, y -> x + y - 1", fmt::format("x -> x - 1 if 9 / (x - {})", fault)}});
  };
  EXPECT_THROW(solve_by_table({merging(7), Bounds::box(2, 4)}, budget), BadInput);
  EXPECT_TRUE(agrees_with_reference({merging(8), Bounds::box(2, 4)}, solve_by_table, budget));
  EXPECT_THROW(solve_by_table({merging(8), Bounds::box(2, 4)}, budget)->outcome({8}), Inconclusive);
}

TEST(Table, ARunThatIsStoppedIsRightAsFarAsItSays) {
  const Game game({.misere = true, .moves = {"x -> x - d for d in {1, 3, 4}"}});
  const Job job{game, Bounds::box(4, 60)};
  const auto whole = solve_rows_of(job, table_threads(0));
  for (const TableMethod method : {solve_rows_of, solve_by_layers}) {
    const Budget stopping({.threads = 1}, [](std::string_view /*stage*/, double fraction) {
      if (fraction > 0.3) throw Inconclusive("enough");
    });
    const auto part = method(job, stopping);
    EXPECT_EQ(part->stopped(), "enough");
    EXPECT_GT(part->bounds().max_total, 10);
    EXPECT_LT(part->bounds().max_total, job.bounds.max_total);
    EXPECT_EQ(part->tally(part->bounds(), stopping), whole->tally(part->bounds(), stopping));
  }
}

}  // namespace
}  // namespace cairn
