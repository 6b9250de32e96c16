#include <algorithm>
#include <fmt/format.h>
#include <sstream>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/cli/out_option.hpp"
#include "verifier/cli/sweep_text.hpp"
#include "verifier/sweep/baseline.hpp"
#include "verifier/sweep/journal.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

// A sweep whose question proves malformed within this time leaves nothing. Later, its cells are
// kept.
constexpr double brief_seconds = 5;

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
    print_streamed(
        [&](const Sink& sink) { json ? write_rerun_json(rerun, sink) : write_rerun(rerun, sink); });
    return exit_for(rerun.verdict());
  }

  Exit sweep(const Budget& budget) const {
    const Stopwatch clock;
    const bool repeats_plan = resume && std::ranges::none_of(plan_options, [](const auto* option) {
                                return option->count() > 0;
                              });
    SweepPlan plan;
    if (!repeats_plan) plan = asked_plan(budget);
    std::optional<Journal> journal;
    if (!out.path().empty()) {
      if (std::filesystem::exists(std::filesystem::path(out.path()) / "result.json")) {
        throw BadInput(out.path() + " holds the results of a verify; choose another folder");
      }
      journal.emplace(out.path(), resume, budget);
    }
    if (repeats_plan) plan = journal->earlier_plan();
    SweepResults results = journal ? journal->begin(plan) : SweepResults();

    std::string stopped;
    try {
      stopped = why_stopped([&] { answer(plan, results, journal ? &*journal : nullptr, budget); });
    } catch (const BadInput&) {
      if (journal && clock.seconds() < brief_seconds) journal->withdraw();
      throw;
    }
    const std::string unsaved = why_stopped([&] {
      if (journal) journal->finish(plan.question, results);
    });
    const std::size_t saved = results.size();
    const Engine engine =
        able_engines(Game(plan.question.rules), {plan.question.engine, plan.question.measure})
            .front();
    for (const Bounds& cell : plan.cells) {
      if (!results.has(cell))
        results.record({cell, {.reason = "not tried: " + stopped, .engine = engine}, false});
    }
    print_streamed([&](const Sink& sink) {
      json ? write_sweep_json(plan.question, results, sink)
           : sink(describe_sweep(plan.question, results, clock.seconds()));
    });
    if (!unsaved.empty()) throw Inconclusive(unsaved + ". Add --resume to complete the sweep.");
    if (journal && saved < journal->planned_cells()) {
      warn(fmt::format("{} of {} are saved. To complete them: cairn sweep --resume --out {}",
                       with_commas(saved), counted(journal->planned_cells(), "cell"),
                       shell_word(out.path())));
    }
    return exit_for(results.verdict());
  }

  // Runs the cells that have no counts yet.
  void answer(const SweepPlan& plan, SweepResults& results, const Journal* journal,
              const Budget& budget) const {
    std::vector<Cell> missing;
    for (const Bounds& cell : plan.cells) {
      if (!results.has_counts(cell)) missing.push_back({cell});
    }
    // One counterexample is needed to refute the cells that cannot be finished.
    Question question = plan.question;
    question.counterexamples = std::max(question.counterexamples, 1);
    const auto take = [&](std::size_t /*cell*/, Result result) {
      results.known().learn(result);
      if (result.found.counts && plan.question.counterexamples == 0)
        result.found.counterexamples.clear();
      const bool is_news = !is_untried(result.found);
      if (is_news) results.known().apply(result);
      const std::string unsaved = why_stopped([&] {
        if (journal != nullptr && is_news) journal->append(result);
      });
      results.record(std::move(result));
      if (!unsaved.empty()) throw Inconclusive(unsaved);
    };
    answer_cells(question, missing, {plan.isolated, cell_options.seconds}, budget, take);
  }

  SweepPlan asked_plan(const Budget& budget) const {
    Question question = asked.question(Question().bounds);
    const Game game(question.rules);
    const auto cost = [&](const Bounds& within) {
      question.bounds = within;
      return plan_verify(game, question, budget).cost;
    };
    BoundOptions usual{piles.empty() ? std::nullopt : std::optional(piles.back()), {}, {}};
    if (sizes.empty() && totals.empty()) {
      const Bounds suited = usual.suited(asked.game, cost, budget, asked.claim.measure);
      usual = {suited.piles, suited.max_size, {}};
    }
    return {question, cells(usual), cell_options.isolated,
            run_facts_of(provenance(command_line()))};
  }

  // `usual` stands in for a list that was not given.
  std::vector<Bounds> cells(const BoundOptions& usual) const {
    if (sizes.size() > 1 && totals.size() > 1) {
      throw BadInput("--max-size and --max-total both have several values; sweep one of them");
    }
    const std::size_t columns = std::max({sizes.size(), totals.size(), std::size_t{1}});
    const std::size_t count = std::max(piles.size(), std::size_t{1}) * columns;
    if (count > most_cells) {
      throw BadInput(fmt::format("these ranges make {}, but a sweep may have at most {}",
                                 counted(count, "cell"), with_commas(most_cells)));
    }
    const auto pick = [](const std::vector<int>& values, std::size_t at,
                         std::optional<int> otherwise) {
      return values.empty() ? otherwise : values[at % values.size()];
    };
    std::vector<Bounds> all;
    all.reserve(count);
    for (std::size_t at = 0; at < count; ++at) {
      all.push_back(BoundOptions{pick(piles, at / columns, usual.piles),
                                 pick(sizes, at, usual.max_size), pick(totals, at, {})}
                        .bounds());
    }
    return all;
  }

  std::vector<int> piles;
  std::vector<int> sizes;
  std::vector<int> totals;
  QuestionOptions asked;
  std::vector<CLI::Option*> plan_options;  // those that say what to sweep
  CellOptions cell_options;
  bool resume = false;
  std::optional<std::string> baseline;
  LimitOptions limits;
  OutputOption out;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_sweep(CLI::App& parser) {
  auto command = std::make_shared<SweepCommand>();
  const auto add_ranges = [&](const std::string& name, std::vector<int>& values, int most,
                              const std::string& help) {
    add_value(parser, name, "LIST", help, [=, &values](const std::string& text) {
      values = parse_ranges(name, text, most);
    })->group("Bounds");
  };
  add_ranges("--piles", command->piles, most_piles, "Pile counts, such as 1..10 (default 10)");
  add_ranges("--max-size", command->sizes, most_stones,
             "Pile sizes, such as 10,20,50..100:25 (default 100, or what suits the game)");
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
  for (const char* name : {"--out", "--resume", "--isolated", "--baseline"})
    parser.get_option(name)->group("Sweep");
  parser.get_option("--cell-time-limit")->group("Resources");
  command->limits.declare(parser);
  add_json_flag(parser, command->json);
  return [command] { return command->run(); };
}

}  // namespace cairn
