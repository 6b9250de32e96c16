// The reference engine: memoized search over literally generated moves.
//
// It is the oracle for the other engines and the baseline for benchmarks, so it stays short enough
// to check by eye.
#pragma once

#include <memory>

#include "solver/losses/loss_list.hpp"

namespace cairn {

std::unique_ptr<LossList> solve_by_reference(const Rules& rules, Domain domain,
                                             const Budget& budget);

}  // namespace cairn
