// Picks out of the measurements what each chart shows. A chart with nothing to show comes back with
// no series or bars.
#pragma once

#include "verifier/report/gnuplot.hpp"
#include "verifier/report/measurements.hpp"

namespace cairn {

// A series for each sweep, and in it a line for each of a few pile counts.
Curves time_chart(const std::vector<StoredSweep>& sweeps);
Curves memory_chart(const std::vector<StoredSweep>& sweeps);

// For cells that the reference engine also finished, with the same rules and claim.
Curves speed_up_chart(const std::vector<StoredSweep>& sweeps);

// For benchmarks that were run on one thread and on more.
Bars thread_chart(const std::vector<StoredBenchmark>& benchmarks);

HeatMap heat_map(const StoredSweep& sweep);

}  // namespace cairn
