// Answers a question: does this claim hold for every position within these bounds?
#pragma once

#include <functional>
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
  int counterexamples = 10;            // how many to list
  std::optional<Claim> where = {};     // only the positions where it holds are checked
  Measure measure = Measure::outcome;  // what the claim states
  // The positions that the solved counts and the digest cover. It must hold the bounds, and is
  // Game::reported() unless a stored result is being repeated.
  std::optional<Bounds> reported = {};
};

struct Counterexample {
  Position position;
  Outcome outcome;           // the true one
  std::optional<Move> move;  // a winning move, unless it loses or the game is over
  // By the question's measure.
  std::int64_t value = 0;
  std::int64_t claimed = 0;
};

struct Verification {
  struct Counts {
    Count positions;  // within the bounds, where the filter holds
    Count losing;
    Count counterexamples;
    Count solved_positions;  // within `solved`
    Tally solved;
  };

  Verdict verdict = Verdict::inconclusive;
  std::optional<Counts> counts = {};  // if the whole of the bounds was checked
  std::vector<Counterexample> counterexamples = {};

  std::optional<Bounds> solved = {};
  // Without counts: why, and how far it got. The counterexamples are the smallest in `checked`. One
  // is enough to refute the claim, and with none the claim held there.
  std::string reason = {};
  std::optional<Bounds> checked = {};

  Engine engine = Engine::automatic;  // that ran, or was to run
  int threads = 0;
  double solve_seconds = 0;
  double check_seconds = 0;
  std::uint64_t peak_memory_bytes = 0;
};

// Told of a counterexample that is known well before the counts will be.
using EarlyNews = std::function<void(const Counterexample&)>;

// Solves and checks. Bounds that are out of reach are approached from below, and running out of
// budget gives a result without counts. Throws BadInput if the question is malformed, if the rules
// are no game, or if the claim has no value at some position.
Verification verify(const Question& question, const Budget& budget = Budget(),
                    const EarlyNews& tell = {});

// The same, with a solution of the question's rules and measure that is already at hand.
Verification verify(const Question& question, const Solution& solution, const Budget& budget);

// Turns the findings of a check into a verdict. Throws Inconclusive unless they cover exactly the
// positions that the closed form counts, and every counterexample stands up on a second look.
Verification conclude(const Question& question, const Solution& solution, const Findings& findings,
                      const Budget& budget);

// The engine for a question about `game`, and the cost of solving and checking together.
Plan plan_verify(const Game& game, const Question& question, const Budget& budget);

}  // namespace cairn
