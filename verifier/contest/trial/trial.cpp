#include "verifier/contest/trial/trial.hpp"

#include <algorithm>

#include "verifier/contest/cases/samples.hpp"
#include "verifier/contest/cases/small_cases.hpp"
#include "verifier/contest/trial/shrink.hpp"

namespace cairn {
namespace {

constexpr std::size_t usual_samples = 200'000;
constexpr std::size_t most_sampled_piles = 4'000'000;
constexpr std::size_t samples_per_empty_pile_case = 10;
constexpr std::size_t fewest_empty_pile_cases = 1000;

std::size_t sample_count(const TrialPlan& plan, const Trial& trial) {
  if (plan.samples) return *plan.samples;
  const Bounds tight = plan.bounds.tightened();
  const std::size_t count = std::min(usual_samples, most_sampled_piles / tight.piles);
  // When every case has been tried, samples only try them again after other cases.
  return trial.exhaustive_bounds == tight ? std::min(count, 100 + trial.exhaustive.cases) : count;
}

class Examiner {
 public:
  Examiner(const TrialPlan& plan, const Solution& solution, const Budget& budget, Trial& trial)
      : plan_(plan),
        solution_(solution),
        budget_(budget),
        trial_(trial),
        contestant_(plan.program) {}

  void examine() {
    if (passes_every_stage()) {
      trial_.verdict = Verdict::verified;
    } else if (!run(trial_.failure->input)) {
      trial_.stopped = "the program failed once, but passed when run again on the same input";
    } else {
      trial_.verdict = Verdict::refuted;
      shrink_failure();
    }
  }

 private:
  std::optional<Failure> run(Cases cases) {
    return contestant_.run(cases, plan_.program.timeout_seconds, budget_);
  }

  bool passes_every_stage() {
    if (!passes("small cases", every_case(trial_.exhaustive_bounds, solution_, budget_),
                trial_.exhaustive)) {
      return false;
    }
    Dice dice(plan_.seed);
    const std::size_t count = sample_count(plan_, trial_);
    if (!passes("samples",
                draw_sample(count, plan_.bounds, solution_, dice, budget_).shuffled(dice),
                trial_.sampled)) {
      return false;
    }
    return !plan_.empty_piles ||
           passes("empty piles",
                  draw_with_empty_piles(
                      std::max(count / samples_per_empty_pile_case, fewest_empty_pile_cases),
                      plan_.bounds, solution_, dice, budget_),
                  trial_.empty_piles);
  }

  bool passes(std::string_view name, Cases cases, TrialStage& stage) {
    stage = {.cases = cases.size(), .losses = count_losses(cases)};
    while (stage.passed < stage.cases) {
      budget_.report(name, static_cast<double>(stage.passed) / static_cast<double>(stage.cases));
      // The very first run has a single case: a program that fails on anything needs no shrinking.
      const std::size_t most = trial_.exhaustive.passed == 0 ? 1 : plan_.cases_per_run;
      const Cases batch = cases.subspan(stage.passed, std::min(most, stage.cases - stage.passed));
      trial_.failure = run(batch);
      if (trial_.failure) return false;
      stage.passed += batch.size();
    }
    return true;
  }

  void shrink_failure() {
    // Waiting out the full timeout at every step would take minutes. A run that is cut short counts
    // as a failure only when a timeout is being shrunk, and the result is confirmed in full.
    const double patience =
        std::min(plan_.program.timeout_seconds, 0.2 + 4 * contestant_.slowest_pass_seconds());
    const bool hangs = trial_.failure->kind == FailureKind::timeout;
    const Attempt attempt = [&](Cases cases) -> std::optional<Failure> {
      budget_.report("shrinking", 0);
      auto failure = contestant_.run(cases, patience, budget_);
      if (failure && failure->kind == FailureKind::timeout && !hangs) return std::nullopt;
      return failure;
    };
    const Failure shrunk =
        shrink(*trial_.failure, attempt, plan_.cases_per_run, plan_.bounds, solution_, budget_);
    if (shrunk.input == trial_.failure->input) return;
    if (auto confirmed = run(shrunk.input)) {
      trial_.failure = std::move(confirmed);
    } else {
      trial_.stopped = "a smaller input passed when it was run again";
    }
  }

  const TrialPlan& plan_;
  const Solution& solution_;
  const Budget& budget_;
  Trial& trial_;
  Contestant contestant_;
};

}  // namespace

Trial run_trial(const TrialPlan& plan, const Budget& budget) {
  require_legal_cases(plan.bounds);
  const Stopwatch clock;
  Trial trial{.exhaustive_bounds = exhaustive_part(plan.bounds)};
  std::unique_ptr<Solution> solution;
  const std::string stopped = why_stopped([&] {
    solution = solve(plan.rules, plan.bounds.tightened().domain(), plan.engine, budget);
    Examiner(plan, *solution, budget, trial).examine();
  });
  if (!stopped.empty()) trial.stopped = stopped;
  if (trial.failure) {
    // The failure stands without its explanation, should there be no time left to find the move.
    why_stopped([&] {
      trial.winning_move = solution->winning_move(trial.failure->culprit().piles,
                                                  stopped.empty() ? budget : budget.grace(0.3));
    });
  }
  trial.seconds = clock.seconds();
  return trial;
}

}  // namespace cairn
