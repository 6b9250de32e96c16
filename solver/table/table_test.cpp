#include "solver/table/table.hpp"

#include <fmt/ranges.h>

#include "solver/game/testing.hpp"
#include "solver/reference/reference.hpp"
#include "solver/table/layers/layers.hpp"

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
    RC_ASSERT(agrees_with_reference({game, bounds}, solve_by_layers, table_threads(random_int(0, 2))));
  });
}

}  // namespace
}  // namespace cairn
