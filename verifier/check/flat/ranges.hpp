// Interval arithmetic on the terms of a claim that folds: which values can a term take at the
// non-empty positions of some bounds, and can it fault?
#pragma once

#include <vector>

#include "solver/expression/intervals.hpp"
#include "solver/game/bounds.hpp"
#include "verifier/claim/fold.hpp"

namespace cairn {

// Fills `ranges`, by term, for all the ways in which a prefix of piles can end within `bounds`,
// with further piles and a largest pile of at least `least_size`. In `prefix`, a pile count of 0
// and a guess of -1 stand for any.
void find_ranges(const Claim& claim, const Bindings& prefix, int least_size, const Bounds& bounds,
                 std::vector<Range>& ranges);

// By term, under any guess.
std::vector<Range> ranges_within(const Claim& claim, const Bounds& bounds);

}  // namespace cairn
