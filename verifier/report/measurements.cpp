#include "verifier/report/measurements.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/stored/result.hpp"
#include "verifier/system/files.hpp"

namespace cairn {
namespace {

namespace fs = std::filesystem;

// A file may hold several questions, as a baseline does. Each becomes a sweep.
void read_sweeps(const fs::path& folder, const fs::path& name, std::vector<StoredSweep>& sweeps) {
  const fs::path file = folder / name;
  if (!exists(file)) return;
  const std::string text = read_file(file);
  std::map<std::string, StoredSweep> by_question;
  for (Json& result : parse_results(whole_lines(text), file)) {
    Question question = question_of(result);
    const Bounds cell = std::exchange(question.bounds, {});
    const auto [sweep, is_new] =
        by_question.try_emplace(to_json(question).dump(), StoredSweep{name, question, {}});
    sweep->second.results[cell] = std::move(result);
  }
  for (auto& entry : by_question) {
    StoredSweep& sweep = sweeps.emplace_back(std::move(entry.second));
    const fs::path plan_file = file.parent_path() / "sweep.json";
    if (name.filename() != "sweep.jsonl" || !exists(plan_file)) continue;
    read_json_file(plan_file, [&](const Json& plan) {
      sweep.run = plan.at("run");
      sweep.planned_cells = plan.at("cells").size();
    });
  }
}

StoredBenchmark benchmark_of(const Json& run) {
  static const std::map<std::string, double> units = {
      {"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
  if (run.value("error_occurred", false)) {
    throw BadInput(fmt::format("the benchmark {} failed", run.at("name").dump()));
  }
  StoredBenchmark benchmark;
  std::string name = run.at("run_name");
  for (const std::string_view suffix : {"/real_time", "/min_time:"}) {
    name = name.substr(0, name.rfind(suffix));
  }
  if (const std::size_t at = name.rfind("/threads:"); at != std::string::npos) {
    benchmark.threads = std::stoi(name.substr(name.find(':', at) + 1));
    name.resize(at);
  }
  benchmark.group = name.substr(0, name.find('/'));
  benchmark.name = name.substr(name.find('/') + 1);
  benchmark.seconds = run.at("real_time").get<double>() * units.at(run.at("time_unit"));
  if (run.contains("peak_bytes")) benchmark.peak_bytes = run["peak_bytes"];
  if (run.contains("items_per_second")) benchmark.items_per_second = run["items_per_second"];
  return benchmark;
}

}  // namespace

bool StoredSweep::shares_a_solve() const {
  return std::ranges::any_of(results, [](const auto& cell) {
    return cell.second.value("shared_solve", Json()) == Json(true);
  });
}

Measurements read_measurements(const fs::path& folder) {
  if (!is_directory(folder)) throw BadInput(folder.string() + " is not a folder of results");
  std::set<fs::path> places = {""};
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.is_directory()) places.insert(entry.path().filename());
  }
  Measurements found;
  for (const fs::path& place : places) {
    for (const char* name : {"sweep.jsonl", "result.json"}) {
      read_sweeps(folder, place / name, found.sweeps);
    }
  }
  if (const fs::path file = folder / "benchmarks.json"; exists(file)) {
    read_json_file(file, [&](const Json& json) {
      found.benchmark_run = json.at("context");
      // Interleaved repetitions finish in any order.
      std::multimap<int, StoredBenchmark> in_order;
      for (const Json& run : json.at("benchmarks")) {
        if (run.at("repetitions") == 1 || run.value("aggregate_name", "") == "median" ||
            run.contains("error_occurred")) {
          in_order.emplace(run.at("family_index").get<int>(), benchmark_of(run));
        }
      }
      for (auto& entry : in_order) found.benchmarks.push_back(std::move(entry.second));
    });
  }
  if (found.sweeps.empty() && found.benchmarks.empty()) {
    throw BadInput(
        fmt::format("{} holds no results; make some with: cairn sweep --out DIR", folder.string()));
  }
  return found;
}

}  // namespace cairn
