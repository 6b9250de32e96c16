#include "solver/solve.hpp"

#include <fmt/core.h>

#include "solver/reference/reference.hpp"
#include "solver/run/errors.hpp"

namespace cairn {

Engine choose_engine(Engine asked, const Rules& /*rules*/) {
  if (asked == Engine::automatic || asked == Engine::reference) return Engine::reference;
  throw BadInput("only --engine reference is built");
}

std::unique_ptr<Solution> solve_within_budget(const Rules& rules, Domain domain, Engine engine,
                                              const Budget& budget) {
  choose_engine(engine, rules);
  return solve_by_reference(rules, domain, budget);
}

std::unique_ptr<Solution> solve(const Rules& rules, Domain domain, Engine engine,
                                const Budget& budget) {
  auto solution = solve_within_budget(rules, domain, engine, budget);
  if (solution->stopped().empty()) return solution;
  throw Inconclusive(fmt::format("{}, after solving {}; the job needs {}", solution->stopped(),
                                 describe(solution->domain()), describe(domain)));
}

}  // namespace cairn
