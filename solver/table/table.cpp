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

// A way that fits is better than one that does not, and memory has a price too. The estimate for
// layers is often too low by half, so rows get the benefit of that doubt.
bool are_rows_better(const Cost& rows, const Cost& other, const Job& job) {
  const auto price = [](const Cost& cost) { return cost.seconds + 2e-9 * cost.bytes; };
  if ((rows.bytes <= job.most_bytes) != (other.bytes <= job.most_bytes))
    return rows.bytes < other.bytes;
  return price(rows) < (job.game.transfer() ? 1 : 2) * price(other);
}

TableWay cheapest_way(const Job& job) {
  if (job.measure != Measure::outcome)
    return {cost_of_values(job), std::bind_front(solve_values, job)};
  TableWay best = job.game.transfer()
                      ? TableWay{cost_by_faces(job), std::bind_front(solve_by_faces, job)}
                      : TableWay{cost_by_layers(job), std::bind_front(solve_by_layers, job)};
  if (std::optional<RowPlan> plan = plan_rows(job.game, job.bounds)) {
    const Cost cost = cost_by_rows(*plan);
    if (are_rows_better(cost, best.cost, job))
      best = {cost, std::bind_front(solve_by_rows, job, *plan)};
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
