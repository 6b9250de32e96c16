#include "verifier/proof/deciders/smt_solver.hpp"

#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/proof/deciders/child.hpp"

namespace cairn::proof {
namespace {

DeciderRun run_solver(const SmtSolver& solver, std::string script) {
  return run_decider({.program = solver.program,
                      .file_name = solver.takes_file ? "query.smt2" : "",
                      .timeout_seconds = solver.timeout_seconds,
                      .sharers = solver.sharers},
                     std::move(script), solver.budget);
}

}  // namespace

void SmtSolver::greet() {
  const auto answers = [](const DeciderRun& run) {
    return run.is_clean() && read_answer(run.process.output).has_value();
  };
  takes_file = true;
  const DeciderRun with_file = run_solver(*this, script_for_answer({}));
  if (answers(with_file)) return;
  takes_file = false;
  if (with_file.process.ending != Ending::exited ||
      !answers(run_solver(*this, script_for_answer({})))) {
    throw Inconclusive(with_file.complaint("sat or unsat"));
  }
}

bool SmtSolver::is_satisfiable(const Query& query) const {
  const DeciderRun run = run_solver(*this, script_for_answer(query));
  const std::optional<bool> answer = read_answer(run.process.output);
  if (!run.is_clean() || !answer) throw Inconclusive(run.complaint("sat or unsat"));
  return *answer;
}

Model SmtSolver::example(const Query& query, std::string_view subject) const {
  const DeciderRun run = run_solver(*this, script_for_model(query));
  if (run.process.output.starts_with("unsat")) {
    throw Inconclusive(fmt::format("the solver says unsat when asked for {}", subject));
  }
  const std::optional<Model> model = read_model(run.process.output);
  if (!run.is_clean() || !model) throw Inconclusive(run.complaint(subject));
  for (const Fact& fact : query) {
    if (evaluate(fact.formula, *model) == 0) {
      throw Inconclusive(fmt::format("what the solver gave as {} is none: it does not satisfy '{}'",
                                     subject, fact.words));
    }
  }
  return *model;
}

}  // namespace cairn::proof
