#include "solver/solve.hpp"

#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/budget/machine.hpp"
#include "solver/diagram/diagram.hpp"
#include "solver/heap/heap.hpp"
#include "solver/reference/reference.hpp"
#include "solver/table/table.hpp"

namespace cairn {
namespace {

struct EngineEntry {
  Engine engine;
  std::string_view (*unmet_need)(const Game&, Measure);
  Cost (*cost)(const Job&);
  std::unique_ptr<Solution> (*solve)(const Job&, const Budget&);
};

// Best first.
const std::array<EngineEntry, 4> engines = {{
    {Engine::heap, unmet_need_of_heap, cost_of_heap, solve_by_heap},
    {Engine::diagram, unmet_need_of_diagram, cost_of_diagram, solve_by_diagram},
    {Engine::table, unmet_need_of_table, cost_of_table, solve_by_table},
    {Engine::reference, [](const Game&, Measure) { return std::string_view(); }, cost_of_reference,
     solve_by_reference},
}};

const EngineEntry& entry_of(Engine engine) {
  const auto* entry = std::ranges::find(engines, engine, &EngineEntry::engine);
  if (entry == engines.end()) throw BadInput("there is no such engine");
  return *entry;
}

Job job_for(const Game& game, const Bounds& bounds, Method method, const Budget& budget) {
  require_valid(bounds);
  return {game, bounds.tightened(), method.measure, method.is_counted,
          static_cast<double>(budget.memory_limit())};
}

}  // namespace

std::vector<Engine> able_engines(const Game& game, Method method) {
  if (method.measure == Measure::grundy && game.rules().misere) {
    throw BadInput("Grundy values are for normal play only, and this game is misere");
  }
  std::vector<Engine> able;
  for (const EngineEntry& entry : engines) {
    if (entry.unmet_need(game, method.measure).empty()) able.push_back(entry.engine);
  }
  if (method.engine == Engine::automatic) return able;
  const std::string_view need = entry_of(method.engine).unmet_need(game, method.measure);
  if (need.empty()) return {method.engine};
  throw BadInput(fmt::format("the {} engine needs {}; the {} engine can solve this",
                             to_string(method.engine), need, to_string(able.front())));
}

Plan plan_solve(const Game& game, const Bounds& bounds, Method method, const Budget& budget) {
  const Job job = job_for(game, bounds, method, budget);
  std::optional<Plan> best;
  for (const Engine engine : able_engines(game, method)) {
    const Plan plan{engine, entry_of(engine).cost(job)};
    if (plan.cost.bytes <= job.most_bytes) return plan;
    if (!best || plan.cost.bytes < best->cost.bytes) best = plan;
  }
  return *best;
}

std::string why_out_of_reach(Cost cost, const Budget& budget) {
  if (const auto limit = static_cast<double>(budget.memory_limit()); cost.bytes > limit) {
    return fmt::format("it needs {}{}, but the memory limit is {}",
                       cost.bytes < 0x1p60 ? "about " : "", describe_bytes(cost.bytes),
                       describe_bytes(limit));
  }
  // An estimate may be several times too high, and a run that is cut short still says something.
  const bool has_limit = std::isfinite(budget.seconds_left());
  if (cost.seconds <= std::max(patience_seconds, has_limit ? 10 * budget.seconds_left() : 0))
    return "";
  return fmt::format(
      "it would take {}{}{}", cost.seconds < 1e7 ? "about " : "", describe_seconds(cost.seconds),
      has_limit || cost.seconds >= 1e7 ? "" : ", so it starts only under a time limit that long");
}

std::unique_ptr<Solution> solve_within_budget(const Game& game, const Bounds& bounds, Method method,
                                              const Budget& budget) {
  const Plan plan = plan_solve(game, bounds, method, budget);
  if (const std::string why = why_out_of_reach({0, plan.cost.bytes}, budget); !why.empty()) {
    throw Inconclusive(fmt::format("solving {} is out of reach: {}", describe(bounds), why));
  }
  return entry_of(plan.engine).solve(job_for(game, bounds, method, budget), budget);
}

std::unique_ptr<Solution> solve(const Game& game, const Bounds& bounds, Method method,
                                const Budget& budget) {
  const Plan plan = plan_solve(game, bounds, method, budget);
  if (const std::string why = why_out_of_reach(plan.cost, budget); !why.empty()) {
    // Rules that are no game are the better thing to hear of, and small positions show most.
    solve_by_reference(
        job_for(game, {std::min(bounds.piles, 2), std::min(bounds.max_size, 4), 8}, method, budget),
        budget);
    throw Inconclusive(fmt::format("solving {} is out of reach: {}", describe(bounds), why));
  }
  auto solution = entry_of(plan.engine).solve(job_for(game, bounds, method, budget), budget);
  if (solution->stopped().empty()) return solution;
  throw Inconclusive(fmt::format("{}, after solving {}; the job needs {}", solution->stopped(),
                                 describe(solution->bounds()), describe(bounds)));
}

std::unique_ptr<Solution> solve(const Rules& rules, Domain domain, Engine engine,
                                const Budget& budget) {
  return solve(Game(rules), Bounds::of(domain), {engine}, budget);
}

std::unique_ptr<Solution> solve_positions(const Game& game, std::span<const Position> positions,
                                          Method method, const Budget& budget) {
  Bounds hull{0, 0, 0};
  for (const Position& position : positions) {
    require_valid(position.sizes());
    hull = {std::max(hull.piles, position.pile_count()),
            std::max(hull.max_size, position.largest_pile()),
            std::max(hull.max_total, position.total_stones())};
  }
  // Play may reach far fewer positions than the bounds hold.
  const Plan plan = plan_solve(game, hull, method, budget);
  const bool searches =
      plan.engine == Engine::reference || (method.engine == Engine::automatic && !game.transfer() &&
                                           !why_out_of_reach(plan.cost, budget).empty());
  if (!searches) return solve(game, hull, {plan.engine, method.measure}, budget);
  const bool has_limit = std::isfinite(budget.seconds_left());
  return search_from(game, positions, method.measure,
                     has_limit ? budget : budget.portion(patience_seconds / 10));
}

}  // namespace cairn
