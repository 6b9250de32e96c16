// Lists the smallest of the positions that the counting check has counted.
#pragma once

#include <vector>

#include "verifier/check/count/level.hpp"

namespace cairn {

// The first `wanted` non-empty positions, in order, whose completion passes `test`. They must have
// at most `ceiling` stones.
std::vector<Position> smallest_positions(const CountJob& job, bool (Completion::*test)() const,
                                         std::size_t wanted, int ceiling, const Budget& budget);

}  // namespace cairn
