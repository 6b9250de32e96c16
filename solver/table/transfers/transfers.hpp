// Solves the transfers by their covered faces.
//
// It takes one pile count at a time. For each total in turn it scans the layer for positions with
// no covered face, which are the losses, and then covers the faces that can reach them. Every move
// discards a stone, so a scan needs only the covering done for lower totals; the two phases never
// overlap, and each runs in parallel.
#pragma once

#include <memory>

#include "solver/solution/loss_list.hpp"

namespace cairn {

// The game must be a transfer.
Cost cost_by_faces(const Job& job);
std::unique_ptr<Solution> solve_by_faces(const Job& job, const Budget& budget);

}  // namespace cairn
