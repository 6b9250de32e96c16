#include "verifier/verify.hpp"

#include <fmt/format.h>

#include "solver/budget/machine.hpp"
#include "verifier/reach.hpp"

namespace cairn {
namespace {

constexpr double glance_seconds = 0.25;  // for small positions, before a long run or after a stop
constexpr double approach_seconds = 1;   // for bounds that are out of reach
// What a listed counterexample takes, with its move.
constexpr double counterexample_bytes = 200;

void require_well_formed(const Question& question) {
  require_valid(question.bounds);
  // Evaluating refuses a claim that was never parsed.
  value_at(question.claim, Piles());
  if (question.where) value_at(*question.where, Piles());
  if (question.counterexamples < 0 || question.counterexamples > most_counterexamples) {
    throw BadInput("up to " + counted(most_counterexamples, "counterexample") + " can be listed");
  }
  if (question.reported && !question.reported->contains(question.bounds)) {
    throw BadInput("the positions to report must include those to check");
  }
}

Bounds reported_by(const Game& game, const Question& question) {
  return question.reported.value_or(game.reported(question.bounds));
}

Check check_for(const Question& question) {
  return {question.claim, question.bounds, static_cast<std::size_t>(question.counterexamples),
          question.where ? &*question.where : nullptr};
}

Question within(Question question, const Bounds& bounds) {
  question.bounds = bounds;
  question.reported.reset();
  return question;
}

// Looks at a reported position again, on its own, and finds its evidence.
Counterexample confirm(const Question& question, const Solution& solution, const Position& position,
                       const Budget& budget) {
  const Value said = value_at(question.claim, position.sizes());
  const std::int64_t claimed =
      question.measure == Measure::outcome && said.number != 0 ? 1 : said.number;
  const int value = solution.value(position);
  if (said.fault != Fault::none || claimed == value ||
      (question.where && value_at(*question.where, position.sizes()).number == 0)) {
    throw Inconclusive("internal error: " + to_string(position) + " is no counterexample");
  }
  return {position, solution.outcome(position), solution.winning_move(position.sizes(), budget),
          value, claimed};
}

// The checks that a verdict rests on.
std::vector<Counterexample> confirm_all(const Question& question, const Solution& solution,
                                        const Findings& findings, const Budget& budget) {
  if (findings.fault) {
    const Piles sizes = findings.fault->sizes();
    if (!question.where || holds(*question.where, sizes, "filter")) holds(question.claim, sizes);
    throw Inconclusive("internal error: the claim does have a value at " + to_string(sizes));
  }
  if (const Count expected = count_positions(question.bounds, budget);
      findings.positions + findings.left_out != expected) {
    throw Inconclusive(fmt::format("internal error: the check covered {} of {}",
                                   with_commas(findings.positions + findings.left_out),
                                   counted(expected, "position")));
  }
  if (findings.smallest_wrong.size() != std::min<Count>(findings.wrong, question.counterexamples)) {
    throw Inconclusive("internal error: the counterexamples listed do not match their count");
  }
  budget.reserve(counterexample_bytes * static_cast<double>(findings.smallest_wrong.size()));
  std::vector<Counterexample> confirmed;
  confirmed.reserve(findings.smallest_wrong.size());
  for (const Position& position : findings.smallest_wrong) {
    budget.check();
    confirmed.push_back(confirm(question, solution, position, budget));
  }
  return confirmed;
}

// Checks ever larger totals of a question's bounds, each about four times the cost of the last,
// until the claim fails or the next would cost more than `seconds`. That is where nearly all false
// claims fail. It solves each afresh, unless there is a solution.
Verification approach(const Game& game, const Question& question, double seconds,
                      const Solution* solution, const Budget& budget) {
  // One counterexample must be listed to stand for the verdict.
  Question part = within(question, question.bounds);
  part.counterexamples = std::clamp(question.counterexamples, 1, 1000);
  Bounds most = question.bounds;
  if (solution != nullptr) {
    const Bounds solved = solution->bounds();
    most = {std::min(most.piles, solved.piles), std::min(most.max_size, solved.max_size),
            std::min(most.max_total, solved.max_total)};
  }
  const CostOfBounds cost = [&](const Bounds& bounds) {
    // With a solution, as if each position were looked at alone: counting may be what ran out.
    return solution != nullptr ? Cost{2e-7 * roughly_count(bounds)}
                               : plan_verify(game, within(part, bounds), budget).cost;
  };
  Verification found;
  why_stopped([&] {
    for (double price = seconds / 1024; price <= seconds; price *= 4) {
      part.bounds = affordable_part(most, price, cost, budget);
      if (part.bounds == found.checked) continue;
      std::unique_ptr<Solution> own;
      if (solution == nullptr) {
        own = solve(game, part.bounds, {plan_verify(game, part, budget).engine, part.measure},
                    budget);
      }
      const Solution& used = own ? *own : *solution;
      found.counterexamples =
          confirm_all(part, used, run_check(used, check_for(part), budget), budget);
      found.checked = part.bounds;
      found.solved = used.bounds();
      if (std::ssize(found.counterexamples) == part.counterexamples) return;
    }
  });
  if (!found.counterexamples.empty()) found.verdict = Verdict::refuted;
  return found;
}

Verification check_solution(const Question& question, const Solution& solution,
                            const Budget& budget) {
  const Stopwatch clock;
  Verification result;
  const std::string reason = why_stopped([&] {
    if (!solution.bounds().contains(reported_by(solution.game(), question))) {
      throw Inconclusive(solution.stopped().empty() ? "the solution does not reach the bounds"
                                                    : solution.stopped());
    }
    result = conclude(question, solution, run_check(solution, check_for(question), budget), budget);
  });
  if (!reason.empty()) {
    result = approach(solution.game(), question, glance_seconds, &solution,
                      budget.grace(glance_seconds));
    result.solved = solution.bounds();
    result.reason = reason;
  }
  result.check_seconds = clock.seconds();
  return result;
}

Verification stamped(Verification result, Engine engine, const Budget& budget) {
  result.engine = engine;
  result.threads = budget.threads();
  result.peak_memory_bytes = peak_resident_bytes();
  return result;
}

}  // namespace

Verification conclude(const Question& question, const Solution& solution, const Findings& findings,
                      const Budget& budget) {
  Verification result;
  result.counterexamples = confirm_all(question, solution, findings, budget);
  result.solved = reported_by(solution.game(), question);
  result.counts = {findings.positions, findings.losing, findings.wrong,
                   count_positions(*result.solved, budget), solution.tally(*result.solved, budget)};
  result.verdict = findings.wrong == 0 ? Verdict::verified : Verdict::refuted;
  return result;
}

Plan plan_verify(const Game& game, const Question& question, const Budget& budget) {
  std::optional<Plan> best;
  for (const Engine engine : able_engines(game, {question.engine, question.measure})) {
    // The oracle is the last resort, and its estimate is the slowest to make.
    if (best && (engine == Engine::reference || best->cost.seconds < 0.1)) break;
    // For a single pile, any other engine would do the heap engine's work the long way.
    if (best && best->engine == Engine::heap && question.bounds.piles <= 1) break;
    Plan plan =
        plan_solve(game, reported_by(game, question), {engine, question.measure, true}, budget);
    const bool has_columns = engine == Engine::diagram || engine == Engine::heap;
    const Cost check = cost_of_check(check_for(question), question.measure, has_columns);
    plan.cost = {plan.cost.seconds + check.seconds, plan.cost.bytes + check.bytes};
    const auto rank = [&](const Plan& one) {
      return std::pair(!why_out_of_reach(one.cost, budget).empty(), one.cost.seconds);
    };
    if (!best || rank(plan) < rank(*best)) best = plan;
  }
  return *best;
}

Verification verify(const Question& question, const Solution& solution, const Budget& budget) {
  require_well_formed(question);
  if (solution.rules() != question.rules || solution.measure() != question.measure) {
    throw BadInput("the solution is for other rules, or measures something else");
  }
  return stamped(check_solution(question, solution, budget), question.engine, budget);
}

Verification verify(const Question& question, const Budget& budget, const EarlyNews& tell) {
  require_well_formed(question);
  const Stopwatch clock;
  const Game game(question.rules);
  const Plan plan = plan_verify(game, question, budget);
  std::string reason = why_out_of_reach(plan.cost, budget);

  Verification early;
  if (!reason.empty()) {
    early = approach(game, question, approach_seconds, nullptr,
                     budget.portion(4 * approach_seconds).quietly());
    const CostOfBounds cost = [&](const Bounds& bounds) {
      return plan_verify(game, within(question, bounds), budget).cost;
    };
    reason = explain_out_of_reach(question.bounds, reason, cost, budget);
  } else if (plan.cost.seconds > 8 * glance_seconds) {
    early = approach(game, question, glance_seconds / 4, nullptr,
                     budget.portion(4 * glance_seconds).quietly());
    if (tell && !early.counterexamples.empty()) tell(early.counterexamples.front());
  }

  std::unique_ptr<Solution> solution;
  if (reason.empty()) {
    reason = why_stopped([&] {
      solution = solve_within_budget(game, reported_by(game, question),
                                     {plan.engine, question.measure}, budget);
    });
  }
  const double solve_seconds = clock.seconds();
  Verification result = solution ? check_solution(question, *solution, budget) : early;
  if (!solution) result.reason = reason;
  if (result.verdict == Verdict::inconclusive && early.verdict == Verdict::refuted) {
    result.verdict = early.verdict;
    result.counterexamples = early.counterexamples;
    result.checked = early.checked;
  }
  result.solve_seconds = solve_seconds;
  return stamped(std::move(result), plan.engine, budget);
}

}  // namespace cairn
