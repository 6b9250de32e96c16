// An SMT solver, run as a child program once for each question.
//
// Only "unsat" is taken on trust. An example is put back into the formulas by our own evaluator.
// Anything but a clean exit with exactly the answer asked for throws Inconclusive.
#pragma once

#include <string>

#include "solver/budget/budget.hpp"
#include "verifier/proof/deciders/smtlib.hpp"

namespace cairn::proof {

struct SmtSolver {
  std::string program;
  double timeout_seconds;  // for each question
  Budget budget;
  int sharers = 1;  // the solvers that may run at once, and so share the budget's memory
  // A script always comes on the standard input, and if this is set, also as a file argument.
  bool takes_file = true;

  // Sets `takes_file` by asking a trivial question, since `z3` needs a file and `z3 -in` refuses
  // one.
  void greet();

  bool is_satisfiable(const Query& query) const;

  // Values that satisfy the query, which must have some. `subject` names it in messages.
  Model example(const Query& query, std::string_view subject) const;
};

}  // namespace cairn::proof
