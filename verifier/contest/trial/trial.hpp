// Tests a program: every small case, then samples, then on request cases with empty piles.
//
// The verdict is "verified" only if every run passed at its first try. A failure refutes the
// program once it has been seen twice on the same input; one that does not recur is inconclusive.
#pragma once

#include <optional>
#include <string>

#include "solver/solve.hpp"
#include "verifier/contest/trial/contestant.hpp"
#include "verifier/verdict.hpp"

namespace cairn {

struct TrialPlan {
  Program program;
  Rules rules = {};
  Bounds bounds = Bounds::box(10, 100);
  Engine engine = Engine::automatic;
  std::uint64_t seed = 1;
  std::optional<std::size_t> samples = {};  // by default 200,000, or fewer to suit the bounds
  std::size_t cases_per_run = 10'000;
  bool empty_piles = false;
};

// One kind of case. It has no cases until the trial reaches it.
struct TrialStage {
  std::size_t cases = 0;
  std::size_t losses = 0;
  std::size_t passed = 0;  // in runs that passed as a whole

  bool is_passed() const { return cases > 0 && passed == cases; }
};

struct Trial {
  Verdict verdict = Verdict::inconclusive;
  std::string stopped = {};  // why it is inconclusive, or why the failure was not shrunk
  Bounds exhaustive_bounds = {};
  TrialStage exhaustive = {};
  TrialStage sampled = {};
  TrialStage empty_piles = {};
  std::optional<Failure> failure = {};
  std::optional<Move> winning_move = {};  // from the failure's culprit
  double seconds = 0;
};

// Throws BadInput if the bounds hold no case or the program cannot be started.
Trial run_trial(const TrialPlan& plan, const Budget& budget);

}  // namespace cairn
