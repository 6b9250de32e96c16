#include "verifier/sweep/cells.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solver/budget/errors.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/sweep/corners.hpp"

namespace cairn {
namespace {

// So many cells are concluded side by side before they are handed over.
constexpr std::size_t cells_in_a_batch = 256;

// Rises with the piles and with the stones, as the work does.
double cost_rank(const Bounds& cell) {
  return std::lgamma(cell.piles + cell.max_total + 1.0) - std::lgamma(cell.piles + 1.0) -
         std::lgamma(cell.max_total + 1.0);
}

class CellRun {
 public:
  CellRun(const Question& question, std::span<const Cell> cells, double cell_seconds,
          const Budget& budget, const TakeCell& take)
      : question_(question),
        game_(question.rules),
        usual_engine_(able_engines(game_, {question.engine, question.measure}).front()),
        cells_(cells.begin(), cells.end()),
        is_done_(cells.size()),
        order_(cells.size()),
        cell_seconds_(cell_seconds),
        budget_(budget),
        take_(take) {
    std::vector<double> ranks;
    for (Cell& cell : cells_) {
      if (!cell.reported) cell.reported = game_.reported(cell.bounds);
      ranks.push_back(cost_rank(cell.bounds));
    }
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t cell) { return ranks[cell]; });
  }

  void answer_by_corners() {
    std::vector<std::size_t> corners;
    why_stopped([&] {
      corners = choose_corners(cells_, [&](const Cell& cell) {
        budget_.check();
        const Cost cost = plan_verify(game_, asking(cell), budget_).cost;
        return why_out_of_reach(cost, for_a_cell()).empty() ? cost.seconds : INFINITY;
      });
    });
    for (const std::size_t corner : corners) {
      if (!is_done_[corner] && why_not_tried(corner).empty()) answer_corner(corner);
    }
  }

  void answer_the_rest() {
    for (const std::size_t cell : order_) {
      if (!is_done_[cell]) answer_alone(cell);
    }
  }

 private:
  Question asking(const Cell& cell) const {
    Question question = question_;
    question.bounds = cell.bounds;
    question.reported = cell.reported;
    return question;
  }

  Budget for_a_cell() const { return budget_.portion(cell_seconds_).quietly(); }

  // A cell that holds one that could not be finished is not tried.
  std::string why_not_tried(std::size_t cell) const {
    if (Budget::interrupted()) throw Inconclusive("interrupted");
    if (budget_.seconds_left() <= 0) return "not tried, since the sweep's time limit was reached";
    for (const auto& [smaller, reason] : too_large_) {
      if (holds(cells_[cell], cells_[smaller]))
        return "not tried, since for a smaller cell " + reason;
    }
    return "";
  }

  void hand_over(std::size_t cell, Verification found, bool shared_solve) {
    // What an interruption cut short is worth keeping only for a counterexample.
    if (Budget::interrupted() && found.verdict == Verdict::inconclusive) {
      throw Inconclusive("interrupted");
    }
    if (!found.counts && !is_untried(found)) too_large_.emplace_back(cell, found.reason);
    found.threads = budget_.threads();
    is_done_[cell] = true;
    take_(cell, {cells_[cell].bounds, std::move(found), shared_solve});
    budget_.report("sweeping", static_cast<double>(++done_) / static_cast<double>(cells_.size()));
  }

  void answer_alone(std::size_t cell) {
    Verification found{.reason = why_not_tried(cell), .engine = usual_engine_};
    if (found.reason.empty()) {
      restart_peak_memory();
      found = verify(asking(cells_[cell]), for_a_cell());
    }
    hand_over(cell, std::move(found), false);
  }

