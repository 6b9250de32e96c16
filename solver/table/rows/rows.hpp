// Solves a game of slides, a row at a time.
//
// A row holds every size of its free pile, even those below the face's own. So a position lies in a
// row for each of its piles, and in return no move from a row needs more than one word operation
// on another row.
//
// A slide only lowers piles, so a row reads only faces that lie at or below its own, pile by pile.
// The faces are cut into blocks by ranges of their first few piles, and the blocks whose ranges
// start at the same sum form a *wave*. No block of a wave lies below another, so threads need no
// locks.
#pragma once

#include <memory>

#include "solver/solution/solution.hpp"
#include "solver/table/rows/row_plan.hpp"

namespace cairn {

Cost cost_by_rows(const RowPlan& plan);
std::unique_ptr<Solution> solve_by_rows(const Job& job, const RowPlan& plan, const Budget& budget);

}  // namespace cairn
