// Rewrites a check's claim and filter as one claim that folds: no aggregate is a mex or reads
// anything of the whole position but `n`, and no pile is read by its index.
//
//   mex(e)            !any(e == 0) ? 0 : !any(e == 1) ? 1 : ...
//   pile[k]           sum(i == k ? x : 0), after a test that there is such a pile
//   count(x == max)   max == G ? count(x == G) : wrong_guess
//
// A fold meets the small piles before it knows `max`. So it is run once for each guess G at the
// values that aggregates read, and exactly one guess is borne out at any position.
#pragma once

#include <optional>

#include "verifier/check/findings.hpp"
#include "verifier/claim/fold.hpp"

namespace cairn {

// What a flat claim says of a position: the value that the claim states, as Solution::value() gives
// it; or -1 for any value below 0; or one of these.
using Said = std::int64_t;
inline constexpr Said left_out = -2;  // by the filter
inline constexpr Said wrong_guess = -3;
inline constexpr Said claim_has_no_value = -4;

inline Said said_by(Value value) {
  return value.fault == Fault::none ? value.number : claim_has_no_value;
}

struct FlatClaim {
  Claim claim;  // reads the guess as Fold::guess
  int guesses = 1;
};

// For the non-empty positions of the check's bounds. Gives nothing if a pile's index depends on
// another pile, or if a value that must be guessed has too wide a range or might have none.
std::optional<FlatClaim> flatten(const Check& check, Measure measure);

}  // namespace cairn
