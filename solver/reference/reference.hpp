// The reference engine: memoized depth-first search over literally generated moves.
//
// It takes every game and every measure. It is the oracle for the other engines and the baseline
// for benchmarks, so it stays short enough to check by eye.
#pragma once

#include <memory>
#include <span>

#include "solver/solution/solution.hpp"

namespace cairn {

Cost cost_of_reference(const Job& job);

// These throw BadInput, showing the play, if a position can repeat or play seems endless.
std::unique_ptr<Solution> solve_by_reference(const Job& job, const Budget& budget);

// Decides only the positions that play can reach from `starts`.
std::unique_ptr<Solution> search_from(const Game& game, std::span<const Position> starts,
                                      Measure measure, const Budget& budget);

}  // namespace cairn
