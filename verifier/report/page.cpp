#include "verifier/report/page.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include "solver/budget/errors.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/report/charts.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/sweep/grid.hpp"
#include "verifier/system/owned_folder.hpp"

namespace cairn {
namespace {

constexpr std::string_view report_mark =
    "<!-- Written by cairn report, which may replace it. -->\n";

// Text for a table cell, with everything that Markdown or HTML could act on as an entity.
std::string cell_markup(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_active = std::string_view("\\`*_[]<>|&~$!\n\r").contains(c);
    escaped += is_active ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

class Page {
 public:
  Page(OwnedFolder& folder, const Budget& budget) : folder_(folder), budget_(budget) {}

  void add(std::string_view markdown) { text_ += fmt::format("\n{}\n", markdown); }

  // Labelled lines in a code block, where any text stays text.
  void add_facts(const std::vector<std::pair<std::string, std::string>>& facts) {
    text_ += '\n';
    for (auto [name, value] : facts) {
      std::ranges::replace_if(value, [](unsigned char c) { return c < ' '; }, ' ');
      text_ += fmt::format("    {:<9} {}\n", name, value);
    }
  }

  template <class Chart>
  void add_chart(const std::string& name, std::string_view description, const Chart& chart) {
    folder_.add(name + ".svg", draw(chart, budget_));
    add(fmt::format("![{}]({}.svg)", description, name));
  }

  void save() {
    folder_.add("README.md", std::string(report_mark) + text_);
    folder_.commit();
  }

 private:
  OwnedFolder& folder_;
  const Budget& budget_;
  std::string text_;
};

std::vector<std::pair<std::string, std::string>> run_rows(const RunFacts& run) {
  std::vector<std::pair<std::string, std::string>> facts;
  for (const char* name : {"command", "machine", "compiler", "commit"}) {
    facts.emplace_back(name, run.contains(name) ? run.at(name) : "not recorded");
  }
  return facts;
}

void add_engines(Page& page, const Measurements& found) {
  const Curves time = time_chart(found.sweeps);
  if (time.series.empty()) return;
  page.add("## Time and memory");
  if (std::ranges::all_of(found.sweeps, &StoredSweep::shares_a_solve)) {
    page.add(
        "The cells share one solve, whose time and memory each of them includes. Sweep with "
        "`--isolated` to measure each cell alone.");
  }
  page.add_chart("time", "Time against the number of positions", time);
  page.add_chart("memory", "Peak memory against the number of positions",
                 memory_chart(found.sweeps));
  if (const Curves chart = speed_up_chart(found.sweeps); !chart.series.empty()) {
    page.add("The baseline is the reference engine: memoized search over literal moves.");
    page.add_chart("speed-up", "Speed-up over the reference engine", chart);
  }
}

void add_benchmarks(Page& page, const Measurements& found) {
  if (const Bars chart = thread_chart(found.benchmarks); !chart.ratios.empty()) {
    page.add("## Threads");
    page.add_chart("threads", "Speed-up over one thread", chart);
  }
  page.add("## Benchmarks");
  page.add_facts(run_rows(found.benchmark_run));
  for (auto first = found.benchmarks.begin(); first != found.benchmarks.end();) {
    const auto end = std::find_if(first, found.benchmarks.end(), [&](const StoredBenchmark& row) {
      return row.group != first->group;
    });
    const bool has_rates = std::any_of(
        first, end, [](const StoredBenchmark& row) { return row.items_per_second.has_value(); });
    std::string table =
        fmt::format("| {} | Time | Peak memory |{}\n|---|--:|--:|{}", cell_markup(first->group),
                    has_rates ? " Positions a second |" : "", has_rates ? "--:|" : "");
    std::vector<double> times;
    for (; first != end; ++first) {
      times.push_back(first->seconds);
      table += fmt::format("\n| {}{} | {} | {} |", cell_markup(first->name),
                           first->threads == 0 ? "" : ", " + counted(first->threads, "thread"),
                           describe_seconds(first->seconds),
                           first->peak_bytes ? describe_bytes(*first->peak_bytes) : "");
      if (has_rates)
        table +=
            first->items_per_second ? fmt::format(" {:.2g} |", *first->items_per_second) : " |";
    }
    std::ranges::sort(times);
    page.add(table);
    page.add(fmt::format("The median row takes {}.", describe_seconds(times[times.size() / 2])));
  }
}

void add_sweep(Page& page, const StoredSweep& sweep, std::size_t number) {
  const Question& question = sweep.question;
  std::vector<std::string> tallies;
  for (const auto& [verdict, cells] : count_verdicts(sweep.verdicts)) {
    tallies.push_back(fmt::format("{} {}", counted(cells, "cell"), to_string(verdict)));
  }
  if (sweep.planned_cells > sweep.verdicts.size()) {
    tallies.push_back(counted(sweep.planned_cells - sweep.verdicts.size(), "cell") + " not run");
  }
  page.add(fmt::format("## Sweep {}: {}", number, fmt::join(tallies, ", ")));
  page.add_chart(fmt::format("sweep-{}", number), "The verdict of each cell", heat_map(sweep));
  std::vector<std::pair<std::string, std::string>> facts = {
      {"file", sweep.file}, {"game", describe(question.rules)}, {"claim", question.claim.text}};
  if (question.measure != Measure::outcome)
    facts.emplace_back("value", measure_names[std::to_underlying(question.measure)]);
  if (question.where) facts.emplace_back("where", question.where->text);
  if (const auto& smallest = sweep.known.smallest()) {
    facts.emplace_back("fails at", to_string(smallest->position) + ", the smallest counterexample");
  }
  std::ranges::move(run_rows(sweep.run), std::back_inserter(facts));
  page.add_facts(facts);
}

}  // namespace

void write_report(const std::filesystem::path& folder, const Budget& budget) {
  const Measurements found = read_measurements(folder, budget);
  OwnedFolder out(folder, "report", {"README.md"});
  Page page(out, budget);
  page.add("# Cairn report");
  add_engines(page, found);
  if (!found.benchmarks.empty()) add_benchmarks(page, found);
  for (std::size_t at = 0; at < found.sweeps.size(); ++at)
    add_sweep(page, found.sweeps[at], at + 1);
  page.save();
}

}  // namespace cairn
