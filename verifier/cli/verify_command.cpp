#include <cmath>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/cli/out_option.hpp"
#include "verifier/stored/result.hpp"
#include "verifier/stored/tables.hpp"
#include "verifier/stored/words.hpp"

namespace cairn {
namespace {

std::string verify_headline(const Question& question, const Verification& found) {
  const std::string claim = name_of_claim(question.claim);
  if (found.verdict == Verdict::inconclusive) {
    return fmt::format(
        "inconclusive: {}.\n{}", found.reason,
        found.checked ? fmt::format("The claim holds for {}.\n", describe(*found.checked)) : "");
  }
  if (!found.counts) {
    return fmt::format("refuted: {} fails at {}, within {}.\nThere are no counts: {}.\n", claim,
                       to_string(found.counterexamples.front().position), describe(question.bounds),
                       found.reason);
  }
  const Verification::Counts& counts = *found.counts;
  const std::string scope =
      fmt::format("{} of {}{}", counted(counts.positions, "position"), describe(question.bounds),
                  question.where ? " that pass the filter" : "");
  if (found.verdict == Verdict::verified)
    return fmt::format("verified: {} holds for all {}.\n", claim, scope);
  std::string text = fmt::format("refuted: {} fails at {} of the {}.\n", claim,
                                 with_commas(counts.counterexamples), scope);
  if (is_backwards(found) && question.measure == Measure::outcome) {
    text += "It is exactly backwards: a claim must be true at the losses. Put it inside !( ).\n";
  }
  return text;
}

void write_counterexamples(const Question& question, const Verification& found, const Sink& sink) {
  if (found.counterexamples.empty()) return;
  sink(found.counts || !found.checked
           ? "\nSmallest counterexamples:\n"
           : fmt::format("\nSmallest counterexamples of {}:\n", describe(*found.checked)));
  const Game game(question.rules);
  // The run's own budget may be spent, and what it found must still be told.
  const Budget unlimited = Budget().grace(INFINITY);
  for (const Counterexample& one : found.counterexamples) {
    sink("  " + describe_mistake(one, question.measure));
    if (question.measure == Measure::outcome)
      sink(": " + game.explain(one.position.sizes(), one.move, unlimited));
    sink(fmt::format("\n      {}\n",
                     replay_command(question.rules, one.position, question.measure)));
  }
}

std::string verify_details(const Question& question, const Verification& found) {
  std::string text = "\n" + question_rows(question);
  if (const auto& counts = found.counts) {
    text += labelled_row("losing", with_commas(counts->losing));
    text += labelled_row(
        "solved", fmt::format("{} ({} losing): {}", counted(counts->solved_positions, "position"),
                              with_commas(counts->solved.losses), describe(*found.solved)));
    text += labelled_row("digest", to_string(counts->solved.digest));
  } else {
    text += labelled_row("asked", describe(question.bounds));
    text += labelled_row("solved", found.solved ? describe(*found.solved) : "nothing");
    text += labelled_row("checked", found.checked ? describe(*found.checked) : "nothing");
  }
  text += labelled_row(
      "engine", fmt::format("{}, {}", to_string(found.engine), counted(found.threads, "thread")));
  return text +
         labelled_row("time",
                      fmt::format("{} to solve, {} to check; peak memory {}",
                                  describe_seconds(found.solve_seconds),
                                  describe_seconds(found.check_seconds),
                                  describe_bytes(static_cast<double>(found.peak_memory_bytes))));
}

void write_result_line(const Question& question, const Result& result, const Sink& sink) {
  ResultWriter(question).write(result, sink);
  sink("\n");
}

void save_verification(OwnedFolder& folder, const Question& question, const Result& result) {
  folder.add_streamed("result.json",
                      [&](const Sink& sink) { write_result_line(question, result, sink); });
  folder.add_streamed("counterexamples.csv", [&](const Sink& sink) {
    const ResultTables tables(question);
    sink(tables.counterexamples_header());
    tables.write_counterexamples(result, sink);
  });
  folder.add("timing.csv", timing_csv(result));
  commit_or_say(folder, result.found.verdict != Verdict::inconclusive);
}

struct VerifyCommand {
  Exit run() const {
    const Budget budget = limits.budget();
    Question question = asked.question(bounds.bounds());
    const Game game(question.rules);
    const auto cost = [&](const Bounds& within) {
      question.bounds = within;
      return plan_verify(game, question, budget).cost;
    };
    question.bounds = bounds.suited(asked.game, cost, budget, asked.claim.measure);
    if (!out.path().empty() &&
        std::filesystem::exists(std::filesystem::path(out.path()) / "sweep.jsonl")) {
      throw BadInput(out.path() + " holds a sweep; choose another folder");
    }
    const auto folder = out.folder({"result.json", "counterexamples.csv", "timing.csv"});
    const auto tell = [&](const Counterexample& early) {
      warn(fmt::format("the claim is false: {}. Counting goes on; Ctrl-C stops it.",
                       describe_mistake(early, question.measure)));
    };
    Result result{question.bounds, verify(question, budget, tell)};
    Verification& found = result.found;
    if (checked_nothing(found)) {
      found.verdict = Verdict::inconclusive;
      found.reason = fmt::format("the filter holds at no position of {}, so nothing was checked",
                                 describe(question.bounds));
    }

    // Whichever of the two fails to be written, the other still is.
    const std::string unsaved = why_stopped([&] {
      if (folder) save_verification(*folder, question, result);
    });
    print_streamed([&](const Sink& sink) {
      if (json) return write_result_line(question, result, sink);
      sink(verify_headline(question, found));
      write_counterexamples(question, found, sink);
      sink(verify_details(question, found));
    });
    if (!unsaved.empty()) throw Inconclusive(unsaved);
    return exit_for(found.verdict);
  }

  BoundOptions bounds;
  QuestionOptions asked;
  LimitOptions limits;
  OutputOption out;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_verify(CLI::App& parser) {
  auto command = std::make_shared<VerifyCommand>();
  command->bounds.declare(parser);
  command->asked.declare(parser);
  command->limits.declare(parser);
  command->out.declare(parser, "Also write result.json, counterexamples.csv and timing.csv here");
  add_json_flag(parser, command->json);
  return [command] { return command->run(); };
}

}  // namespace cairn
