#include "verifier/contest/trial/trial.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "verifier/contest/cases/judge_data.hpp"
#include "verifier/contest/cases/samples.hpp"
#include "verifier/contest/cases/small_cases.hpp"
#include "verifier/contest/trial/shrink.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_exhaustive_cases = 100'000;
constexpr std::size_t fewest_cases_per_setting = 12;
constexpr std::size_t usual_samples = 200'000;
constexpr std::size_t usual_bred_samples = 50'000;  // which cost more to make and to read
constexpr std::int64_t wide_sample_piles = 800'000;
constexpr std::int64_t widest_sample_piles = 1'200'000;

// The default effort: so many runs, and for a slow program about so many seconds of them.
constexpr double most_usual_runs = 400;
constexpr double fewest_usual_runs = 30;
constexpr double usual_running_seconds = 5;

// So many samples hold the extremes. They and the wide cases are tried however slow the program.
constexpr std::size_t opening_samples = 100;

class ProgramExaminer {
 public:
  ProgramExaminer(const TrialPlan& plan, const AnswerKey& key, const Budget& budget, Trial& trial)
      : plan_(plan),
        key_(key),
        budget_(budget),
        trial_(trial),
        contestant_(plan.program, budget),
        cases_per_run_(key.format().framing == Framing::single ? 1 : plan.cases_per_run),
        threads_(cases_per_run_ == 1 && !plan.program.uses_named_files() ? budget.threads() : 1) {}

  void examine() {
    const bool passed = passes_small_cases() && passes_samples();
    trial_.slowest = contestant_.slowest();
    if (passed) {
      trial_.verdict = Verdict::verified;
    } else if (!contestant_.run(trial_.failure->input, key_.format())) {
      trial_.stopped = failed_only_once;
    } else {
      trial_.verdict = Verdict::refuted;
      shrink_failure();
    }
  }

 private:
  bool may_ease() const { return plan_.may_ease && !plan_.samples; }

  std::vector<Case> small_cases() {
    const std::size_t most = std::min(most_exhaustive_cases, runs_ / 3 * cases_per_run_);
    const std::size_t settings =
        std::clamp<std::size_t>(most / fewest_cases_per_setting, 1, key_.small_referees().size());
    trial_.exhaustive_settings = settings;
    trial_.exhaustive_bounds = exhaustive_part(key_.bounds(), most / settings);
    return every_case(trial_.exhaustive_bounds, std::span(key_.referees()).first(settings),
                      budget_);
  }

  // The very first run has a single case: a program that fails on anything needs no shrinking, and
  // the run shows how long the program takes to start.
  bool passes_small_cases() {
    std::vector<Case> cases = small_cases();
    if (cases.empty()) return true;
    trial_.exhaustive.counts = count_cases(cases);
    const Case first = cases[0];
    const auto time_first = [&] {
      const Stopwatch clock;
      trial_.failure = contestant_.run({&first, 1}, key_.format());
      if (trial_.failure && !trial_.failure->blamed) trial_.exhaustive.passed.reset();
      return usual_running_seconds * threads_ / clock.seconds();
    };
    double runs = time_first();
    // A first start may be slow for reasons that do not last.
    if (!trial_.failure && may_ease() && runs < most_usual_runs) runs = time_first();
    if (trial_.failure) return false;
    if (may_ease() && runs < most_usual_runs) {
      runs_ = static_cast<std::size_t>(std::max(runs, fewest_usual_runs));
      const std::size_t usual = std::exchange(cases, small_cases()).size();
      trial_.was_eased = cases.size() < usual;
    }
    trial_.exhaustive.counts = count_cases(cases);
    const std::size_t done = !cases.empty() && cases[0] == first ? 1 : 0;
    trial_.exhaustive.passed = done;
    return passes("small cases", Cases(cases).subspan(done), trial_.exhaustive);
  }

