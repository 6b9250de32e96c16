// Piles on which wrong programs tend to fail: the extremes, near misses of losses, sizes at the
// limits of the usual number types, and the shapes that the usual wrong rules take for losses.
//
// These are only proposals. One may break the bounds, and none comes with an outcome: the caller
// drops the illegal ones and asks a referee about the rest. So a pattern that suits one game does
// no harm in another.
#pragma once

#include <vector>

#include "verifier/contest/key/dice.hpp"
#include "verifier/contest/key/problem.hpp"

namespace cairn {

// The corners of tight bounds. The first has the most piles, and the second the largest pile.
std::vector<Sizes> extreme_piles(const CaseBounds& bounds);

// Where to draw the sizes of a case from: mostly all up to `ceiling`, and else a lower range, or a
// few sizes around the ceiling, 2^31, 2^32, 2^53 or the like.
Interval draw_size_range(std::int64_t ceiling, Dice& dice);

// `piles` with a stone or a pile added, removed or moved, or with one high binary digit changed.
Sizes near_miss(Sizes piles, std::int64_t max_size, Dice& dice);

// `count` piles with zero xor, every size repeated, two halves of equal sum, sizes at the ends of
// their range, consecutive sizes, sizes of every magnitude, or no pattern at all.
Sizes patterned_piles(std::int64_t count, Interval sizes, Dice& dice);

// Such a pattern in units of one of the `numbers`, its neighbour or a sum of two: exactly, a stone
// off, or all short by the same amount. A rule's own numbers are where its behaviour changes.
Sizes near_multiples(std::int64_t count, SizesView numbers, std::int64_t ceiling, Dice& dice);

// Two different halves that agree in two of: their sum, their xor, and the same of their squares.
// A program that compares such fingerprints takes the halves for equal. Empty if none were found.
Sizes halves_with_one_fingerprint(std::int64_t half, std::int64_t ceiling, Dice& dice);

}  // namespace cairn
