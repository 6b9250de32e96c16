#include "verifier/proof/published/prover.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <mutex>

namespace cairn::proof {
namespace {

constexpr Domain small_domain{6, 16};
constexpr double bytes_per_worker = 256 << 20;

struct Task {
  std::size_t step = 0;
  int count = 0;
  Decision decision = {};
};

// Could a position with this many piles come before the counterexample?
bool could_beat(int count, const std::optional<Counterexample>& known) {
  return !known || Position(Row<int>(count, 1)) < known->position;
}

std::optional<Counterexample> smallest_found(const std::vector<Task>& tasks, std::size_t step) {
  std::optional<Counterexample> smallest;
  for (const Task& task : tasks) {
    const std::optional<Counterexample>& found = task.decision.counterexample;
    if (task.step != step || !found) continue;
    if (!smallest || found->position < smallest->position) smallest = found;
  }
  return smallest;
}

// By ascending pile count.
std::vector<Task> list_tasks(const std::vector<Step>& steps, int piles) {
  std::vector<Task> tasks;
  for (int count = 0; count <= piles; ++count) {
    for (std::size_t step = 0; step < steps.size(); ++step) {
      if (steps[step].covers(count)) tasks.push_back({step, count});
    }
  }
  return tasks;
}

double seconds_for(int count, const ProofSettings& settings) {
  return settings.solver_seconds.value_or(std::max(10, count * count / 10));
}

// The workers take the tasks in order, and take no more once one has stopped.
void decide_tasks(std::vector<Task>& tasks, const std::vector<Step>& steps,
                  const ProofSettings& settings, const Budget& budget) {
  SmtSolver greeted{settings.solver, seconds_for(0, settings), budget};
  greeted.greet();
  greeted.sharers = static_cast<int>(
      std::clamp<double>(budget.spare_bytes() / bytes_per_worker, 1, budget.threads()));
  std::mutex mutex;
  std::size_t next = 0;
  bool stopped = false;
  budget.parallel_for(greeted.sharers, [&](std::size_t /*worker*/) {
    SmtSolver solver = greeted;
    for (std::unique_lock lock(mutex); !stopped && next < tasks.size();) {
      // An obligation's cost grows roughly as the cube of its pile count.
      budget.report("proving", std::pow(static_cast<double>(next) / tasks.size(), 4));
      Task& task = tasks[next++];
      const Question question{steps[task.step], task.count,
                              could_beat(task.count, smallest_found(tasks, task.step))};
      lock.unlock();
      solver.timeout_seconds = seconds_for(task.count, settings);
      Decision decision = decide(question, solver, settings.keep);
      lock.lock();
      stopped = stopped || !decision.stopped.empty();
      task.decision = std::move(decision);
    }
  });
}

std::string first_stop(const std::vector<Task>& tasks, const std::vector<Step>& steps) {
  for (const Task& task : tasks) {
    if (task.decision.stopped.empty()) continue;
    return fmt::format("{} (at {}, pile count {})", task.decision.stopped, steps[task.step].name,
                       task.count);
  }
  return "";
}

StepResult gather(const std::vector<Task>& tasks, std::size_t index, const Step& step, int piles) {
  StepResult result{
      .step = step, .proved_piles = piles, .counterexample = smallest_found(tasks, index)};
  result.is_smallest = result.counterexample.has_value();
  for (const Task& task : tasks) {
    if (task.step != index) continue;
    ++result.obligations;
    const Decision& decision = task.decision;
    if (decision.status == Status::proved) continue;
    result.proved_piles = std::min(result.proved_piles, task.count - 1);
    const bool unfinished = decision.status == Status::undecided || !decision.stopped.empty();
    if (unfinished && could_beat(task.count, result.counterexample)) result.is_smallest = false;
  }
  return result;
}

// Does the literal game fail a step at a position that the solver passed?
bool contradicts(const std::optional<Position>& fault, const StepResult& result) {
  if (!fault) return false;
  return fault->pile_count() <= result.proved_piles ||
         (result.is_smallest && *fault < result.counterexample->position);
}

// A solver that is caught out once is believed in nothing. Confirmed counterexamples still stand.
void withdraw_proofs(ProofResult& result, std::string reason) {
  result.stopped = std::move(reason);
  for (StepResult& step : result.steps) {
    step.proved_piles = -1;
    step.is_smallest = false;
  }
}

void conclude(ProofResult& result, const Argument& argument, int piles) {
  const auto proved_piles_of = [&](const std::string& name) {
    const auto named = std::ranges::find_if(
        result.steps, [&](const StepResult& step) { return step.step.name == name; });
    return named == result.steps.end() ? -1 : named->proved_piles;
  };
  for (StepResult& step : result.steps) {
    for (const std::string& lemma : step.step.lemmas) {
      step.proved_piles = std::min(step.proved_piles, proved_piles_of(lemma));
    }
    if (step.proved_piles == piles) step.status = Status::proved;
    if (step.counterexample) step.status = Status::refuted;
  }
  result.proved_piles = piles;
  for (const std::string& need : argument.needs) {
    if (std::ranges::contains(argument.steps, need, &Step::name)) continue;
    result.proved_piles = -1;
    if (result.stopped.empty()) result.stopped = "the argument lacks its step " + need;
  }
  bool refuted = false;
  for (const StepResult& step : result.steps) {
    const int reach = std::max(step.proved_piles, proved_piles_of(step.step.stand_in));
    result.proved_piles = std::min(result.proved_piles, reach);
    refuted = refuted || (step.status == Status::refuted && !step.is_gap());
  }
  if (result.proved_piles == piles && result.stopped.empty()) result.verdict = Verdict::verified;
  if (refuted) result.verdict = Verdict::refuted;
}

}  // namespace

ProofResult prove(const Argument& argument, const ProofSettings& settings, const Budget& budget) {
  const Stopwatch clock;
  const std::vector<Step>& steps = argument.steps;
  ProofResult result{argument.theorem};
  std::vector<Task> tasks = list_tasks(steps, settings.piles);
  result.stopped = why_stopped([&] {
    const Domain domain{std::min(settings.piles, small_domain.piles), small_domain.max_total};
    result.small_games = play_small_games(steps, domain, budget);
    decide_tasks(tasks, steps, settings, budget);
  });
  if (result.stopped.empty()) result.stopped = first_stop(tasks, steps);

  for (std::size_t i = 0; i < steps.size(); ++i) {
    result.steps.push_back(gather(tasks, i, steps[i], settings.piles));
  }
  for (std::size_t i = 0; result.small_games && i < steps.size(); ++i) {
    const std::optional<Position>& fault = result.small_games->first_faults[i];
    if (!contradicts(fault, result.steps[i])) continue;
    withdraw_proofs(result,
                    fmt::format("the solver passed {} at {}, where the literal game fails it",
                                steps[i].name, to_string(*fault)));
  }
  conclude(result, argument, settings.piles);
  std::erase_if(result.steps, [](const StepResult& step) { return step.obligations == 0; });
  result.seconds = clock.seconds();
  return result;
}

}  // namespace cairn::proof
