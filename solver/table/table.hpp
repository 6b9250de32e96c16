// The table engine: explicit retrograde analysis that decides every position, in parallel.
//
// It has three methods, and takes the cheapest that the game's facts allow:
//   layers/     any game whose layers can be ordered, a position at a time
//   rows/       rules that only lower the piles that they pick, a word of positions at a time
//   transfers/  the judge's game and its variants, by their covered faces
#pragma once

#include <memory>
#include <string_view>

#include "solver/solution/solution.hpp"

namespace cairn {

// What the engine needs and the game lacks, or "".
std::string_view unmet_need_of_table(const Game& game, Measure measure);
Cost cost_of_table(const Job& job);
std::unique_ptr<Solution> solve_by_table(const Job& job, const Budget& budget);

}  // namespace cairn