  std::size_t sample_count() const {
    if (plan_.samples) return *plan_.samples;
    const bool are_drawn = key_.referees()[0].solution() != nullptr;
    const std::size_t count =
        std::min(are_drawn ? usual_samples : usual_bred_samples, runs_ * 2 / 3 * cases_per_run_);
    // When every case has been tried, samples only try them again after other cases.
    const bool were_all_tried = trial_.exhaustive_bounds == key_.bounds() &&
                                trial_.exhaustive_settings == key_.referees().size();
    if (!were_all_tried) return count;
    return cases_per_run_ == 1 ? 0 : std::min(count, 100 + trial_.exhaustive.counts.cases);
  }

  bool passes_samples() {
    const std::size_t count = sample_count();
    Dice dice(plan_.seed);
    Sampler sampler(key_, dice, cases_per_run_ == 1 ? Repeats::avoided : Repeats::allowed, budget_);
    const std::size_t widest =
        std::clamp<std::int64_t>(widest_sample_piles / key_.bounds().piles, 6, 200);
    std::vector<Case> wide = sampler.wide(count / 8, wide_sample_piles);
    std::ranges::move(sampler.widest(std::min(widest, (count + 3) / 6)), std::back_inserter(wide));
    const std::size_t opening = std::max(cases_per_run_, std::min(opening_samples, count / 2));
    const std::vector<Case> narrow = sampler.narrow(count - wide.size()).shuffled(dice, opening);
    trial_.fault = sampler.fault();
    if (trial_.exhaustive.counts.cases + narrow.size() + wide.size() == 0) {
      refuse_problem_without_cases(key_.problem());
    }

    TrialStage& stage = trial_.sampled;
    stage.counts = count_cases(narrow);
    stage.counts.add(wide);
    const Cases first = Cases(narrow).first(std::min(opening, narrow.size()));
    if (!passes("samples", first, stage) || !passes("wide cases", wide, stage) ||
        !passes("samples", Cases(narrow).subspan(first.size()), stage, may_ease())) {
      return false;
    }
    if (!stage.is_passed()) {
      trial_.was_eased = true;
      stage.counts = count_cases(Cases(narrow).first(stage.passed.value() - wide.size()));
      stage.counts.add(wide);
    }
    if (!key_.problem().empty_piles) return true;
    const std::vector<Case> empty = sampler.with_empty_piles(
        std::max(stage.counts.cases / 10, std::min<std::size_t>(1000, runs_ / 8 * cases_per_run_)));
    trial_.empty_piles.counts = count_cases(empty);
    return passes("empty piles", empty, trial_.empty_piles);
  }

  std::vector<Cases> split_into_runs(Cases cases) const {
    std::vector<Cases> runs;
    std::int64_t room = 0;
    for (const Case& one : cases) {
      if (std::ssize(one.piles) > room || runs.back().size() == cases_per_run_) {
        runs.emplace_back(&one, 0);
        room = most_piles_per_input(key_.problem().bounds);
      }
      runs.back() = {runs.back().data(), runs.back().size() + 1};
      room -= std::ssize(one.piles);
    }
    return runs;
  }

