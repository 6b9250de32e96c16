#include "verifier/verify.hpp"

#include <fmt/core.h>

#include "solver/run/errors.hpp"
#include "solver/run/machine.hpp"
#include "verifier/claim/fold.hpp"

namespace cairn {
namespace {

// Minutes of walking, for a claim whose states never repeat.
constexpr std::int64_t most_walked_positions = 10'000'000'000;
constexpr double salvage_seconds = 0.25;

Findings check(const Question& question, const Solution& solution, const Budget& budget) {
  if (const auto* diagram = dynamic_cast<const LossDiagram*>(&solution)) {
    if (auto findings = check_by_counting(*diagram, question.claim, question.bounds,
                                          question.counterexamples, budget)) {
      return *std::move(findings);
    }
    if (const Count positions = count_positions(question.bounds, budget);
        positions > most_walked_positions) {
      throw Inconclusive(fmt::format(
          "the claim tells apart too many states (over {}) to be counted, and {} are too many to "
          "check one by one (at most {}); lower the bounds",
          with_commas(most_fold_states), counted(positions, "position"),
          with_commas(most_walked_positions)));
    }
  }
  return check_by_walking(solution, question.claim, question.bounds, question.counterexamples,
                          budget);
}

// Looks at each reported position again, on its own, and finds its evidence.
std::vector<Counterexample> confirm(const Claim& claim, const Solution& solution,
                                    const Findings& findings, const Budget& budget) {
  Fold fold(claim, budget);
  if (findings.fault) {
    throw BadInput(fmt::format("--claim has no value at {}{}: {}. Guard it with &&, || or ?:",
                               findings.fault->pile_count() == 0 ? "the empty position " : "",
                               to_string(*findings.fault),
                               describe(fold.value_at(*findings.fault).fault)));
  }
  std::vector<Counterexample> confirmed;
  for (const Position& position : findings.smallest_wrong) {
    budget.check();
    const Outcome outcome = solution.outcome(position);
    if (claimed(fold.value_at(position)) !=
        (outcome == Outcome::win ? Claimed::loss : Claimed::win)) {
      throw Inconclusive("internal error: " + to_string(position) + " is no counterexample");
    }
    confirmed.push_back({position, outcome, solution.winning_move(position.sizes(), budget)});
  }
  return confirmed;
}

// After a stop, checks the smallest of the solved positions for a moment: that is where nearly all
// false claims fail.
void salvage(const Question& question, const Solution& solution, const Budget& budget,
             Verification& result) {
  const Domain solved = solution.domain();
  result.solved = solved;
  Bounds part{std::min(question.bounds.piles, solved.piles), question.bounds.max_size, 0};
  const int highest = std::min(question.bounds.tightened().max_total, solved.max_total);
  const Budget grace = budget.grace(salvage_seconds);
  why_stopped([&] {
    do {
      part.max_total = std::min(highest, part.max_total * 5 / 4 + 4);
      const Findings findings =
          check_by_walking(solution, question.claim, part, question.counterexamples, grace);
      result.counterexamples = confirm(question.claim, solution, findings, grace);
      result.checked = part;
    } while (part.max_total < highest &&
             std::ssize(result.counterexamples) < question.counterexamples);
  });
}

}  // namespace

Verification conclude(const Question& question, const Solution& solution, const Findings& findings,
                      const Budget& budget) {
  Verification result;
  result.counterexamples = confirm(question.claim, solution, findings, budget);
  if (const Count expected = count_positions(question.bounds, budget);
      findings.positions != expected) {
    throw Inconclusive(fmt::format("internal error: the check covered {} of {}",
                                   with_commas(findings.positions), counted(expected, "position")));
  }
  if (findings.smallest_wrong.size() != std::min<Count>(findings.wrong, question.counterexamples)) {
    throw Inconclusive("internal error: the counterexamples listed do not match their count");
  }
  const Domain domain = question.bounds.domain();
  result.counts = {findings.positions, findings.losing, findings.wrong,
                   count_positions(domain, budget), solution.tally(domain, budget)};
  result.verdict = findings.wrong == 0 ? Verdict::verified : Verdict::refuted;
  return result;
}

Verification verify(const Question& question, const Solution& solution, const Budget& budget) {
  if (solution.rules() != question.rules) throw BadInput("the solution is for other rules");
  const Stopwatch clock;
  Verification result;
  const std::string reason = why_stopped([&] {
    if (!solution.domain().contains(question.bounds.domain())) {
      throw Inconclusive(solution.stopped().empty() ? "the solution does not reach the bounds"
                                                    : solution.stopped());
    }
    result = conclude(question, solution, check(question, solution, budget), budget);
  });
  result.reason = reason;
  if (!reason.empty()) salvage(question, solution, budget, result);
  result.threads = budget.threads();
  result.check_seconds = clock.seconds();
  result.peak_memory_bytes = peak_resident_bytes();
  return result;
}

Verification verify(const Question& question, const Budget& budget) {
  const Stopwatch clock;
  std::unique_ptr<Solution> solution;
  const std::string reason = why_stopped([&] {
    solution =
        solve_within_budget(question.rules, question.bounds.domain(), question.engine, budget);
  });
  const double solve_seconds = clock.seconds();
  Verification result = solution ? verify(question, *solution, budget)
                                 : Verification{.reason = reason,
                                                .threads = budget.threads(),
                                                .peak_memory_bytes = peak_resident_bytes()};
  result.solve_seconds = solve_seconds;
  return result;
}

}  // namespace cairn
