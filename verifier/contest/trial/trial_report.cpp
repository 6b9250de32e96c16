#include "verifier/contest/trial/trial_report.hpp"

#include <algorithm>
#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

namespace cairn {
namespace {

constexpr std::size_t most_shown_cases = 5;
constexpr std::size_t most_shown_error_lines = 5;
constexpr std::size_t most_shown_error_columns = 200;

Json stage_json(const TrialStage& stage) {
  return {{"cases", std::to_string(stage.cases)},
          {"losses", std::to_string(stage.losses)},
          {"passed", std::to_string(stage.passed)}};
}

std::size_t cases_passed(const Trial& trial) {
  return trial.exhaustive.passed + trial.sampled.passed;
}

std::string describe_stage(std::string_view name, const TrialStage& stage,
                           const std::string& scope) {
  if (stage.cases == 0) return fmt::format("  {:<13}none tried\n", name);
  return fmt::format("  {:<13}passed {} {} ({}): {}\n", name,
                     stage.is_passed() ? "all" : with_commas(stage.passed) + " of",
                     counted(stage.cases, "case"), counted(stage.losses, "loss"), scope);
}

std::string reason_for(const Case& culprit, const std::optional<Move>& move, const Rules& rules) {
  const bool wins = culprit.outcome == Outcome::win;
  const std::string outcome = wins ? "the first player wins" : "the first player loses";
  if (rules.lost_at.contains(Position(culprit.piles)) || Position(culprit.piles) == Position())
    return outcome + ", since the game is over";
  if (!wins) return outcome + ", since every move leaves the other player a win";
  return move ? outcome + ": " + describe_move(culprit.piles, *move) : outcome;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  if (const std::string trimmed = boost::trim_copy(text); !trimmed.empty()) {
    boost::split(lines, trimmed, [](char c) { return c == '\n'; });
  }
  return lines;
}

// A line of a program's own, cut short and without the bytes that could steer a terminal.
std::string harmless_line(const std::string& line) {
  std::string shown = boost::trim_right_copy(line.substr(0, most_shown_error_columns));
  std::ranges::replace(shown, '\t', ' ');
  std::ranges::replace_if(
      shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return shown;
}

std::string describe_failure(const TrialPlan& plan, const Trial& trial) {
  const Failure& failure = *trial.failure;
  const Case& culprit = failure.culprit();
  std::string text = fmt::format("\nThe program {}", failure.detail);
  if (failure.input.size() > 1 && failure.blamed) {
    text += fmt::format(" for case {}", with_commas(*failure.blamed + 1));
  }
  if (failure.input.size() > most_shown_cases) {
    text += fmt::format(", on an input of {}.\n", counted(failure.input.size(), "case"));
  } else {
    text += ", on this input:\n";
    for (const std::string& line : lines_of(input_text(failure.input, plan.program.format))) {
      text += fmt::format("  {}\n", line);
    }
  }
  if (failure.blamed || failure.input.size() <= most_shown_cases) {
    text += fmt::format("The answer to {} is '{}': {}.\n", to_string(culprit.piles),
                        answer_text(plan.program.format, culprit.outcome),
                        reason_for(culprit, trial.winning_move, plan.rules));
  } else {
    text += fmt::format("If it is not meant for so many at once, lower --cases-per-run{}.\n",
                        failure.kind == FailureKind::timeout ? " or raise --timeout" : "");
  }

  const std::vector<std::string> errors = lines_of(failure.errors);
  if (!errors.empty()) text += "Its standard error ended with:\n";
  for (const std::string& line :
       std::span(errors).last(std::min(errors.size(), most_shown_error_lines))) {
    text += fmt::format("  {}\n", harmless_line(line));
  }
  return text;
}

std::string headline_of(const Trial& trial) {
  if (trial.verdict == Verdict::inconclusive) return "Inconclusive: " + trial.stopped;
  if (trial.verdict == Verdict::verified) {
    return "Verified: the program passed " + counted(cases_passed(trial), "case");
  }
  return fmt::format("Refuted: {}{}", to_string(trial.failure->kind),
                     trial.empty_piles.cases > 0 ? ", only once empty piles were allowed" : "");
}

}  // namespace

Json contest_json(const Rules& rules, const Bounds& bounds, Format format, std::uint64_t seed) {
  return {{"format_version", format_version},
          {"program_version", program_version()},
          {"rules", to_json(rules)},
          {"bounds", to_json(bounds)},
          {"format", format_names[static_cast<int>(format)]},
          {"seed", std::to_string(seed)}};
}

Json trial_json(const TrialPlan& plan, const Trial& trial) {
  Json json = {{"verdict", to_string(trial.verdict)}, {"command", plan.program.command}};
  json.update(contest_json(plan.rules, plan.bounds, plan.program.format, plan.seed));
  if (!trial.stopped.empty()) json["stopped"] = trial.stopped;
  json["cases"] = std::to_string(cases_passed(trial));
  json["exhaustive"] = stage_json(trial.exhaustive);
  json["exhaustive"]["bounds"] = to_json(trial.exhaustive_bounds);
  json["sampled"] = stage_json(trial.sampled);
  if (plan.empty_piles) json["empty_piles"] = stage_json(trial.empty_piles);
  json["counterexamples"] = Json::array();
  if (trial.failure) {
    const Case& culprit = trial.failure->culprit();
    Json counterexample = {{"piles", culprit.piles}, {"outcome", to_string(culprit.outcome)}};
    if (trial.winning_move) counterexample["move"] = to_json(*trial.winning_move);
    json["counterexamples"].push_back(counterexample);
    json["failure"] = to_string(trial.failure->kind);
    json["detail"] = trial.failure->detail;
    json["input"] = input_text(trial.failure->input, plan.program.format);
    json["stderr"] = trial.failure->errors;
  }
  json["seconds"] = {{"total", trial.seconds}};
  return json;
}

std::string describe_trial(const TrialPlan& plan, const Trial& trial) {
  std::string text = headline_of(trial) + ".\n";
  text += describe_stage("exhaustive", trial.exhaustive,
                         describe(trial.exhaustive_bounds) + ", in every order");
  text += describe_stage("sampled", trial.sampled,
                         fmt::format("{}, seed {}", describe(plan.bounds), plan.seed));
  if (plan.empty_piles) {
    text += describe_stage("empty piles", trial.empty_piles, "sampled, each with a pile of size 0");
  }
  if (trial.failure) text += describe_failure(plan, trial);
  if (trial.verdict == Verdict::refuted && !trial.stopped.empty()) {
    text += fmt::format("The input was not shrunk: {}.\n", trial.stopped);
  }
  return text;
}

}  // namespace cairn
