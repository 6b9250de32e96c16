#include "verifier/cli/judge_verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verifier/cli/judge_report.hpp"
#include "verifier/contest/format/input.hpp"
#include "verifier/stored/words.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_cases_without_advice = 16;
constexpr std::size_t most_quoted_piles = 12;

Json count_or_null(std::optional<std::size_t> count) {
  return count ? Json(std::to_string(*count)) : Json();
}

Json stage_json(const TrialStage& stage) {
  return {{"cases", std::to_string(stage.counts.cases)},
          {"losses", std::to_string(stage.counts.losses)},
          {"by_claim", std::to_string(stage.counts.by_claim)},
          {"most_piles", stage.counts.most_piles},
          {"largest_size", stage.counts.largest_size},
          {"passed", count_or_null(stage.passed)}};
}

void add_outcome_json(Json& json, const std::optional<Failure>& failure,
                      const SlowestRun& slowest) {
  if (failure) {
    json["failure"] = to_string(failure->kind);
    json["detail"] = failure->detail;
    json["stderr"] = failure->errors;
  }
  if (slowest.seconds > 0) json["seconds"]["slowest_run"] = slowest.seconds;
}

std::optional<std::size_t> cases_passed(const Trial& trial) {
  if (!trial.exhaustive.passed || !trial.sampled.passed) return std::nullopt;
  return *trial.exhaustive.passed + *trial.sampled.passed;
}

std::string stage_row(std::string_view label, const TrialStage& stage, const std::string& scope) {
  if (stage.counts.cases == 0) return labelled_row(label, "none tried");
  const std::string progress = stage.is_passed() ? "passed all"
                               : stage.passed > 0U
                                   ? "passed the first " + with_commas(*stage.passed) + " of"
                                   : "did not get through";
  return labelled_row(label,
                      fmt::format("{} {} ({}): {}", progress, counted(stage.counts.cases, "case"),
                                  counted(stage.counts.losses, "loss"), scope));
}

std::string trial_headline(const AnswerKey& key, const Trial& trial) {
  if (trial.verdict == Verdict::inconclusive) return "inconclusive: " + trial.stopped;
  const std::string bounds = describe(key.problem().bounds);
  if (trial.verdict == Verdict::verified) {
    return fmt::format("verified: the program passed {} of {}",
                       counted(cases_passed(trial).value(), "case"), bounds);
  }
  return fmt::format(
      "refuted: {}{}, among cases of {}", to_string(trial.failure->kind),
      trial.empty_piles.counts.cases > 0 ? ", only once empty piles were allowed" : "", bounds);
}

std::string advice_on(const TrialPlan& plan, const AnswerKey& key, const Trial& trial) {
  const Failure& failure = *trial.failure;
  if (trial.verdict != Verdict::refuted) {
    return trial.was_parallel
               ? "Runs took place side by side. If they can disturb each other, add --threads 1\n"
               : "";
  }
  std::string text = describe(trial.diagnosis, key.format());
  if (text.empty() && failure.kind == FailureKind::no_output && !plan.program.uses_named_files()) {
    text = "If it opens files by name, add --input-file NAME --output-file NAME\n";
  }
  if (text.empty() && failure.kind == FailureKind::unreadable_answer) {
    text = "If those are its own words for the answers, give them with --win and --loss\n";
  }
  if (!trial.stopped.empty()) {
    return text + fmt::format("Shrinking ended early, so a smaller input may fail too: {}.\n",
                              trial.stopped);
  }
  if (failure.input.size() <= most_cases_without_advice) return text;
  return text + fmt::format("If it is not meant for so many at once, lower --cases-per-run{}\n",
                            failure.kind == FailureKind::timeout ? " or raise --timeout" : "");
}

// "It starts on line 7, with the piles (1, 2, 3).", if the file's cases match its answers.
std::string case_in_file(const TestFile& file, const JudgeFormat& format, std::size_t wanted) {
  std::string found;
  std::size_t cases = 0;
  try {
    for_each_case(read_file(file.input), format, [&](const JudgeCase& next) {
      if (cases++ != wanted) return;
      const auto shown = next.sizes.first(std::min(next.sizes.size(), most_quoted_piles));
      found = fmt::format(
          "That case starts on line {}, with the piles ({}{}){}{}.\n", next.line,
          fmt::join(shown, ", "), shown.size() < next.sizes.size() ? ", ..." : "",
          next.constants.empty() ? "" : " and ",
          describe(Setting(next.constants.begin(), next.constants.end()), format.layout));
    });
  } catch (const BadInput&) {
    return "";
  }
  const std::string answers = read_file(file.answers);
  for (std::string_view left = answers; !take_answer(left).empty();) --cases;
  return cases == 0 ? found : "";
}

}  // namespace

