#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/cli/sweep_text.hpp"
#include "verifier/stored/result.hpp"
#include "verifier/sweep/baseline.hpp"
#include "verifier/sweep/journal.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

// The command that started this process, with the program under its plain name.
std::string command_line() {
  std::istringstream words(read_file("/proc/self/cmdline"));
  std::string line;
  for (std::string word; std::getline(words, word, '\0');) {
    line += line.empty() ? "cairn" : " " + shell_word(word);
  }
  return line;
}

struct SweepCommand {
  Exit run() const {
    const Budget budget = limits.budget();
    return baseline ? check_baseline(budget) : sweep(budget);
  }

  Exit check_baseline(const Budget& budget) const {
    for (const CLI::Option* option : plan_options) {
      if (option->count() == 0) continue;
      throw BadInput("--baseline takes its cells from the file, so leave out " +
                     option->get_name());
    }
    const Rerun rerun = rerun_baseline(*baseline, cell_options, budget);
    print(json ? json_line(rerun_json(rerun)) : describe_rerun(rerun));
    return exit_for(rerun.verdict());
  }

  Exit sweep(const Budget& budget) const {
    const bool repeats_plan = resume && std::ranges::none_of(plan_options, [](const auto* option) {
                                return option->count() > 0;
                              });
    const SweepPlan plan = repeats_plan
                               ? read_plan(out.open()->path())
                               : SweepPlan{asked.question({}), cells(), cell_options.isolated};
    std::optional<Journal> journal;
    if (auto folder = out.open()) journal.emplace(*std::move(folder), plan, resume, command_line());

    SweepResults results = journal ? journal->take_earlier() : SweepResults();
    std::vector<Bounds> missing = plan.cells;
    std::erase_if(missing, [&](const Bounds& cell) {
      return results.contains(cell) && verdict_of(results[cell]) != Verdict::inconclusive;
    });
    const Stopwatch clock;
    const std::string stopped = why_stopped([&] {
      answer_cells(plan.question, missing, {plan.isolated, cell_options.seconds}, budget,
                   [&](std::size_t cell, Json result) {
                     if (journal) journal->append(result);
                     results[missing[cell]] = std::move(result);
                   });
    });
    const std::string unsaved = why_stopped([&] {
      if (journal) journal->finish(results);
    });
    if (!stopped.empty() || !unsaved.empty()) {
      throw Inconclusive(fmt::format(
          "{}, after {} of {}.{}{}", stopped.empty() ? unsaved : stopped,
          with_commas(results.size()), counted(plan.cells.size(), "cell"),
          journal ? " Add --resume to complete the sweep.\n" : "\n", describe_refutation(results)));
    }
    print(json ? json_line(sweep_json(results)) : describe_sweep(results, clock.seconds()));
    return exit_for(sweep_verdict(results));
  }

  std::vector<Bounds> cells() const {
    if (sizes.size() > 1 && totals.size() > 1) {
      throw BadInput("--max-size and --max-total both have several values; sweep one of them");
    }
    const std::size_t columns = std::max({sizes.size(), totals.size(), std::size_t{1}});
    if (piles.size() * columns > most_cells) {
      throw BadInput(fmt::format("these ranges make {}, but a sweep may have at most {}",
                                 counted(piles.size() * columns, "cell"), with_commas(most_cells)));
    }
    const auto pick = [](const std::vector<int>& values, std::size_t column) {
      return values.empty() ? std::nullopt : std::optional(values[column % values.size()]);
    };
    std::vector<Bounds> all;
    for (const int count : piles) {
      for (std::size_t column = 0; column < columns; ++column) {
        all.push_back(BoundOptions{count, pick(sizes, column), pick(totals, column)}.bounds());
      }
    }
    return all;
  }

  std::vector<int> piles = {BoundOptions().bounds().piles};
  std::vector<int> sizes;
  std::vector<int> totals;
  QuestionOptions asked;
  std::vector<CLI::Option*> plan_options;  // those that say what to sweep
  CellOptions cell_options;
  bool resume = false;
  std::optional<std::string> baseline;
  LimitOptions limits;
  OutOption out;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_sweep(CLI::App& parser) {
  auto command = std::make_shared<SweepCommand>();
  const auto add_ranges = [&](const std::string& name, std::vector<int>& values, int most,
                              const std::string& help) {
    add_value(parser, name, "LIST", help,
              [=, &values](const std::string& text) { values = parse_ranges(name, text, most); });
  };
  add_ranges("--piles", command->piles, most_piles, "Pile counts, such as 1..10 (default 10)");
  add_ranges("--max-size", command->sizes, most_stones,
             "Pile sizes, such as 10,20,50..100:25 (default 100)");
  add_ranges("--max-total", command->totals, most_stones, "Totals (default: piles times size)");
  command->asked.declare(parser);
  command->plan_options = parser.get_options(
      [&](const CLI::Option* option) { return option != parser.get_help_ptr(); });

  CLI::Option* out =
      command->out.declare(parser, "Write sweep.jsonl, sweep.csv and counterexamples.csv here");
  parser.add_flag("--resume", command->resume, "Complete the sweep in --out")->needs(out);
  parser.add_flag("--isolated", command->cell_options.isolated,
                  "Solve each cell from scratch, so that its time and memory are its own");
  add_value(parser, "--baseline", "FILE", "Instead, rerun an earlier sweep.jsonl and compare",
            [&file = command->baseline](const std::string& text) { file = text; })
      ->excludes(out);

  add_value(parser, "--cell-time-limit", "SECONDS", "For each cell (default: none)",
            [&seconds = command->cell_options.seconds](const std::string& text) {
              seconds = parse_seconds("--cell-time-limit", text);
            });
  command->limits.declare(parser);
  add_json_flag(parser, command->json);
  return [command] { return command->run(); };
}

}  // namespace cairn
