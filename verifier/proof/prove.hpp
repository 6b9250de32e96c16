// Proves a claim about a game for piles of every size, or finds where it fails.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/solution/job.hpp"
#include "verifier/claim/claim.hpp"
#include "verifier/verdict.hpp"

namespace cairn {

inline constexpr int most_proof_piles = 100;

// A pile count, or this for every count.
inline constexpr int all_piles = INT32_MAX;

// The claim or the rules use what no decider can express, such as `x * x`.
class Inexpressible : public BadInput {
 public:
  using BadInput::BadInput;
};

struct Conjecture {
  Game game;
  Claim claim;
  std::optional<Claim> where = {};     // it speaks only of the positions where this holds
  Measure measure = Measure::outcome;  // or grundy
  int piles = 10;                      // at most so many, or all_piles
};

// Receives each obligation that was decided, as a file that its decider can check again.
using KeepScript = std::function<void(const std::string& name, const std::string& text)>;

struct DeciderSettings {
  // MONA or an SMT solver. By default, whichever of mona, cvc5 and z3 are installed.
  std::optional<std::string> program = {};
  std::optional<double> seconds = {};  // for each question
  KeepScript keep = {};
};

struct ClaimProof {
  // A position where the claim is wrong.
  struct Refutation {
    // What shows it: solving the position; its literal moves, given that the claim is proved for
    // all that has fewer stones; or the same step of the induction, by the decider's word alone.
    enum class Evidence { search, moves, decider };

    std::vector<std::int64_t> piles;  // ascending
    std::int64_t claimed = 0;         // by the measure: 1 for a loss and 0 for a win, or a value
    std::optional<std::int64_t> value = {};
    Evidence evidence = Evidence::search;
    int smallest_up_to = 0;  // no smaller counterexample has this many piles or fewer
  };

  enum class Route {
    induction,
    move_lemma,  // induction, with the judge's moves as that lemma gives them
    sum,         // from the values of one pile, by the Sprague-Grundy theorem
    coq,         // it is the theorem of POJ 1740
  };

  Verdict verdict = Verdict::inconclusive;
  int proved_piles = -1;  // for every count up to this one; all_piles; or -1 for none
  std::optional<Refutation> refutation = {};
  std::string reason = {};     // why it is inconclusive
  bool was_cut_short = false;  // by prove_within()

  // How it was proved.
  Route route = Route::induction;
  std::string ending = {};  // what every move does, so that play ends
  int obligations = 0;      // that a decider proved
  std::vector<std::string> deciders = {};
  std::optional<Bounds> searched = {};  // where exhaustive search agrees
  double seconds = 0;
};

// Whether prove() would take it on, rather than throw at once. No decider is run.
bool is_expressible(const Conjecture& conjecture, const Budget& budget = Budget());

// Running out of budget, or a decider that fails, gives an inconclusive result. Throws
// Inexpressible, or BadInput if the claim or the rules have no value somewhere, or if search finds
// the rules to be no game.
ClaimProof prove(const Conjecture& conjecture, const DeciderSettings& settings = {},
                 const Budget& budget = Budget());

// The same, where nobody chose the pile count: after `seconds`, the counts that are proved by then
// become the conjecture's.
ClaimProof prove_within(Conjecture& conjecture, const DeciderSettings& settings,
                        const Budget& budget, double seconds = 15);

}  // namespace cairn
