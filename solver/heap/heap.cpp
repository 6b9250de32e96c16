#include "solver/heap/heap.hpp"

#include <algorithm>

#include "solver/heap/mex.hpp"
#include "solver/heap/xor_solution.hpp"

namespace cairn {

std::string_view unmet_need_of_heap(const Game& game, Measure measure) {
  if (!game.facts().is_sum) return "moves that read and change one pile only";
  if (game.rules().misere) return "normal play, not misere";
  if (!game.rules().lost_at.empty()) return "a game with no planted losses";
  return measure == Measure::distance ? "outcomes or Grundy values, not distances" : "";
}

std::unique_ptr<Solution> solve_by_heap(const Job& job, const Budget& budget) {
  const int max_size = job.bounds.max_size;
  heap::PileValues values = {0};
  int solved = 0;
  std::string stopped = why_stopped([&] {
    budget.reserve(4.0 * max_size);
    values.resize(max_size + 1, heap::unsolved);
    std::vector<heap::RuleOptions> rules = heap::RuleOptions::of(job.game, values, budget);
    heap::PileSearch search(job.game, values, budget);
    heap::Options options;
    heap::Mex mex(values, budget);
    for (int size = 1; size <= max_size; solved = size++) {
      if (size % 1024 == 0) budget.report("solving", 1.0 * size / max_size);
      if (heap::is_solved(values, size)) continue;
      options.clear();
      if (std::ranges::all_of(rules, [&](auto& rule) { return rule.add(size, options); })) {
        values[size] = mex.of(size, options);
      } else {
        search.solve(size);
      }
    }
  });
  Job reached = job;
  reached.bounds = Bounds{job.bounds.piles, solved, job.bounds.max_total}.tightened();
  return std::make_unique<heap::XorSolution>(reached, std::move(values), std::move(stopped));
}

}  // namespace cairn
