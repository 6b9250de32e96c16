// Shrinks a diagram that will be read only up to some pile size.
//
// A solution ends at some total, so its nodes differ by how many stones they still allow, although
// within a box that limit never binds. A check would keep them all apart, at a cost that grows as
// the square of the size. So wherever a node offers the same continuations at every level up to
// that size, it is replaced by a *loop*: one node whose `right` edge leads back to itself. Each
// loop is compared with the node that it replaces, so nothing is assumed about the game.
#pragma once

#include "solver/solution/columns.hpp"

namespace cairn {

// Holds the same positions as `columns` among those with no pile above `max_size`. In `columns`,
// children must come before their parents.
LossColumns with_loops(const LossColumns& columns, int max_size, const Budget& budget);

}  // namespace cairn
