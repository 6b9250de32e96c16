// The heap engine, for games that are sums of their piles.
#pragma once

#include <memory>

#include "solver/solution/solution.hpp"

namespace cairn {

// What the engine needs and the game lacks, or "".
std::string_view unmet_need_of_heap(const Game& game, Measure measure);
Cost cost_of_heap(const Job& job);
std::unique_ptr<Solution> solve_by_heap(const Job& job, const Budget& budget);

}  // namespace cairn