  // Runs are handed out in order and each is finished, so the failure kept is the first, however
  // many threads there are. With `may_stop`, none starts once the usual time is spent.
  bool passes(std::string_view name, Cases cases, TrialStage& stage, bool may_stop = false) {
    const std::vector<Cases> runs = split_into_runs(cases);
    std::vector<std::optional<Failure>> failures(runs.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> has_failed = false;
    const Stopwatch clock;
    const std::optional<std::size_t> passed_before = std::exchange(stage.passed, std::nullopt);
    trial_.was_parallel = threads_ > 1;
    budget_.parallel_for(threads_, [&](std::size_t thread) {
      while (!has_failed &&
             (!may_stop || running_seconds_ + clock.seconds() <= usual_running_seconds)) {
        const std::size_t run = next++;
        if (run >= runs.size()) return;
        if (thread == 0) {
          budget_.report(name, static_cast<double>(run) / static_cast<double>(runs.size()));
        }
        failures[run] = contestant_.run(runs[run], key_.format());
        if (failures[run]) has_failed = true;
      }
    });
    running_seconds_ += clock.seconds();
    std::size_t passed = passed_before.value();
    for (std::size_t run = 0; run < std::min<std::size_t>(next, runs.size()); ++run) {
      if (failures[run]) {
        if (failures[run]->culprit() != nullptr) {
          stage.passed = passed + failures[run]->blamed.value_or(0);
        }
        trial_.failure = std::move(failures[run]);
        return false;
      }
      passed += runs[run].size();
    }
    stage.passed = passed;
    return true;
  }

  void shrink_failure() {
    // Waiting out the full timeout at every step would take minutes. A run that is cut short counts
    // as a failure only when a timeout is being shrunk, and the result is confirmed in full.
    const bool hangs = trial_.failure->kind == FailureKind::timeout;
    const double usual =
        std::max(contestant_.slowest().seconds, hangs ? 0 : trial_.failure->seconds);
    const double patience = (hangs ? 0.2 : 1) + 4 * usual;
    if (!trial_.exhaustive.is_passed()) {
      trial_.diagnosis = diagnose(contestant_, key_, patience, budget_);
    }
    const Attempt attempt = [&](Cases cases) -> std::optional<Failure> {
      budget_.report("shrinking", 0);
      auto failure = contestant_.run(cases, key_.format(), patience);
      if (failure && failure->kind == FailureKind::timeout && !hangs) return std::nullopt;
      return failure;
    };
    Failure shrunk = *trial_.failure;
    trial_.stopped = shrink(shrunk, attempt, {cases_per_run_}, key_, budget_);
    if (shrunk.input == trial_.failure->input) return;
    // Should the budget not allow another run, a failure that was seen in full still stands.
    const Failure original = *trial_.failure;
    if (!hangs) trial_.failure = shrunk;
    trial_.failure = contestant_.run(shrunk.input, key_.format());
    if (trial_.failure) return;
    trial_.failure = original;
    trial_.stopped = "a smaller input passed when it was run again";
  }

  const TrialPlan& plan_;
  const AnswerKey& key_;
  const Budget& budget_;
  Trial& trial_;
  Contestant contestant_;
  std::size_t cases_per_run_;
  int threads_;
  std::size_t runs_ = static_cast<std::size_t>(most_usual_runs);
  double running_seconds_ = 0;
};

// The failure stands without its explanation, should search not reach it in a moment.
void explain_culprit(Trial& trial, const Case& culprit, Engine engine, const Budget& budget) {
  if (culprit.by_claim || std::ssize(culprit.piles) > most_piles ||
      stones_in(culprit.piles) > most_stones) {
    return;
  }
  const auto explain = [&] {
    const std::vector<int> piles(culprit.piles.begin(), culprit.piles.end());
    const Game& game = culprit.referee->game();
    const Position position(piles);
    const Solution* solution = culprit.referee->solution();
    const auto own =
        solution != nullptr ? nullptr : solve_positions(game, {&position, 1}, {engine}, budget);
    trial.winning_move = (own ? *own : *solution).winning_move(piles, budget);
    trial.explanation = game.explain(piles, trial.winning_move, budget);
  };
  try {
    why_stopped(explain);
  } catch (const BadInput& /*error*/) {
    // Play from the case passes the limits on positions, which the heap engine did not mind.
    trial.winning_move.reset();
  }
}

}  // namespace

Trial run_trial(const TrialPlan& plan, const AnswerKey& key, const Budget& budget) {
  Trial trial;
  const std::string stopped =
      why_stopped([&] { ProgramExaminer(plan, key, budget, trial).examine(); });
  if (!stopped.empty()) trial.stopped = stopped;
  if (const Case* culprit = trial.failure ? trial.failure->culprit() : nullptr) {
    explain_culprit(trial, *culprit, key.problem().engine,
                    stopped.empty() ? budget.portion(2) : budget.grace(0.3));
  }
  return trial;
}

}  // namespace cairn
