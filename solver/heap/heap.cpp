#include "solver/heap/heap.hpp"

#include "solver/heap/xor_solution.hpp"

namespace cairn {

std::string_view unmet_need_of_heap(const Game& game, Measure measure) {
  if (!game.facts().is_sum) return "moves that read and change one pile only";
  if (game.rules().misere) return "normal play, not misere";
  if (!game.rules().lost_at.empty()) return "a game with no planted losses";
  return measure == Measure::distance ? "a measure other than distance" : "";
}

Cost cost_of_heap(const Job& job) {
  const double sizes = job.bounds.max_size;
  return {sizes * sizes * 3e-8, 12 * sizes};
}

std::unique_ptr<Solution> solve_by_heap(const Job& job, const Budget& budget) {
  heap::PileValues values = {0};
  heap::PileSearch search(job.game, values, budget);
  int solved = 0;
  std::string stopped = why_stopped([&] {
    for (; solved < job.bounds.max_size; ++solved) search.solve(solved + 1);
  });
  Job reached = job;
  reached.bounds = Bounds{job.bounds.piles, solved, job.bounds.max_total}.tightened();
  return std::make_unique<heap::XorSolution>(reached, std::move(values), std::move(stopped));
}

}  // namespace cairn
