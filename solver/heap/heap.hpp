// The heap engine, for games that are sums of their piles.
//
// It solves single piles in ascending order. shape.hpp derives how a rule depends on its choices,
// options.hpp uses that to list what a pile reaches in a short form, and mex.hpp finds the least
// value missed. A pile whose moves grow or may fault goes to the plain search of pile_values.hpp.
// xor_solution.hpp answers for whole positions.
#pragma once

#include <memory>

#include "solver/solution/solution.hpp"

namespace cairn {

// What the engine needs and the game lacks, or "".
std::string_view unmet_need_of_heap(const Game& game, Measure measure);
Cost cost_of_heap(const Job& job);
std::unique_ptr<Solution> solve_by_heap(const Job& job, const Budget& budget);

}  // namespace cairn
