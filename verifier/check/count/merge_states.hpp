// Finds the states of a fold that the claim can no longer tell apart.
//
// Once the smallest pile is 7, `min == 50 && total == 777` is false whatever follows, and the total
// gathered so far has ceased to matter. So each term that has just one possible value is replaced
// by that value. Two states are alike if that leaves the same expression, and they agree on the
// aggregates which it still reads. Either can then stand for the other in every continuation.
#pragma once

#include "verifier/check/flat/ranges.hpp"
#include "verifier/claim/fold.hpp"

namespace cairn {

// For each of `states`, the number of the first that is alike, for positions within `bounds` whose
// further piles and largest pile have at least `least_size` stones.
std::vector<std::uint32_t> first_alike(const Claim& claim, const StateSet& states, int least_size,
                                       const Bounds& bounds, const Budget& budget);

}  // namespace cairn
