// The table engine: explicit retrograde analysis that decides every position, for every rule.
//
// It takes one pile count at a time. For each total in turn it scans the layer for positions with
// no covered face, which are the losses, and then covers the faces that can reach them. Every move
// discards a stone, so a scan needs only the covering done for lower totals; the two phases never
// overlap, and each runs in parallel.
#pragma once

#include <memory>

#include "solver/solution/loss_list.hpp"

namespace cairn {

// What the engine needs and the game lacks, or "".
std::string_view unmet_need_of_table(const Game& game, Measure measure);
Cost cost_of_table(const Job& job);
std::unique_ptr<Solution> solve_by_table(const Job& job, const Budget& budget);

}  // namespace cairn
