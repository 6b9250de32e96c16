#include "verifier/cli/sweep_text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/budget/machine.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/sweep/grid.hpp"

namespace cairn {
namespace {

constexpr std::size_t grid_width = 100;  // columns; wider grids continue below
constexpr std::size_t most_unfinished_shown = 20;

char mark_of(Verdict verdict) { return ".X?"[static_cast<int>(verdict)]; }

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
      const std::optional<Verdict> verdict = grid.at(row, column);
      text += verdict ? mark_of(*verdict) : ' ';
      if (column != columns.back()) text.append(width - 1, ' ');
    }
  }
  return text + "\n\n";
}

std::string sweep_headline(const Question& question, const SweepResults& results,
                           const CellVerdicts& verdicts) {
  std::map<Verdict, std::size_t> cells = count_verdicts(verdicts);
  const std::string all = counted(verdicts.size(), "cell");
  const std::string claim = name_of_claim(question.claim);
  if (cells.contains(Verdict::refuted)) {
    return fmt::format("refuted: {} fails in {} of {}.\n", claim,
                       with_commas(cells[Verdict::refuted]), all);
  }
  if (cells.contains(Verdict::inconclusive)) {
    return fmt::format("inconclusive: {} holds in {} of {}, and the rest did not finish.\n", claim,
                       with_commas(cells[Verdict::verified]), all);
  }
  if (results.verdict() == Verdict::inconclusive) {
    return fmt::format(
        "inconclusive: the filter holds at no position of the {}, so nothing was checked.\n", all);
  }
  const Result* largest = nullptr;
  results.for_each([&](const Result& result) {
    if (largest == nullptr || result.found.counts->positions >= largest->found.counts->positions)
      largest = &result;
  });
  return fmt::format("verified: {} holds in all {}; the largest is {}.\n", claim, all,
                     describe(largest->bounds));
}

// "[A,B,C]"
template <class Item>
void write_list(const std::vector<Item>& items, const Sink& sink, auto text_of) {
  sink("[");
  for (const Item& item : items) sink((&item == items.data() ? "" : ",") + text_of(item));
  sink("]");
}

}  // namespace

std::string describe_sweep(const Question& question, const SweepResults& results, double seconds) {
  const CellVerdicts verdicts = results.verdicts();
  std::string text = sweep_headline(question, results, verdicts);
  if (const auto& smallest = results.known().smallest()) {
    text +=
        fmt::format("Smallest counterexample: {}. To see why: {}\n", to_string(smallest->position),
                    replay_command(question.rules, smallest->position, question.measure));
  }
  text += "\n";
  const Grid grid(verdicts);
  const std::span columns(grid.columns());
  for (std::size_t first = 0; first < columns.size(); first += grid_width) {
    text += grid_block(grid, columns.subspan(first, std::min(grid_width, columns.size() - first)));
  }
  std::vector<std::string> tallies;
  for (const auto& [verdict, cells] : count_verdicts(verdicts)) {
    tallies.push_back(
        fmt::format("{} {} ({})", counted(cells, "cell"), to_string(verdict), mark_of(verdict)));
  }
  text += fmt::format("{}.\n", fmt::join(tallies, ", "));
  std::size_t uncounted = 0;
  std::string first;
  results.for_each([&](const Result& result) {
    if (!result.found.counts && uncounted++ == 0) {
      first = fmt::format("{}: {}", describe(result.bounds), result.found.reason);
    }
  });
  if (uncounted > 0) {
    text += fmt::format("No counts for {}. The first is {}.\n", counted(uncounted, "cell"), first);
  }
  return text + "\n" + question_rows(question) + labelled_row("time", describe_seconds(seconds));
}

void write_sweep_json(const Question& question, const SweepResults& results, const Sink& sink) {
  sink(fmt::format(R"({{"verdict":"{}","cells":[)", to_string(results.verdict())));
  const ResultWriter writer(question);
  std::string_view comma;
  results.for_each([&](const Result& result) {
    sink(std::exchange(comma, ","));
    writer.write(result, sink);
  });
  sink("]}\n");
}

void write_rerun(const Rerun& rerun, const Sink& sink) {
  const std::string cells = counted(rerun.cells, "cell");
  if (!rerun.changes.empty()) {
    sink(fmt::format("refuted: {} moved in a baseline of {}, which is a regression.\n",
                     counted(rerun.changes.size(), "field"), cells));
  } else if (!rerun.unfinished.empty()) {
    sink(fmt::format("inconclusive: {} of {} did not finish.\n",
                     with_commas(rerun.unfinished.size()), cells));
  } else {
    sink(fmt::format("verified: the baseline of {} is unchanged.\n", cells));
  }
  for (const auto& [cell, field, before, after] : rerun.changes) {
    sink(fmt::format("moved: {}\n  {} was {}, is {}\n", cell, field, before, after));
  }
  const std::size_t shown = std::min(rerun.unfinished.size(), most_unfinished_shown);
  for (const std::string& cell : std::span(rerun.unfinished).first(shown)) {
    sink(fmt::format("unfinished: {}\n", cell));
  }
  if (shown < rerun.unfinished.size()) {
    sink(fmt::format("unfinished: {} more\n", with_commas(rerun.unfinished.size() - shown)));
  }
  if (rerun.newly_decided > 0) {
    sink(fmt::format("Decided now, but inconclusive in the baseline: {}.\n",
                     counted(rerun.newly_decided, "cell")));
  }
}

void write_rerun_json(const Rerun& rerun, const Sink& sink) {
  sink(fmt::format(R"({{"verdict":"{}","cell_count":"{}","newly_decided":"{}","changes":)",
                   to_string(rerun.verdict()), rerun.cells, rerun.newly_decided));
  write_list(rerun.changes, sink, [](const Change& change) {
    return fmt::format(R"({{"cell":{},"field":"{}","before":{},"after":{}}})",
                       json_text(change.cell), change.field, change.before, change.after);
  });
  sink(",\"unfinished\":");
  write_list(rerun.unfinished, sink, [](const std::string& cell) { return json_text(cell); });
  sink("}\n");
}

}  // namespace cairn
