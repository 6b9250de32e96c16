// Checking alone: cheap and costly claims, by counting on a diagram and by walking a table.
#include <fmt/format.h>

#include "bench/suites.hpp"
#include "verifier/verify.hpp"

namespace cairn {
namespace {

void add_check(Engine engine, int piles, int size, const std::string& claim) {
  Question question;
  question.bounds = Bounds::box(piles, size);
  question.claim = parse_claim(claim);
  const std::string name =
      fmt::format("Checking/{} {}x{}: {}", engine == Engine::diagram ? "counting" : "walking",
                  piles, size, claim);
  add_benchmark(name, Threads::all, [=](benchmark::State& state, int threads) {
    const Budget budget({.threads = threads});
    const auto solution = solve(question.rules, question.bounds.domain(), engine, budget);
    time_in_process(state, static_cast<double>(count_positions(question.bounds, budget)), [&] {
      const Verification result = verify(question, *solution, budget);
      if (!result.counts) throw Inconclusive(result.reason);
    });
  });
}

}  // namespace

void add_claim_benchmarks() {
  for (const char* claim : {"paired", "xor(x) == 0", "paired && total % 7 != 3",
                            "max - min == distinct", "paired != (n == 7 && all(x == 13 * i + 5))",
                            "sum(i % 2 ? x : -x) == 0", "paired != (min == 50 && total == 777)"}) {
    add_check(Engine::diagram, 10, 100, claim);
  }
  for (const char* claim : {"paired", "xor(x) == 0", "sum(x * x * x) == 7"}) {
    add_check(Engine::table, 6, 50, claim);
  }
}

}  // namespace cairn
