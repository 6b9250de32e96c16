// Finds the rule of a game from its moves: a short claim, fitted on small positions and then
// verified on far larger bounds. It holds no games and no answers; it searches the claim language.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verifier/guess/evidence.hpp"
#include "verifier/guess/period.hpp"

namespace cairn {

// Of a game that is the sum of its piles: the Grundy values of single piles.
struct PileValues {
  std::vector<int> values;  // from size 0
  std::optional<guessing::Repetition> repetition = {};
};

// What there is to show where no rule was found.
struct Lead {
  enum class Kind {
    partial,       // it holds under a narrower filter
    nearest,       // it has counterexamples
    unconvincing,  // it holds, but too little lies past what it was fitted on
    smaller,       // it holds, but was not verified on the bounds that were asked for
  };

  Kind kind;
  Claim claim;
  std::optional<Claim> where;
  guessing::Trial trial;
};

struct Guess {
  std::optional<Claim> claim = {};
  std::vector<guessing::Checked> verified =
      {};  // the bounds that were asked for, or the largest, first
  std::vector<Bounds> fitted = {};
  std::size_t fitted_positions = 0;
  // Other values of the constants, with which the claim is right on small positions too.
  std::vector<Constants> variants = {};
  std::optional<PileValues> piles = {};
  // Past the sizes that were asked for, where the claim is known to be wrong.
  std::optional<Position> fails_beyond = {};

  std::string reason = {};  // why there is no claim
  std::vector<Lead> leads = {};
};

// Where the field limits the sizes, a rule that holds past them is preferred. The same field
// gives the same result, unless a box overruns its time. Throws BadInput if the rules are no game;
// running out of budget gives a result with a reason.
Guess guess(const guessing::Field& field, const Budget& budget = Budget());

}  // namespace cairn
