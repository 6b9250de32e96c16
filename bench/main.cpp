#include "bench/suites.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/stored/provenance.hpp"

namespace cairn {

void add_benchmark(const std::string& name, Threads threads,
                   const std::function<void(benchmark::State&, int threads)>& measure) {
  const auto add = [&](const std::string& full_name, int count) {
    benchmark::RegisterBenchmark(full_name.c_str(), measure, count)
        ->UseRealTime()
        ->MinTime(0.3)
        ->Unit(benchmark::kMillisecond);
  };
  const int cores = usable_cores();
  if (threads == Threads::all || cores == 1) return add(name, cores);
  for (const int count : {1, cores}) add(name + "/threads:" + std::to_string(count), count);
}

void time_in_process(benchmark::State& state, double positions, const std::function<void()>& work) {
  restart_peak_memory();
  for ([[maybe_unused]] const auto iteration : state) work();
  state.counters["peak_bytes"] = static_cast<double>(peak_resident_bytes());
  state.counters["items_per_second"] = {positions, benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace cairn

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  const cairn::Json run = cairn::provenance("scripts/bench");
  for (const auto& fact : run.items()) benchmark::AddCustomContext(fact.key(), fact.value());
  cairn::add_command_benchmarks();
  cairn::add_engine_benchmarks();
  cairn::add_claim_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
}
