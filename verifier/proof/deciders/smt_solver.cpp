#include "verifier/proof/deciders/smt_solver.hpp"

#include <fmt/format.h>
#include <fstream>

#include <boost/algorithm/string/trim.hpp>

#include "solver/budget/errors.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/process.hpp"
#include "verifier/system/text.hpp"

namespace cairn::proof {
namespace {

constexpr double least_solver_bytes = 16 << 20;
constexpr std::size_t most_answer_bytes = 1 << 20;

struct SolverRun {
  std::string program;
  double memory_bytes = 0;
  ProcessResult process;

  bool is_clean() const { return process.succeeded() && process.errors.empty(); }

  [[noreturn]] void fail(std::string_view expected) const {
    const std::string solver = "the solver " + excerpt(program);
    const std::string& said = process.errors.empty() ? process.output : process.errors;
    const std::string words = said.empty() ? "nothing" : excerpt(boost::trim_copy(said));
    // These are the shell's codes for a program that it cannot run. Its message ends in the cause.
    if (process.ending == Ending::exited && (process.code == 126 || process.code == 127)) {
      throw Inconclusive(
          fmt::format("{} cannot be started ({}); install it, or name another with --solver",
                      solver, excerpt(boost::trim_copy(said.substr(said.rfind(':') + 1)))));
    }
    if (process.succeeded()) {
      throw Inconclusive(fmt::format("{} printed {} instead of {}", solver, words, expected));
    }
    const bool stopped = process.ending == Ending::exited || process.ending == Ending::signalled;
    throw Inconclusive(fmt::format(
        "{} printed {} and {}{}", solver, words, describe_ending(process),
        stopped ? fmt::format(", under a memory limit of {}", describe_bytes(memory_bytes)) : ""));
  }
};

SolverRun run_solver(const SmtSolver& solver, std::string script) {
  solver.budget.reserve(least_solver_bytes * solver.sharers);
  const ScratchFolder scratch;
  const std::filesystem::path file = scratch.path() / "query.smt2";
  if (!(std::ofstream(file) << script << std::flush)) {
    throw Inconclusive("cannot write " + file.string());
  }
  // The budget sees only this process, so a shell sets the limit and then becomes the solver.
  const double share = solver.budget.spare_bytes() / solver.sharers;
  const std::string limited = fmt::format("ulimit -d {:.0f} && exec \"$0\"{}", share / 1024,
                                          solver.takes_file ? " \"$1\"" : "");
  return {solver.program, share,
          run_process({.command = {"/bin/sh", "-c", limited, solver.program, file.string()},
                       .input = std::move(script),
                       .timeout_seconds = solver.timeout_seconds,
                       .output_limit = most_answer_bytes},
                      solver.budget)};
}

}  // namespace

void SmtSolver::greet() {
  const auto answers = [](const SolverRun& run) {
    return run.is_clean() && read_answer(run.process.output).has_value();
  };
  takes_file = true;
  const SolverRun with_file = run_solver(*this, script_for_answer({}));
  if (answers(with_file)) return;
  takes_file = false;
  if (with_file.process.ending != Ending::exited ||
      !answers(run_solver(*this, script_for_answer({})))) {
    with_file.fail("sat or unsat");
  }
}

bool SmtSolver::is_satisfiable(const Query& query) const {
  const SolverRun run = run_solver(*this, script_for_answer(query));
  const std::optional<bool> answer = read_answer(run.process.output);
  if (!run.is_clean() || !answer) run.fail("sat or unsat");
  return *answer;
}

Model SmtSolver::example(const Query& query, std::string_view subject) const {
  const SolverRun run = run_solver(*this, script_for_model(query));
  if (run.process.output.starts_with("unsat")) {
    throw Inconclusive(fmt::format("the solver says unsat when asked for {}", subject));
  }
  const std::optional<Model> model = read_model(run.process.output);
  if (!run.is_clean() || !model) run.fail(subject);
  for (const Fact& fact : query) {
    if (evaluate(fact.formula, *model) == 0) {
      throw Inconclusive(fmt::format("what the solver gave as {} is none: it does not satisfy '{}'",
                                     subject, fact.words));
    }
  }
  return *model;
}

}  // namespace cairn::proof
