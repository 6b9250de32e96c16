// The benchmark suites. A benchmark is named "group/name", which `cairn report` makes a table row.
#pragma once

#include <benchmark/benchmark.h>
#include <functional>
#include <string>

namespace cairn {

enum class Threads { all, one_then_all };

// `measure` is given the thread count to use, and runs the timing loop.
void add_benchmark(const std::string& name, Threads threads,
                   const std::function<void(benchmark::State&, int threads)>& measure);

// Times `work`, which decides or checks `positions` positions, and notes the peak memory.
void time_in_process(benchmark::State& state, double positions, const std::function<void()>& work);

void add_engine_benchmarks();
void add_claim_benchmarks();
void add_command_benchmarks();

}  // namespace cairn
