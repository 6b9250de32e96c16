#include "solver/table/table.hpp"

#include "solver/table/layers/layers.hpp"
#include "solver/table/rows/rows.hpp"
#include "solver/table/transfers/transfers.hpp"
#include "solver/table/values.hpp"

namespace cairn {
namespace {

struct TableWay {
  Cost cost;
  std::function<std::unique_ptr<Solution>(const Budget&)> solve;
};

// Memory is priced too, so that the quickest way is seldom one that does not fit.
TableWay cheapest_way(const Job& job) {
  if (job.measure != Measure::outcome)
    return {cost_of_values(job), std::bind_front(solve_values, job)};
  const auto price = [](const Cost& cost) { return cost.seconds + 2e-9 * cost.bytes; };
  TableWay best = job.game.transfer()
                      ? TableWay{cost_by_faces(job), std::bind_front(solve_by_faces, job)}
                      : TableWay{cost_by_layers(job), std::bind_front(solve_by_layers, job)};
  if (std::optional<RowPlan> plan = plan_rows(job.game, job.bounds)) {
    const Cost cost = cost_by_rows(*plan);
    if (price(cost) < price(best.cost)) best = {cost, std::bind_front(solve_by_rows, job, *plan)};
  }
  return best;
}

}  // namespace

std::string_view unmet_need_of_table(const Game& game, Measure measure) {
  if (measure != Measure::outcome) {
    return can_solve_values(game, measure) ? "" : "a transfer, to measure more than outcomes";
  }
  if (layer_order(game)) return "";
  return "rules under which each move lowers the total, or keeps it and only splits or only merges";
}

Cost cost_of_table(const Job& job) { return cheapest_way(job).cost; }

std::unique_ptr<Solution> solve_by_table(const Job& job, const Budget& budget) {
  return cheapest_way(job).solve(budget);
}

}  // namespace cairn
