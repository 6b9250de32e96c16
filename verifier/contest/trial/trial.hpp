// Tests a program: every small case, then samples, then on request cases with empty piles.
//
// The verdict is "verified" only if every run passed at its first try. A failure refutes the
// program once it has been seen twice on the same input; one that does not recur is inconclusive.
#pragma once

#include <optional>
#include <string>

#include "verifier/contest/trial/diagnosis.hpp"
#include "verifier/verdict.hpp"

namespace cairn {

inline constexpr const char* failed_only_once =
    "the program failed once, but passed when run again on the same input";

struct TrialPlan {
  Program program;
  std::uint64_t seed = 1;
  std::optional<std::size_t> samples = {};  // by default as many as suit the problem
  std::size_t cases_per_run = 10'000;       // taken as 1 where the format has one case a run
  bool may_ease = true;  // whether a slow program gets fewer cases, unless `samples` is given
};

// One kind of case. It has no cases until the trial reaches it.
struct TrialStage {
  CaseCounts counts = {};
  // How many came before the first wrong answer. It is unknown if a run failed as a whole.
  std::optional<std::size_t> passed = 0;

  bool is_passed() const { return passed == counts.cases; }
};

struct Trial {
  Verdict verdict = Verdict::inconclusive;
  std::string stopped = {};  // why it is inconclusive, or why shrinking ended early
  CaseBounds exhaustive_bounds = {};
  std::size_t exhaustive_settings = 0;  // the first so many
  TrialStage exhaustive = {};
  TrialStage sampled = {};
  TrialStage empty_piles = {};
  bool was_eased = false;     // whether it had fewer cases because the program is slow
  bool was_parallel = false;  // whether runs took place side by side
  Fault fault = Fault::none;  // why the claim or the filter had no value for some proposals
  SlowestRun slowest = {};

  std::optional<Failure> failure = {};
  Diagnosis diagnosis = {};
  std::optional<Move> winning_move = {};  // from the failure's culprit
  std::string explanation = {};           // of its outcome, if search can give one
};

// Throws BadInput if the filter leaves no case or the program cannot be started. The trial refers
// to the key.
Trial run_trial(const TrialPlan& plan, const AnswerKey& key, const Budget& budget);

}  // namespace cairn
