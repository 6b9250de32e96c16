// Piles on which wrong programs tend to fail: the extremes, near misses of losses, and the shapes
// that the usual wrong rules take for losses.
//
// These are only proposals. One may break the bounds, and none comes with an outcome: the caller
// drops the illegal ones and asks the search about the rest. So a pattern that suits the standard
// game does no harm under other rules.
#pragma once

#include <vector>

#include "solver/game/bounds.hpp"
#include "verifier/contest/cases/dice.hpp"

namespace cairn {

// The corners of tight bounds. The first has the most piles, and the second the largest pile.
std::vector<std::vector<int>> extreme_piles(const Bounds& bounds);

// `piles` with a stone or a pile added, removed or moved.
std::vector<int> near_miss(std::vector<int> piles, Dice& dice);

// An even count with zero xor, every size repeated, two halves of equal sum, sizes at the ends of
// their range, or no pattern at all.
std::vector<int> patterned_piles(const Bounds& bounds, Dice& dice);

}  // namespace cairn