  // Solves the corner, and answers the cells that the solution holds.
  void answer_corner(std::size_t corner) {
    std::vector<std::size_t> held;
    std::ranges::copy_if(order_, std::back_inserter(held), [&](std::size_t cell) {
      return !is_done_[cell] && holds(cells_[corner], cells_[cell]);
    });
    if (held.size() == 1) return answer_alone(corner);

    const Stopwatch clock;
    const Engine engine = plan_verify(game_, asking(cells_[corner]), budget_).engine;
    std::unique_ptr<Solution> solution;
    const std::string reason = why_stopped([&] {
      // Some of the time is left for the cells, in case the solve cannot finish.
      solution = solve_within_budget(
          game_, *cells_[corner].reported, {engine, question_.measure},
          budget_.portion(std::min(cell_seconds_, 0.8 * budget_.seconds_left())));
    });
    if (!solution || !solution->stopped().empty()) {
      too_large_.emplace_back(corner, solution ? solution->stopped() : reason);
    }
    if (!solution) return;
    std::erase_if(held, [&](std::size_t cell) {
      return !solution->bounds().contains(*cells_[cell].reported);
    });

    const double solve_seconds = clock.seconds();
    const auto share = [&](std::size_t cell, Verification found) {
      found.engine = engine;
      found.solve_seconds = solve_seconds;
      hand_over(cell, std::move(found), true);
    };
    answer_together(held, *solution, share);
    for (const std::size_t cell : held) {
      if (is_done_[cell] || !why_not_tried(cell).empty()) continue;
      share(cell, verify(asking(cells_[cell]), *solution, for_a_cell()));
    }
  }

  // Answers those cells that one pass of counting gives. Each still goes through conclude().
  void answer_together(std::span<const std::size_t> held, const Solution& solution,
                       const std::function<void(std::size_t, Verification)>& share) {
    const Stopwatch clock;
    std::vector<Bounds> bounds;
    Bounds hull{0, 0, 0};
    for (const std::size_t cell : held) {
      const Bounds tight = bounds.emplace_back(cells_[cell].bounds).tightened();
      hull = {std::max(hull.piles, tight.piles), std::max(hull.max_size, tight.max_size),
              std::max(hull.max_total, tight.max_total)};
    }
    const Check check{question_.claim, hull, static_cast<std::size_t>(question_.counterexamples),
                      question_.where ? &*question_.where : nullptr};
    std::vector<std::optional<Findings>> findings;
    why_stopped([&] {
      findings =
          check_together(solution, check, bounds,
                         budget_.portion(std::min(cell_seconds_, 0.8 * budget_.seconds_left())));
    });
    const double check_seconds = clock.seconds();

    for (std::size_t first = 0; first < findings.size(); first += cells_in_a_batch) {
      std::vector<Verification> batch(std::min(cells_in_a_batch, findings.size() - first));
      const std::string stopped = why_stopped([&] {
        budget_.parallel_for(batch.size(), [&](std::size_t at) {
          const std::optional<Findings> found = std::move(findings[first + at]);
          budget_.check();
          if (found)
            batch[at] = conclude(asking(cells_[held[first + at]]), solution, *found, for_a_cell());
        });
      });
      const std::uint64_t peak = peak_resident_bytes();
      for (std::size_t at = 0; at < batch.size(); ++at) {
        if (!batch[at].counts) continue;
        batch[at].check_seconds = check_seconds;
        batch[at].peak_memory_bytes = peak;
        share(held[first + at], std::move(batch[at]));
      }
      if (!stopped.empty()) return;
    }
  }

  const Question& question_;
  Game game_;
  Engine usual_engine_;
  std::vector<Cell> cells_;
  std::vector<bool> is_done_;
  std::vector<std::size_t> order_;  // cheapest first
  std::vector<std::pair<std::size_t, std::string>> too_large_;
  std::size_t done_ = 0;
  double cell_seconds_;
  const Budget& budget_;
  const TakeCell& take_;
};

}  // namespace

void answer_cells(const Question& question, std::span<const Cell> cells, CellOptions options,
                  const Budget& budget, const TakeCell& take) {
  CellRun run(question, cells, options.seconds, budget, take);
  if (!options.isolated && cells.size() > 1) run.answer_by_corners();
  run.answer_the_rest();
}

}  // namespace cairn
