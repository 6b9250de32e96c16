// Solves a domain with the engine of one's choice.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "solver/losses/solution.hpp"

namespace cairn {

enum class Engine { automatic, diagram, table, reference };
inline constexpr std::array<std::string_view, 4> engine_names = {"auto", "diagram", "table",
                                                                 "reference"};

// Resolves `automatic` to the fastest engine for these rules. Throws BadInput if the engine asked
// for cannot solve them.
Engine choose_engine(Engine asked, const Rules& rules);

// Throws Inconclusive if it is plain from the start that solving `domain` would exceed the memory.
void require_room(const Rules& rules, Domain domain, Engine engine, const Budget& budget);

// Solves as much of `domain` as the budget allows: see Solution::stopped(). Throws Inconclusive if
// it cannot start.
std::unique_ptr<Solution> solve_within_budget(const Rules& rules, Domain domain, Engine engine,
                                              const Budget& budget);

// Solves all of `domain`, or throws Inconclusive.
std::unique_ptr<Solution> solve(const Rules& rules, Domain domain,
                                Engine engine = Engine::automatic, const Budget& budget = Budget());

}  // namespace cairn
