// Answers a question: does this claim hold for every position within these bounds?
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/solve.hpp"
#include "verifier/check/findings.hpp"
#include "verifier/verdict.hpp"

namespace cairn {

inline constexpr int most_counterexamples = 1'000'000;

struct Question {
  Rules rules = {};
  Bounds bounds = Bounds::box(10, 100);
  Claim claim = parse_claim("paired");
  Engine engine = Engine::automatic;
  int counterexamples = 10;  // how many to list
};

struct Counterexample {
  Position position;
  Outcome outcome;           // the true one
  std::optional<Move> move;  // a winning move, unless it loses or the game is over
};

struct Verification {
  struct Counts {
    Count positions;  // within the bounds
    Count losing;
    Count counterexamples;
    Count solved_positions;  // in the domain of the bounds
    Tally solved;
  };

  Verdict verdict = Verdict::inconclusive;
  std::optional<Counts> counts = {};  // unless inconclusive
  std::vector<Counterexample> counterexamples = {};

  // If inconclusive: why, and how far it got. The counterexamples are the smallest in `checked`.
  std::string reason = {};
  std::optional<Domain> solved = {};
  std::optional<Bounds> checked = {};

  int threads = 0;
  double solve_seconds = 0;
  double check_seconds = 0;
  std::uint64_t peak_memory_bytes = 0;
};

// Solves and checks. Running out of budget gives an inconclusive result. Throws BadInput if the
// engine cannot solve the rules, or if the claim has no value at some position.
Verification verify(const Question& question, const Budget& budget = Budget());

// The same, with a solution of the question's rules that is already at hand.
Verification verify(const Question& question, const Solution& solution, const Budget& budget);

// Turns the findings of a check into a verdict. Throws Inconclusive unless they cover exactly the
// positions that the closed form counts, and every counterexample stands up on a second look.
Verification conclude(const Question& question, const Solution& solution, const Findings& findings,
                      const Budget& budget);

}  // namespace cairn
