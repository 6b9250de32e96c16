#include <fmt/format.h>
#include <unistd.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/stored/result.hpp"
#include "verifier/stored/tables.hpp"
#include "verifier/stored/words.hpp"

namespace cairn {
namespace {

std::string verify_headline(const Question& question, const Verification& result) {
  const std::string claim = question.claim.text == "paired" ? "\"all sizes paired\"" : "the claim";
  if (!result.counts) return fmt::format("inconclusive: {}.\n", result.reason);
  const Verification::Counts& counts = *result.counts;
  const std::string scope =
      fmt::format("{} of {}", counted(counts.positions, "position"), describe(question.bounds));
  if (result.verdict == Verdict::verified) {
    return fmt::format("verified: {} holds for all {}.\n", claim, scope);
  }
  std::string text = fmt::format("refuted: {} fails at {} of the {}.\n", claim,
                                 with_commas(counts.counterexamples), scope);
  if (counts.counterexamples == counts.positions) {
    text += "It is exactly backwards: a claim must be true at the losses. Put it inside !( ).\n";
  }
  return text;
}

std::string verify_counterexamples(const Question& question, const Verification& result) {
  if (result.counterexamples.empty()) return "";
  std::string text = result.counts ? "\nSmallest counterexamples:\n"
                                   : "\nThe claim is false, though. Counterexamples found:\n";
  for (const auto& [position, outcome, move, value, claimed] : result.counterexamples) {
    text += fmt::format("  {} is a {}, claimed a {}: {}\n      {}\n", to_string(position),
                        to_string(outcome), outcome == Outcome::win ? "loss" : "win",
                        Game(question.rules).explain(position.sizes(), move, Budget()),
                        replay_command(question.rules, position));
  }
  return text;
}

std::string verify_details(const Question& question, const Verification& result, const Json& json) {
  std::string text = "\n";
  const auto row = [&](std::string_view name, const std::string& value) {
    text += fmt::format("  {:<8} {}\n", name, value);
  };
  row("claim", question.claim.text);
  row("rules", describe(question.rules));
  if (const auto& counts = result.counts) {
    row("losing", with_commas(counts->losing));
    row("solved", fmt::format("{} ({} losing): {}", counted(counts->solved_positions, "position"),
                              with_commas(counts->solved.losses), describe(*result.solved)));
    row("digest", json["digest"]);
  } else {
    row("asked", describe(question.bounds));
    row("solved", result.solved ? describe(*result.solved) : "nothing");
    row("checked", result.checked ? describe(*result.checked) : "nothing");
  }
  row("engine",
      fmt::format("{}, {}", json["engine"].get<std::string>(), counted(result.threads, "thread")));
  row("time",
      fmt::format("{} to solve, {} to check; peak memory {}",
                  describe_seconds(result.solve_seconds), describe_seconds(result.check_seconds),
                  describe_bytes(static_cast<double>(result.peak_memory_bytes))));
  return text;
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
    question.bounds = bounds.suited(asked.game, cost, budget);
    const std::optional<OutputFolder> folder = out.open();
    if (folder && exists(folder->path() / "sweep.jsonl")) {
      throw BadInput(folder->path().string() + " holds a sweep; choose another folder");
    }
    const Verification result = verify(question, budget);
    const Json stored = to_json(question, result);
    // Whichever of the two fails to be written, the other still is.
    const std::string unsaved = why_stopped([&] {
      if (!folder) return;
      folder->write(
          {{"result.json", json_line(stored)},
           {"counterexamples.csv", counterexamples_csv_header() + counterexamples_csv_rows(stored)},
           {"timing.csv", timing_csv(stored)}});
    });
    print(json ? json_line(stored)
               : verify_headline(question, result) + verify_counterexamples(question, result) +
                     verify_details(question, result, stored));
    if (!unsaved.empty()) throw Inconclusive(unsaved);
    // A person at a terminal has just read the reason; a log has not.
    if (!result.counts && (json || isatty(STDOUT_FILENO) == 0)) throw Inconclusive(result.reason);
    return exit_for(result.verdict);
  }

  BoundOptions bounds;
  QuestionOptions asked;
  LimitOptions limits;
  OutOption out;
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
