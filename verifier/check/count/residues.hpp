// Shrinks the fold of a claim that reads a sum only as a remainder, as in `total % 3 == 1` or
// `(total - n) % 2 == 0`.
//
// Such a sum can be kept modulo the divisor, provided that it is never negative and cannot
// overflow. Both are shown by interval arithmetic over the bounds; otherwise it is left alone.
#pragma once

#include "solver/game/bounds.hpp"
#include "verifier/claim/claim.hpp"

namespace cairn {

// A claim with the same value, or the same fault, at every position within `bounds`.
Claim with_residues(Claim claim, const Bounds& bounds);

}  // namespace cairn
