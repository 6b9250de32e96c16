// What a folder of results holds: sweeps, in it or one folder down, and benchmarks.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "verifier/stored/provenance.hpp"
#include "verifier/sweep/results.hpp"

namespace cairn {

// What a cell with counts took.
struct CellCost {
  double positions_exponent;  // counts of positions outgrow a double
  double seconds;
  double peak_bytes;
};

struct StoredSweep {
  std::string file;  // relative to the folder
  Question question;
  CellVerdicts verdicts = {};  // never empty
  std::map<Bounds, CellCost> costs = {};
  std::set<Engine> engines = {};  // that gave counts
  bool shares_a_solve = false;    // whether some cells do, and so share its time and memory
  KnownCounterexamples known = {};
  RunFacts run = {};
  std::size_t planned_cells = 0;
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
  RunFacts benchmark_run;
};

// Reads sweep.jsonl, result.json and benchmarks.json. Throws BadInput if there is none, or if one
// is damaged.
Measurements read_measurements(const std::filesystem::path& folder, const Budget& budget);

}  // namespace cairn
