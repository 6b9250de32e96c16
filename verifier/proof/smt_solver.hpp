// An SMT solver, run as a child program once for each question.
//
// Only "unsat" is taken on trust. An example is put back into the formulas by our own evaluator.
// Anything but a clean exit with exactly the answer asked for throws Inconclusive.
#pragma once

#include <string>

#include "solver/run/budget.hpp"
#include "verifier/proof/smtlib.hpp"

namespace cairn::proof {

struct SmtSolver {
  // It gets each script both as its one argument, a file, and on its standard input.
  std::string program;
  double timeout_seconds;  // for each question
  int sharers;             // the solvers that may run at once, and so share the budget's memory
  Budget budget;

  bool is_satisfiable(const Query& query) const;

  // Values that satisfy the query, which must have some. `subject` names it in messages.
  Model example(const Query& query, std::string_view subject) const;
};

}  // namespace cairn::proof