std::string describe_trial(const TrialPlan& plan, const AnswerKey& key, const Trial& trial) {
  std::string text = trial_headline(key, trial) + ".\n\n";
  if (trial.failure) {
    text += describe_failure(*trial.failure, key.format(), trial.explanation) +
            advice_on(plan, key, trial) + "\n";
  }
  CaseCounts all;
  for (const TrialStage* stage : {&trial.exhaustive, &trial.sampled, &trial.empty_piles}) {
    all.cases += stage->counts.cases;
    all.by_claim += stage->counts.by_claim;
  }
  text += problem_rows(key, all, trial.fault);
  text += stage_row("small", trial.exhaustive,
                    fmt::format("{}, in every order{}", describe(trial.exhaustive_bounds),
                                key.referees().size() == 1
                                    ? ""
                                    : ", for " + counted(trial.exhaustive_settings, "setting")));
  const CaseCounts& sampled = trial.sampled.counts;
  text += stage_row(
      "sampled", trial.sampled,
      fmt::format("reaching {} and {} in a pile, seed {}", counted(sampled.most_piles, "pile"),
                  counted(sampled.largest_size, "stone"), plan.seed));
  if (key.problem().empty_piles) {
    text += stage_row("zeros", trial.empty_piles, "sampled, each with a pile of size 0");
  }
  if (trial.was_eased) {
    text += labelled_row(
        "effort", "fewer cases than usual, to suit the program's speed; --samples N sets it");
  }
  return trial.slowest.seconds > 0 ? text + labelled_row("slowest", describe(trial.slowest)) : text;
}

Json trial_json(const TrialPlan& plan, const AnswerKey& key, const Trial& trial) {
  Json json = {{"verdict", to_string(trial.verdict)}, {"command", plan.program.command}};
  json.update(problem_json(key, plan.seed));
  if (!trial.stopped.empty()) json["stopped"] = trial.stopped;
  json["cases"] = count_or_null(cases_passed(trial));
  json["exhaustive"] = stage_json(trial.exhaustive);
  json["exhaustive"]["bounds"] = bounds_json(trial.exhaustive_bounds);
  json["sampled"] = stage_json(trial.sampled);
  if (key.problem().empty_piles) json["empty_piles"] = stage_json(trial.empty_piles);
  json["counterexamples"] = Json::array();
  add_outcome_json(json, trial.failure, trial.slowest);
  if (!trial.failure) return json;

  const Failure& failure = *trial.failure;
  json["input"] = input_text(failure.input, key.format());
  if (const std::string advice = advice_on(plan, key, trial); !advice.empty())
    json["advice"] = advice;
  // Once an input is fully shrunk, its failure needs its last case.
  const Case* shown = failure.culprit();
  if (shown == nullptr && trial.stopped.empty()) shown = &failure.input.back();
  if (shown == nullptr) return json;
  Json counterexample = {{"piles", shown->piles},
                         {"outcome", to_string(shown->outcome)},
                         {"by_claim", shown->by_claim}};
  if (!shown->referee->setting().empty())
    counterexample["constants"] = shown->referee->game().rules().constants;
  if (trial.winning_move) counterexample["move"] = to_json(*trial.winning_move);
  json["counterexamples"].push_back(counterexample);
  return json;
}

std::string describe_trial(std::span<const TestFile> files, const std::optional<Problem>& recorded,
                           const JudgeFormat& format, const DataTrial& trial) {
  std::string text =
      fmt::format("verified: the program passed all {}.\n\n", counted(files.size(), "file"));
  if (trial.verdict == Verdict::inconclusive)
    text = fmt::format("inconclusive: {}.\n\n", trial.stopped);
  if (const auto& failure = trial.failure) {
    const TestFile& file = files[trial.passed];
    if (trial.verdict == Verdict::refuted) {
      text = fmt::format("refuted: {}, on {}.\n\n", to_string(failure->kind), file.input.string());
    }
    text += fmt::format("The program {}{}.\n", failure->detail,
                        failure->blamed ? " as answer " + with_commas(*failure->blamed + 1) : "");
    if (failure->blamed)
      text += case_in_file(file, recorded ? recorded->format : format, *failure->blamed);
    text += describe_errors(failure->errors) + "\n";
  }
  if (recorded) text += labelled_row("game", describe_game(*recorded));
  text += labelled_row("answers", "from the files, as they are");
  if (trial.verdict != Verdict::verified) {
    text +=
        labelled_row("files", fmt::format("passed the first {} of {}", trial.passed, files.size()));
  }
  return trial.slowest.seconds > 0 ? text + labelled_row("slowest", describe(trial.slowest)) : text;
}

Json trial_json(const Program& program, std::span<const TestFile> files, const DataTrial& trial) {
  Json json = {{"verdict", to_string(trial.verdict)}, {"command", program.command}};
  json.update(versioned_json());
  if (!trial.stopped.empty()) json["stopped"] = trial.stopped;
  json["files"] = std::to_string(files.size());
  json["passed"] = std::to_string(trial.passed);
  if (trial.failure) json["file"] = files[trial.passed].input.string();
  if (trial.slowest.seconds > 0) json["slowest_file"] = trial.slowest.input;
  add_outcome_json(json, trial.failure, trial.slowest);
  return json;
}

}  // namespace cairn
