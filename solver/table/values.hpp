// Grundy values and distances under a transfer, for every position of a domain.
//
// A move keeps all the piles but the played one, or lets them grow, and lowers the total. So what a
// position reaches depends only on its faces and its total. For each pile count the totals are
// solved in turn, while values_reach.hpp keeps the values that each face has in reach so far.
#pragma once

#include <memory>

#include "solver/solution/solution.hpp"

namespace cairn {

bool can_solve_values(const Game& game, Measure measure);
Cost cost_of_values(const Job& job);
std::unique_ptr<Solution> solve_values(const Job& job, const Budget& budget);

}  // namespace cairn
