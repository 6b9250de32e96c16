// The ways of checking. Walking and counting share the claim's fold and nothing else.
#pragma once

#include "verifier/check/findings.hpp"

namespace cairn {

// Evaluates the claim afresh at each position. It takes every claim, filter and measure.
Findings check_one_by_one(const Solution& solution, const Check& check, const Budget& budget);

// For a claim about outcomes that folds.
Findings check_by_walking(const Solution& solution, const Claim& claim, const Bounds& bounds,
                          std::size_t wanted, const Budget& budget);

// The same without listing the positions. Gives nothing if the solution has no columns, or the
// claim's fold has more than `most_fold_states` states at one pile size.
std::optional<Findings> check_by_counting(const Solution& solution, const Claim& claim,
                                          const Bounds& bounds, std::size_t wanted,
                                          const Budget& budget);
inline constexpr std::size_t most_fold_states = 1 << 20;

}  // namespace cairn
