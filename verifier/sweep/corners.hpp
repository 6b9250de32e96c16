// Chooses which cells of a sweep to solve, so that the others can be read off their solutions.
//
// A *corner* is a cell that holds others. One solve of the largest cell would do for a whole grid,
// but nothing could be saved until it ended. So rounds of cheaper corners come first, each round
// four times the cost of the last, and all of them together about a fifth of the final one.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "verifier/sweep/cells.hpp"

namespace cairn {

// Both need their `reported`.
inline bool holds(const Cell& corner, const Cell& cell) {
  return corner.bounds.contains(cell.bounds) && corner.reported->contains(*cell.reported);
}

// In seconds, and infinite if the cell is out of reach.
using CostOfCell = std::function<double(const Cell&)>;

// Indexes of `cells`, in the order in which to solve them. Any cell may be left uncovered.
std::vector<std::size_t> choose_corners(std::span<const Cell> cells, const CostOfCell& cost);

}  // namespace cairn
