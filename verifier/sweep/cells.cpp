#include "verifier/sweep/cells.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solver/budget/errors.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/stored/result.hpp"

namespace cairn {
namespace {

// Rises with the piles and with the stones, as the work does.
double cost_rank(const Bounds& cell) {
  return std::lgamma(cell.piles + cell.max_total + 1.0) - std::lgamma(cell.piles + 1.0) -
         std::lgamma(cell.max_total + 1.0);
}

// As much of the cells' joint domain as fits, leaving half the time for solving cells alone.
std::unique_ptr<Solution> solve_for_all(const Question& question, const std::vector<Bounds>& cells,
                                        double seconds, const Budget& budget) {
  Domain joint;
  for (const Bounds& cell : cells) {
    joint = {std::max(joint.piles, cell.piles), std::max(joint.max_total, cell.max_total)};
  }
  std::unique_ptr<Solution> solution;
  why_stopped([&] {
    solution = solve_within_budget(Game(question.rules), Bounds::of(joint), {question.engine},
                                   budget.portion(std::min(seconds, budget.seconds_left() / 2)));
  });
  return solution;
}

}  // namespace

void answer_cells(Question question, const std::vector<Bounds>& cells, CellOptions options,
                  const Budget& budget, const std::function<void(std::size_t, Json)>& take) {
  const Stopwatch clock;
  std::unique_ptr<Solution> shared;
  if (!options.isolated && cells.size() > 1) {
    shared = solve_for_all(question, cells, options.seconds, budget);
  }
  const double shared_seconds = clock.seconds();
  const auto is_shared = [&](const Bounds& cell) {
    return shared && shared->domain().contains(cell.domain());
  };

  std::vector<std::size_t> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    return std::pair(!is_shared(cells[index]), cost_rank(cells[index]));
  });

  // A cell with more piles and stones than one that could not be solved is not tried.
  std::vector<std::pair<Domain, std::string>> too_large;
  const auto answer = [&](const Budget& for_cell) {
    const Domain domain = question.bounds.domain();
    if (is_shared(question.bounds)) {
      Verification result = verify(question, *shared, for_cell);
      result.solve_seconds = shared_seconds;
      return result;
    }
    shared.reset();
    for (const auto& [smaller, reason] : too_large) {
      if (domain.contains(smaller)) return Verification{.reason = reason};
    }
    restart_peak_memory();
    Verification result = verify(question, for_cell);
    if (!result.counts && !(result.solved && result.solved->contains(question.bounds))) {
      too_large.emplace_back(domain, "not tried, since for a smaller cell " + result.reason);
    }
    return result;
  };

  for (std::size_t finished = 0; finished < order.size(); ++finished) {
    question.bounds = cells[order[finished]];
    Verification result{.reason = "not tried, since the sweep's time limit was reached"};
    if (budget.seconds_left() > 0) result = answer(budget.portion(options.seconds).quietly());
    if (Budget::interrupted()) throw Inconclusive("interrupted");
    result.threads = budget.threads();
    Json stored = to_json(question, result);
    stored["shared_solve"] = is_shared(question.bounds);
    take(order[finished], std::move(stored));
    budget.report("sweeping", (finished + 1.0) / static_cast<double>(order.size()));
  }
}

}  // namespace cairn
