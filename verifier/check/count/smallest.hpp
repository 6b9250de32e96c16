// Lists the smallest of the positions that the counting check has counted.
#pragma once

#include <vector>

#include "verifier/check/count/level.hpp"

namespace cairn {

// The first `wanted` non-empty positions, in order, whose completion passes `test`. `bounds` must
// be tight, and those positions must have at most `ceiling` stones.
std::vector<Position> smallest_positions(const LossColumns& losses, const Claim& claim,
                                         const Bounds& bounds, bool (Completion::*test)() const,
                                         std::size_t wanted, int ceiling, const Budget& budget);

}  // namespace cairn
