// Every small case, in every order of its piles.
//
// Each position is followed through its distinct permutations, so each ordered tuple comes exactly
// once, and those with fewer stones come first.
#pragma once

#include <vector>

#include "verifier/contest/cases/case.hpp"

namespace cairn {

// The part of `bounds` that is tried exhaustively: 6 piles of 6 where the bounds allow, widened
// while it holds at most 100,000 tuples.
Bounds exhaustive_part(const Bounds& bounds);

// Every legal case of `bounds`, fewest stones first.
std::vector<Case> every_case(const Bounds& bounds, const Solution& solution, const Budget& budget);

}  // namespace cairn
