// Solves a game with the engine of one's choice.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "solver/budget/errors.hpp"
#include "solver/solution/solution.hpp"

namespace cairn {

enum class Engine { automatic, diagram, table, reference, heap };
inline constexpr std::array<std::string_view, 5> engine_names = {"auto", "diagram", "table",
                                                                 "reference", "heap"};

inline std::string_view to_string(Engine engine) {
  return engine_names[std::to_underlying(engine)];
}

struct Method {
  Engine engine = Engine::automatic;
  Measure measure = Measure::outcome;
  bool is_counted = false;  // as in Job; it changes only the estimate
};

// Every function here throws BadInput if the bounds or positions are past the limits, if the engine
// asked for cannot solve the game, or if the rules turn out to be no game.

// The engines that can solve the game: the one asked for, or for `automatic` all, best first.
std::vector<Engine> able_engines(const Game& game, Method method);

// The engine to use, and what it would cost. `automatic` takes the best that fits in the memory.
struct Plan {
  Engine engine;
  Cost cost;
};
Plan plan_solve(const Game& game, const Bounds& bounds, Method method, const Budget& budget);

// Why a job of this cost is not to be started, or "": it needs more than the memory limit, or far
// more than the time limit, which is taken to be `patience_seconds` where there is none.
inline constexpr double patience_seconds = 600;
std::string why_out_of_reach(Cost cost, const Budget& budget);

// Solves as much of `bounds` as the budget allows: see Solution::stopped(). Throws Inconclusive if
// it cannot start.
std::unique_ptr<Solution> solve_within_budget(const Game& game, const Bounds& bounds, Method method,
                                              const Budget& budget);

// Solves all of `bounds`, or throws Inconclusive: at once, if they are out of reach.
std::unique_ptr<Solution> solve(const Game& game, const Bounds& bounds, Method method = {},
                                const Budget& budget = Budget());
std::unique_ptr<Solution> solve(const Rules& rules, Domain domain,
                                Engine engine = Engine::automatic, const Budget& budget = Budget());

// Decides these positions and their moves, in the cheapest way. Its bounds() may hold none of them.
std::unique_ptr<Solution> solve_positions(const Game& game, std::span<const Position> positions,
                                          Method method = {}, const Budget& budget = Budget());

}  // namespace cairn
