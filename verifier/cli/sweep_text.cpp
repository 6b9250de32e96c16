#include "verifier/cli/sweep_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verifier/cli/console.hpp"
#include "verifier/stored/result.hpp"
#include "verifier/stored/words.hpp"

namespace cairn {
namespace {

constexpr std::size_t grid_width = 100;  // columns; wider grids continue below

// A few columns are each labelled. Many get one character each, and a label where there is room.
std::string grid_block(const Grid& grid, std::span<const int> columns) {
  const std::size_t label_width = std::to_string(columns.back()).size() + 1;
  const std::size_t width = label_width * columns.size() <= 70 ? label_width : 1;
  const std::size_t every = width > 1 ? 1 : 10;
  std::string text = fmt::format("piles \\ {}\n      ", grid.column_name());
  for (std::size_t at = 0; at < columns.size(); at += every) {
    text += fmt::format("{:<{}}", columns[at], at + every < columns.size() ? every * width : 1);
  }
  for (const int row : grid.rows()) {
    text += fmt::format("\n{:>5} ", row);
    for (const int column : columns) {
      const Json* result = grid.at(row, column);
      const char mark = result == nullptr ? ' ' : ".X?"[static_cast<int>(verdict_of(*result))];
      text += fmt::format("{:<{}}", mark, column == columns.back() ? 1 : width);
    }
  }
  return text + "\n\n";
}

}  // namespace

std::string describe_refutation(const SweepResults& results) {
  const std::optional<Position> smallest = smallest_counterexample(results);
  if (!smallest) return "";
  return fmt::format("Smallest counterexample: {}. To see why: {}\n", to_string(*smallest),
                     replay_command(question_of(results.begin()->second).rules, *smallest));
}

std::string describe_sweep(const SweepResults& results, double seconds) {
  const Question question = question_of(results.begin()->second);
  std::string text =
      fmt::format("claim  {}\nrules  {}\n\n", question.claim.text, describe(question.rules));
  const Grid grid(results);
  const std::vector<int> columns(grid.columns().begin(), grid.columns().end());
  for (std::size_t first = 0; first < columns.size(); first += grid_width) {
    text += grid_block(
        grid, std::span(columns).subspan(first, std::min(grid_width, columns.size() - first)));
  }
  std::vector<std::string> tallies;
  for (const auto& [verdict, cells] : count_verdicts(results)) {
    tallies.push_back(fmt::format("{} {} ({})", counted(cells, "cell"), to_string(verdict),
                                  ".X?"[static_cast<int>(verdict)]));
  }
  text += fmt::format("{}, in {}.\n{}", fmt::join(tallies, ", "), describe_seconds(seconds),
                      describe_refutation(results));
  for (const auto& [cell, result] : results) {
    if (verdict_of(result) != Verdict::inconclusive) continue;
    return text + fmt::format("First inconclusive cell: {}: {}.\n", describe(cell),
                              result.value("reason", ""));
  }
  return text;
}

Json sweep_json(const SweepResults& results) {
  Json json = {{"verdict", to_string(sweep_verdict(results))}, {"cells", Json::array()}};
  for (const auto& [cell, result] : results) json["cells"].push_back(result);
  return json;
}

std::string describe_rerun(const Rerun& rerun) {
  std::string text;
  for (const Change& change : rerun.changes) {
    text += fmt::format("moved: {}\n  {} was {}, is {}\n", change.cell, change.field,
                        change.before.dump(), change.after.dump());
  }
  for (const std::string& cell : rerun.unfinished) text += fmt::format("unfinished: {}\n", cell);
  const std::string cells = counted(rerun.cells, "cell");
  if (!rerun.changes.empty()) {
    return text + fmt::format("regression: {} moved, in a baseline of {}.\n",
                              counted(rerun.changes.size(), "field"), cells);
  }
  if (rerun.unfinished.empty()) return fmt::format("unchanged: all {} of the baseline.\n", cells);
  return text + fmt::format("inconclusive: {} of {} did not finish.\n",
                            with_commas(rerun.unfinished.size()), cells);
}

Json rerun_json(const Rerun& rerun) {
  Json changes = Json::array();
  for (const auto& [cell, field, before, after] : rerun.changes) {
    changes.push_back({{"cell", cell}, {"field", field}, {"before", before}, {"after", after}});
  }
  return {{"verdict", to_string(rerun.verdict())},
          {"cell_count", std::to_string(rerun.cells)},
          {"changes", changes},
          {"unfinished", rerun.unfinished}};
}

}  // namespace cairn
