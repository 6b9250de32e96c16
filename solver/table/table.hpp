// The table engine: explicit retrograde analysis that decides every position, for every rule.
//
// It takes one pile count at a time. For each total in turn it scans the layer for positions with
// no covered face, which are the losses, and then covers the faces that can reach them. Every move
// discards a stone, so a scan needs only the covering done for lower totals; the two phases never
// overlap, and each runs in parallel.
#pragma once

#include <memory>

#include "solver/losses/loss_list.hpp"

namespace cairn {

// Throws Inconclusive at once, naming bounds that would fit, if the tables cannot fit in memory.
std::unique_ptr<LossList> solve_by_table(const Rules& rules, Domain domain, const Budget& budget);

}  // namespace cairn
