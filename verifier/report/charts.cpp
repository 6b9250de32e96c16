#include "verifier/report/charts.hpp"

#include <cmath>
#include <fmt/format.h>
#include <functional>

#include "verifier/stored/result.hpp"
#include "verifier/stored/words.hpp"

namespace cairn {
namespace {

using Measure =
    std::function<std::optional<double>(const StoredSweep&, const Bounds&, const Json&)>;

double total_seconds(const Json& result) {
  return std::max(result["seconds"]["total"].get<double>(), 1e-6);
}

double exponent_of(const std::string& digits) {
  const std::string leading = digits.substr(0, 15);
  return std::log10(std::stod(leading)) + static_cast<double>(digits.size() - leading.size());
}

// Sweeps whose cells share a solve say little about time, so they are left out beside any that do
// not.
Curves chart_of(const std::vector<StoredSweep>& sweeps, const std::string& title,
                const std::string& y_label, const Measure& measure) {
  const bool has_isolated = !std::ranges::all_of(sweeps, &StoredSweep::shares_a_solve);
  Curves chart{title, "positions within the bounds", y_label};
  int colour = 0;
  for (const StoredSweep& sweep : sweeps) {
    if (has_isolated && sweep.shares_a_solve()) continue;
    std::map<int, std::vector<Curves::Point>> lines;
    for (const auto& [cell, result] : sweep.results) {
      if (verdict_of(result) == Verdict::inconclusive) continue;
      if (const std::optional<double> y = measure(sweep, cell, result)) {
        lines[cell.piles].push_back({exponent_of(result["positions"]), *y});
      }
    }
    Curves::Series series{label_of(sweep), colour++};
    for (auto& [piles, line] : lines) series.lines.push_back(std::move(line));
    if (!lines.empty()) chart.series.push_back(std::move(series));
  }
  return chart;
}

}  // namespace

std::string label_of(const StoredSweep& sweep) {
  const Question& question = sweep.question;
  return fmt::format("{}{}{}", engine_names[static_cast<int>(question.engine)],
                     rule_arguments(question.rules),
                     question.claim.text == "paired" ? "" : ", claim " + question.claim.text);
}

Curves time_chart(const std::vector<StoredSweep>& sweeps) {
  return chart_of(
      sweeps, "Time to solve and check (a line for each pile count)", "seconds",
      [](const auto&, const auto&, const Json& result) { return total_seconds(result); });
}

Curves memory_chart(const std::vector<StoredSweep>& sweeps) {
  return chart_of(sweeps, "Peak memory (a line for each pile count)", "MB",
                  [](const auto&, const auto&, const Json& result) {
                    return std::max(result["peak_memory_bytes"].get<double>() / 0x1p20, 1.0);
                  });
}

Curves speed_up_chart(const std::vector<StoredSweep>& sweeps) {
  return chart_of(
      sweeps, "Speed-up over the reference engine, as far as it reaches", "times faster",
      [&](const StoredSweep& sweep, const Bounds& cell,
          const Json& result) -> std::optional<double> {
        if (sweep.question.engine == Engine::reference || sweep.shares_a_solve()) return {};
        for (const StoredSweep& other : sweeps) {
          const auto same = other.results.find(cell);
          if (other.question.engine == Engine::reference && !other.shares_a_solve() &&
              other.question.rules == sweep.question.rules &&
              other.question.claim.text == sweep.question.claim.text &&
              same != other.results.end() && verdict_of(same->second) != Verdict::inconclusive) {
            return total_seconds(same->second) / total_seconds(result);
          }
        }
        return {};
      });
}

Bars thread_chart(const std::vector<StoredBenchmark>& benchmarks) {
  Bars chart{"Speed-up over one thread"};
  for (const StoredBenchmark& one : benchmarks) {
    for (const StoredBenchmark& more : benchmarks) {
      if (one.threads == 1 && more.threads > 1 && one.group == more.group &&
          one.name == more.name) {
        chart.ratios.emplace_back(fmt::format("{}, {} threads", more.name, more.threads),
                                  one.seconds / more.seconds);
      }
    }
  }
  return chart;
}

HeatMap heat_map(const StoredSweep& sweep) {
  const Grid grid(sweep.results);
  HeatMap map{label_of(sweep),
              grid.column_name(),
              {grid.columns().begin(), grid.columns().end()},
              {grid.rows().begin(), grid.rows().end()}};
  for (int row = 0; row < std::ssize(map.rows); ++row) {
    for (int column = 0; column < std::ssize(map.columns); ++column) {
      if (const Json* result = grid.at(map.rows[row], map.columns[column])) {
        // A shared solve would give every cell the same shade.
        const double seconds = sweep.shares_a_solve() ? (*result)["seconds"]["check"].get<double>()
                                                      : total_seconds(*result);
        map.cells.push_back({column, row, std::max(seconds, 1e-5), verdict_of(*result)});
      }
    }
  }
  return map;
}

}  // namespace cairn
