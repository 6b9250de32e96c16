// Finds the largest bounds that a job can afford, by estimates and never by the clock.
#pragma once

#include <functional>
#include <optional>

#include "solver/solve.hpp"

namespace cairn {

using CostOfBounds = std::function<Cost(const Bounds&)>;

// The bounds `within`, with the total lowered as far as it takes to cost at most `seconds` and to
// fit in the memory. These hold the smallest positions of `within`.
Bounds affordable_part(const Bounds& within, double seconds, const CostOfBounds& cost,
                       const Budget& budget);

// The largest box inside `within` that costs at most `seconds` and fits in the memory. Boxes grow
// to 6 piles of 12, then in size, then in piles. With `keeps_piles`, only the size is lowered.
Bounds affordable_box(const Bounds& within, double seconds, const CostOfBounds& cost,
                      const Budget& budget, bool keeps_piles = false);

// Adds to the answer of why_out_of_reach() what was asked, and bounds that would do.
std::string explain_out_of_reach(const Bounds& asked, const std::string& why,
                                 const CostOfBounds& cost, const Budget& budget);

// `usual` if that is within easy reach, and otherwise the box that takes about a second.
Bounds suited_bounds(const Bounds& usual, const CostOfBounds& cost, const Budget& budget,
                     bool keeps_piles = false);

}  // namespace cairn
