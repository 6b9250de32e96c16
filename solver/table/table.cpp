#include "solver/table/table.hpp"

#include "solver/table/layers/layers.hpp"
#include "solver/table/transfers/transfers.hpp"

namespace cairn {

std::string_view unmet_need_of_table(const Game& game, Measure measure) {
  if (measure != Measure::outcome) return "outcomes as the measure";
  if (layer_order(game)) return "";
  return "rules under which each move lowers the total, or keeps it and only splits or only merges";
}

Cost cost_of_table(const Job& job) {
  return job.game.transfer() ? cost_by_faces(job) : cost_by_layers(job);
}

std::unique_ptr<Solution> solve_by_table(const Job& job, const Budget& budget) {
  return job.game.transfer() ? solve_by_faces(job, budget) : solve_by_layers(job, budget);
}

}  // namespace cairn
