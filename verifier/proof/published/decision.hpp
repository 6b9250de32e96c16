// Decides one obligation: one step of the proof, for one pile count.
//
// It is proved when the solver finds its denial unsatisfiable and also shows an example of its
// hypotheses, so that no proof is vacuous. It is refuted when the solver shows an example of its
// denial. Any other turn of events leaves it undecided.
#pragma once

#include <optional>
#include <string>

#include "verifier/proof/deciders/smt_solver.hpp"
#include "verifier/proof/prove.hpp"
#include "verifier/proof/published/steps.hpp"

namespace cairn::proof {

enum class Status { proved, refuted, undecided };

// Always confirmed in the literal game.
struct Counterexample {
  Position position;
  Fault fault;
};

struct Decision {
  Status status = Status::undecided;
  std::optional<Counterexample> counterexample = {};
  std::string stopped = {};  // why it is undecided, or why work on it ended early
};

struct Question {
  const Step& step;
  int count = 0;
  bool wants_counterexample = true;  // the smallest with this many piles
};

// Keeps a decided obligation as STEP-COUNT.smt2 and STEP-COUNT-hypotheses.smt2.
Decision decide(const Question& question, const SmtSolver& solver, const KeepScript& keep);

}  // namespace cairn::proof
