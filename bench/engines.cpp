// Solving alone: each engine by bounds, threads and rules. "6x50" is 6 piles and 300 stones.
#include <fmt/format.h>

#include "bench/suites.hpp"
#include "solver/solve.hpp"
#include "verifier/stored/words.hpp"

namespace cairn {
namespace {

void add_solve(Engine engine, int piles, int size, const Rules& rules = {},
               Threads threads = Threads::all) {
  const Domain domain = Bounds::box(piles, size).domain();
  const std::string name = fmt::format("Solving/{} {}x{}{}", engine_names[static_cast<int>(engine)],
                                       piles, size, rule_arguments(rules));
  add_benchmark(name, threads, [=](benchmark::State& state, int count) {
    const Budget budget({.threads = count});
    time_in_process(state, static_cast<double>(count_positions(domain, budget)),
                    [&] { benchmark::DoNotOptimize(solve(rules, domain, engine, budget)); });
  });
}

}  // namespace

void add_engine_benchmarks() {
  const Rules misere{.misere = true};
  const Rules planted{.lost_at = {{1, 2, 4}, {7, 19, 30, 31, 44}}};

  for (const Engine engine : {Engine::reference, Engine::table, Engine::diagram}) {
    add_solve(engine, 4, 10);
    add_solve(engine, 6, 6);
  }
  add_solve(Engine::reference, 6, 6, {.transfer = Transfer::one});

  add_solve(Engine::table, 2, 20'000);
  add_solve(Engine::table, 40, 2);
  add_solve(Engine::table, 4, 500, {}, Threads::one_then_all);
  add_solve(Engine::table, 10, 12, {}, Threads::one_then_all);
  for (const Transfer transfer : {Transfer::any, Transfer::one, Transfer::merge, Transfer::none}) {
    add_solve(Engine::table, 6, 50, {.transfer = transfer}, Threads::one_then_all);
  }
  add_solve(Engine::table, 6, 50, misere);
  add_solve(Engine::table, 6, 50, planted);

  add_solve(Engine::diagram, 6, 50);
  add_solve(Engine::diagram, 10, 100);
  add_solve(Engine::diagram, 10, 100, misere);
  add_solve(Engine::diagram, 10, 100, planted);
  add_solve(Engine::diagram, 10, 1000);
  add_solve(Engine::diagram, 2, 100'000);
  add_solve(Engine::diagram, 300, 3);
}

}  // namespace cairn
