#include "solver/solve.hpp"

#include <fmt/core.h>

#include "solver/diagram/diagram.hpp"
#include "solver/reference/reference.hpp"
#include "solver/run/errors.hpp"
#include "solver/table/footprint.hpp"
#include "solver/table/table.hpp"

namespace cairn {

Engine choose_engine(Engine asked, const Rules& rules) {
  const bool diagram_fits = rules.transfer == Transfer::any;
  if (asked == Engine::automatic) return diagram_fits ? Engine::diagram : Engine::table;
  if (asked == Engine::diagram && !diagram_fits) {
    throw BadInput(
        fmt::format("--engine diagram solves only --transfer any; for --transfer {} use --engine "
                    "table, or leave the choice to --engine auto",
                    transfer_names[static_cast<int>(rules.transfer)]));
  }
  return asked;
}

void require_room(const Rules& rules, Domain domain, Engine engine, const Budget& budget) {
  if (choose_engine(engine, rules) == Engine::table) plan_tables(rules.transfer, domain, budget);
}

std::unique_ptr<Solution> solve_within_budget(const Rules& rules, Domain domain, Engine engine,
                                              const Budget& budget) {
  switch (choose_engine(engine, rules)) {
    case Engine::diagram:
      return solve_by_diagram(rules, domain, budget);
    case Engine::table:
      return solve_by_table(rules, domain, budget);
    default:
      return solve_by_reference(rules, domain, budget);
  }
}

std::unique_ptr<Solution> solve(const Rules& rules, Domain domain, Engine engine,
                                const Budget& budget) {
  auto solution = solve_within_budget(rules, domain, engine, budget);
  if (solution->stopped().empty()) return solution;
  throw Inconclusive(fmt::format("{}, after solving {}; the job needs {}", solution->stopped(),
                                 describe(solution->domain()), describe(domain)));
}

}  // namespace cairn
