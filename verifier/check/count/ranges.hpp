// Interval arithmetic on the terms of a claim: which values can a term take, and can it fault?
#pragma once

#include <optional>

#include "solver/expression/intervals.hpp"
#include "solver/game/bounds.hpp"
#include "verifier/claim/fold.hpp"

namespace cairn {

// Fills `ranges`, by term, for all the ways in which a prefix of piles can end within `bounds`,
// with further piles and a largest pile of at least `least_size`. `prefix` holds what its
// aggregates have gathered, and the position's pile count, or 0 for any.
void find_ranges(const Claim& claim, const Bindings& prefix, int least_size, const Bounds& bounds,
                 std::vector<Range>& ranges);

}  // namespace cairn
