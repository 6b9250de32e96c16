#include "verifier/proof/published/decision.hpp"

#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "solver/game/bounds.hpp"
#include "verifier/proof/published/shrink.hpp"

namespace cairn::proof {
namespace {

constexpr double salvage_seconds = 0.2;

Counterexample confirm(const Step& step, const Row<Term>& variables, const Model& example,
                       const Budget& budget) {
  if (evaluate(total(variables), example) > most_stones) {
    throw Inconclusive("the counterexample has too many stones to play in the literal game");
  }
  Row<int> piles;
  for (const Term& pile : variables) piles.push_back(static_cast<int>(evaluate(pile, example)));
  const std::optional<Fault> fault = step.fault(piles, budget);
  if (!fault) {
    throw Inconclusive("the literal game does not confirm the counterexample " + to_string(piles));
  }
  return {Position(piles), *fault};
}

void refute(const Question& question, const Obligation& obligation, const SmtSolver& solver,
            Decision& decision) {
  const Budget& budget = solver.budget;
  Model example = solver.example(obligation.denial(), "a counterexample");
  if (question.wants_counterexample) {
    decision.stopped =
        why_stopped([&] { shrink(example, obligation.denial(), obligation.piles, solver); });
    decision.counterexample =
        confirm(question.step, obligation.piles, example,
                decision.stopped.empty() ? budget : budget.grace(salvage_seconds));
  }
  decision.status = Status::refuted;
}

void keep_scripts(const Question& question, const Obligation& obligation, Status status,
                  const KeepScript& keep) {
  const std::string name = fmt::format("{}-{:02}", question.step.name, question.count);
  const std::string title = fmt::format("{}, pile count {}: {}", question.step.name, question.count,
                                        question.step.statement);
  keep(name + ".smt2", script_with_status(obligation.denial(), title + " It holds if unsat.",
                                          status == Status::refuted));
  keep(name + "-hypotheses.smt2",
       script_with_status(obligation.hypotheses, title + " Its hypotheses alone.", true));
}

}  // namespace

Decision decide(const Question& question, const SmtSolver& solver, const KeepScript& keep) {
  Decision decision;
  const std::string stopped = why_stopped([&] {
    const Obligation obligation = question.step.obligation(question.count);
    if (solver.is_satisfiable(obligation.denial())) {
      refute(question, obligation, solver, decision);
    } else {
      solver.example(obligation.hypotheses, "an example of the hypotheses");
      decision.status = Status::proved;
    }
    if (keep) keep_scripts(question, obligation, decision.status, keep);
  });
  if (decision.stopped.empty()) decision.stopped = stopped;
  return decision;
}

}  // namespace cairn::proof
