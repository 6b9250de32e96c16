// What a folder of results holds: sweeps, in it or one folder down, and benchmarks.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "verifier/sweep/grid.hpp"
#include "verifier/verify.hpp"

namespace cairn {

struct StoredSweep {
  std::string file;  // relative to the folder
  Question question;
  SweepResults results;  // never empty
  Json run = {};         // see provenance(); null if unrecorded
  std::size_t planned_cells = 0;

  // Whether some cells share one solve, and so its time and memory.
  bool shares_a_solve() const;
};

// One Google Benchmark run, or the median of its repetitions, named "group/name" or
// "group/name/threads:N".
struct StoredBenchmark {
  std::string group;
  std::string name;
  int threads = 0;  // 0 if not varied
  double seconds = 0;
  std::optional<double> peak_bytes = {};
  std::optional<double> items_per_second = {};
};

struct Measurements {
  std::vector<StoredSweep> sweeps;
  std::vector<StoredBenchmark> benchmarks;
  Json benchmark_run;  // see provenance()
};

// Reads sweep.jsonl, result.json and benchmarks.json. Throws BadInput if there is none, or if one
// is damaged.
Measurements read_measurements(const std::filesystem::path& folder);

}  // namespace cairn
