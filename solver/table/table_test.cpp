#include "solver/table/table.hpp"

#include <fmt/ranges.h>

#include "solver/game/testing.hpp"
#include "solver/reference/reference.hpp"
#include "solver/table/layers/layers.hpp"
#include "solver/table/rows/rows.hpp"

namespace cairn {
namespace {

using TableMethod = std::unique_ptr<Solution> (*)(const Job&, const Budget&);

const Budget& table_threads(int index) {
  static const std::array budgets = {Budget({.threads = 1}), Budget({.threads = 2}),
                                     Budget({.threads = 7})};
  return budgets[index];
}

// Every way to read a table, and the positions one move outside its bounds.
bool agrees_with_reference(const Job& job, TableMethod method, const Budget& budget) {
  const auto table = method(job, budget);
  const auto reference = solve_by_reference(job, budget);
  bool agrees = table->bounds() == job.bounds &&
                all_losses(*table, job.bounds) == all_losses(*reference, job.bounds) &&
                table->tally(job.bounds, budget) == reference->tally(job.bounds, budget);
  const Position last = all_positions(job.bounds).back();
  if (job.game.is_planted(last)) return agrees;
  job.game.moves(budget)(last.sizes(), Twins::once, [&](const Move& move) {
    const Position after(move.result);
    agrees = agrees && table->outcome(after) ==
                           search_from(job.game, {&after, 1}, job.measure, budget)->outcome(after);
    return true;
  });
  return agrees;
}

TEST(Table, LayersAgreeWithTheReferenceOnRandomRules) {
  check_property(250, [] {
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
      random_int(0, 1) == 0 ? ""
                            : one_of({" if x == max", " if x == min", " if x < max",
                                      " if n % 2 == 1", " if x % 3 != 1", " if total % 3 != 0",
                                      " if max - min != 2 && n > 1", " if 2 * x > total - min"});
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
  check_property(400, [] {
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

}  // namespace
}  // namespace cairn
