#include "verifier/report/charts.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <functional>
#include <utility>

#include "verifier/stored/words.hpp"
#include "verifier/sweep/grid.hpp"

namespace cairn {
namespace {

// More would leave no room for the labels.
constexpr std::size_t most_lines_in_a_series = 4;
constexpr std::size_t most_points_on_a_line = 40;

using CellMeasure =
    std::function<std::optional<double>(const StoredSweep&, const Bounds&, const CellCost&)>;

// Evenly spread, with the first and the last.
template <class Item>
std::vector<Item> at_most(std::size_t most, std::vector<Item> items) {
  if (items.size() <= most) return items;
  std::vector<Item> kept;
  kept.reserve(most);
  for (std::size_t at = 0; at < most; ++at)
    kept.push_back(std::move(items[at * (items.size() - 1) / (most - 1)]));
  return kept;
}

std::string engines_of(const StoredSweep& sweep) {
  std::vector<std::string_view> names;
  names.reserve(sweep.engines.size());
  for (const Engine engine : sweep.engines) names.push_back(to_string(engine));
  return fmt::format("{}", fmt::join(names, " and "));
}

// "table", "table --transfer none, claim xor(x) == 0"
std::string label_of(const StoredSweep& sweep) {
  const Question& question = sweep.question;
  return fmt::format("{}{}{}", engines_of(sweep), game_arguments(question.rules, question.measure),
                     question.claim.text == "paired" ? "" : ", claim " + question.claim.text);
}

// Sweeps whose cells share a solve say little about time, so they are left out beside any that do
// not.
Curves chart_of(const std::vector<StoredSweep>& sweeps, const std::string& title,
                const std::string& y_label, const CellMeasure& measure) {
  const bool has_isolated = std::ranges::any_of(sweeps, [](const StoredSweep& sweep) {
    return !sweep.shares_a_solve && !sweep.costs.empty();
  });
  Curves chart{title, "positions within the bounds", y_label};
  int colour = 0;
  for (const StoredSweep& sweep : sweeps) {
    if (has_isolated && sweep.shares_a_solve) continue;
    std::map<int, std::vector<Curves::Point>> by_piles;
    for (const auto& [cell, cost] : sweep.costs) {
      if (const std::optional<double> y = measure(sweep, cell, cost)) {
        by_piles[cell.piles].push_back({cost.positions_exponent, *y});
      }
    }
    std::vector<Curves::Line> lines;
    lines.reserve(by_piles.size());
    for (auto& [piles, points] : by_piles) {
      lines.push_back({counted(piles, "pile"), at_most(most_points_on_a_line, std::move(points))});
    }
    const Curves::Series series{label_of(sweep), colour++,
                                at_most(most_lines_in_a_series, std::move(lines))};
    if (!series.lines.empty()) chart.series.push_back(series);
  }
  return chart;
}

}  // namespace

Curves time_chart(const std::vector<StoredSweep>& sweeps) {
  return chart_of(sweeps, "Time to solve and check", "seconds",
                  [](const auto&, const auto&, const CellCost& cost) { return cost.seconds; });
}

Curves memory_chart(const std::vector<StoredSweep>& sweeps) {
  return chart_of(sweeps, "Peak memory", "MB", [](const auto&, const auto&, const CellCost& cost) {
    return std::max(cost.peak_bytes / 0x1p20, 1.0);
  });
}

Curves speed_up_chart(const std::vector<StoredSweep>& sweeps) {
  const auto is_reference = [](const StoredSweep& sweep) {
    return sweep.engines == std::set{Engine::reference};
  };
  return chart_of(
      sweeps, "Speed-up over the reference engine, as far as it reaches", "times faster",
      [&](const StoredSweep& sweep, const Bounds& cell,
          const CellCost& cost) -> std::optional<double> {
        if (is_reference(sweep) || sweep.shares_a_solve) return {};
        for (const StoredSweep& other : sweeps) {
          if (!is_reference(other) || other.shares_a_solve || !other.costs.contains(cell)) continue;
          if (question_rows(other.question) == question_rows(sweep.question)) {
            return other.costs.at(cell).seconds / cost.seconds;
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
  const Grid grid(sweep.verdicts);
  const Question& question = sweep.question;
  std::string claim =
      question.measure == Measure::outcome
          ? "Claim: "
          : fmt::format("Claim: {} value = ", measure_names[std::to_underlying(question.measure)]);
  claim += question.claim.text + (question.where ? ", where " + question.where->text : "");
  HeatMap map{claim, "Game: " + describe(question.rules), grid.column_name(), grid.columns(),
              grid.rows()};
  for (int row = 0; row < std::ssize(map.rows); ++row) {
    for (int column = 0; column < std::ssize(map.columns); ++column) {
      if (const auto verdict = grid.at(map.rows[row], map.columns[column])) {
        map.cells.push_back({column, row, *verdict});
      }
    }
  }
  return map;
}

}  // namespace cairn
