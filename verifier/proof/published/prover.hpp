// Decides every step of a proof for each pile count up to a bound, and draws the conclusion.
//
// A step counts as proved only if all its obligations and all its lemmas are, and if playing it on
// small positions agrees. Anything left undecided keeps the verdict from being "verified".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verifier/proof/published/decision.hpp"
#include "verifier/proof/published/small_games.hpp"
#include "verifier/verdict.hpp"

namespace cairn::proof {

struct ProofSettings {
  int piles = 10;
  std::string solver = "z3";
  // For each question. By default 10 s, or a tenth of the pile count squared if that is more.
  std::optional<double> solver_seconds = {};
  // Receives two SMT-LIB files for each obligation, as soon as it is decided.
  KeepScript keep = {};
};

struct StepResult {
  Step step;
  Status status = Status::undecided;
  int proved_piles = -1;  // it is proved for every count up to this one
  int obligations = 0;
  std::optional<Counterexample> counterexample = {};
  bool is_smallest = false;  // false if the search for a smaller counterexample was cut short

  // It is refuted, but the argument has another step to use instead.
  bool is_gap() const { return status == Status::refuted && !step.stand_in.empty(); }
};

struct ProofResult {
  std::string theorem;
  // Verified if every step that the theorem needs is there, and every step is proved or is a gap.
  // Refuted if another step is refuted.
  Verdict verdict = Verdict::inconclusive;
  int proved_piles = -1;               // the theorem is proved for every count up to this one
  std::vector<StepResult> steps = {};  // those that speak of a count within the bound
  std::optional<SmallGames> small_games = {};
  std::string stopped = {};  // why something was left undecided
  double seconds = 0;
};

// Goes through the pile counts in ascending order, and starts nothing new once an obligation is
// left undecided. Running out of budget is such a case, so it returns what it has.
ProofResult prove(const Argument& argument, const ProofSettings& settings, const Budget& budget);

}  // namespace cairn::proof
