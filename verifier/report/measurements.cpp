#include "verifier/report/measurements.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/stored/plan.hpp"
#include "verifier/system/files.hpp"

namespace cairn {
namespace {

namespace fs = std::filesystem;

double exponent_of(const Count& count) {
  const std::string digits = std::max(count, Count(1)).str();
  const std::string leading = digits.substr(0, 15);
  return std::log10(std::stod(leading)) + static_cast<double>(digits.size() - leading.size());
}

// A resumed sweep may have several lines for one cell.
void add_result(StoredSweep& sweep, const Result& result) {
  const Verification& found = result.found;
  sweep.known.learn(result);
  Verdict& verdict = sweep.verdicts.try_emplace(result.bounds, found.verdict).first->second;
  if (verdict == Verdict::inconclusive || found.verdict == Verdict::refuted)
    verdict = found.verdict;
  if (!found.counts) return;
  sweep.costs[result.bounds] = {exponent_of(found.counts->positions),
                                std::max(result.total_seconds, 1e-6),
                                static_cast<double>(found.peak_memory_bytes)};
  sweep.engines.insert(found.engine);
  sweep.shares_a_solve = sweep.shares_a_solve || result.shared_solve == true;
}

// A file may hold several questions, as a baseline does. Each becomes a sweep.
void read_sweeps(const fs::path& folder, const fs::path& name, const Budget& budget,
                 std::vector<StoredSweep>& sweeps) {
  const fs::path file = folder / name;
  if (!exists(file)) return;
  const bool is_journal = name.filename() == "sweep.jsonl";
  std::optional<SweepPlan> plan;
  if (const fs::path plan_file = file.parent_path() / "sweep.json";
      is_journal && exists(plan_file)) {
    plan = read_plan(plan_file, budget);
  }
  std::map<std::string, StoredSweep> by_question;
  std::shared_ptr<const Question> last;
  StoredSweep* sweep = nullptr;
  const auto take = [&](const std::shared_ptr<const Question>& question, const Result& result) {
    if (std::exchange(last, question) != question) {
      // The cells of one plan may have been solved by different engines.
      const bool is_planned = plan && difference(plan->question, *question).empty();
      StoredSweep fresh{name, is_planned ? plan->question : *question};
      if (is_planned) {
        fresh.run = plan->run;
        fresh.planned_cells = plan->cells.size();
      }
      sweep = &by_question.try_emplace(json_text(to_json(fresh.question)), fresh).first->second;
    }
    add_result(*sweep, result);
  };
  read_results(file, is_journal ? TornLine::drop : TornLine::refuse, budget, take);
  for (auto& entry : by_question) {
    StoredSweep& read = sweeps.emplace_back(std::move(entry.second));
    for (auto& [cell, verdict] : read.verdicts) {
      if (read.known.refutes(cell)) verdict = Verdict::refuted;
    }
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

Measurements read_measurements(const fs::path& folder, const Budget& budget) {
  if (!is_directory(folder)) throw BadInput(folder.string() + " is not a folder of results");
  std::set<fs::path> places = {""};
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.is_directory()) places.insert(entry.path().filename());
  }
  Measurements found;
  for (const fs::path& place : places) {
    for (const char* name : {"sweep.jsonl", "result.json"}) {
      read_sweeps(folder, place / name, budget, found.sweeps);
    }
  }
  if (const fs::path file = folder / "benchmarks.json"; exists(file)) {
    read_json_file(file, [&](const Json& json) {
      found.benchmark_run = run_facts_of(json.at("context"));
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
