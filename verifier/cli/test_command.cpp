// cairn test: runs a contest solution on cases with known answers, or on a judge's files.

#include <fmt/format.h>

#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/judge_options.hpp"
#include "verifier/cli/judge_report.hpp"
#include "verifier/cli/judge_verdict.hpp"
#include "verifier/cli/out_option.hpp"

namespace cairn {
namespace {

// What a run has to show and to save.
struct TestOutcome {
  Verdict verdict = Verdict::inconclusive;
  std::string text;
  Json json;
  std::optional<std::pair<std::string, std::string>> failure = {};  // its input and answers
};

struct TestCommand {
  Exit run() const {
    const Program& program = plan.program;
    if (!program.input_file.empty() && program.input_file == program.output_file) {
      throw BadInput("--input-file and --output-file must name different files");
    }
    const Stopwatch clock;
    const Budget budget = limits.budget();
    const Problem problem = cases.problem(budget);
    const auto folder = out.folder({"test.json", "failure.in", "failure.ans"});
    TestOutcome outcome =
        data ? test_on_files(problem.format, budget) : test_on_cases(problem, budget);
    outcome.json["seconds"]["total"] = clock.seconds();

    // A result that cannot be saved is still shown, and one that cannot be shown is still saved.
    bool is_saved = false;
    const std::string unsaved = why_stopped([&] { is_saved = folder && save(*folder, outcome); });
    if (outcome.failure && is_saved) {
      outcome.text +=
          fmt::format("\nSaved as {} and failure.ans.\n", (folder->path() / "failure.in").string());
    } else if (outcome.failure && !folder) {
      outcome.text += "\nAdd --out DIR to save the input and its answers.\n";
    }
    print(json ? json_line(outcome.json) : outcome.text);
    if (!unsaved.empty()) throw Inconclusive(unsaved);
    return exit_for(outcome.verdict);
  }

  TestOutcome test_on_cases(const Problem& problem, const Budget& budget) const {
    std::optional<AnswerKey> key;
    const std::string stopped = why_stopped(
        [&] { advising_by_rule(problem, [&] { key.emplace(problem, plan.seed, budget); }); });
    if (!key) {
      Json stored = {{"verdict", "inconclusive"}, {"command", plan.program.command}};
      stored.update(versioned_json());
      stored.update({{"stopped", stopped}, {"cases", "0"}, {"counterexamples", Json::array()}});
      return {Verdict::inconclusive, fmt::format("inconclusive: {}.\n", stopped), stored};
    }
    const Trial trial = run_trial(plan, *key, budget);
    TestOutcome outcome{trial.verdict, describe_trial(plan, *key, trial),
                        trial_json(plan, *key, trial)};
    if (trial.failure) {
      outcome.failure.emplace(input_text(trial.failure->input, problem.format),
                              answers_text(trial.failure->input, problem.format));
    }
    return outcome;
  }

  TestOutcome test_on_files(const JudgeFormat& format, const Budget& budget) const {
    const std::vector<TestFile> files = find_test_files(*data);
    const auto recorded = recorded_problem(std::filesystem::path(*data) / "gen.json", budget);
    const DataTrial trial = run_on_files(plan.program, files, budget);
    return {trial.verdict, describe_trial(files, recorded, format, trial),
            trial_json(plan.program, files, trial)};
  }

  static bool save(OwnedFolder& folder, const TestOutcome& outcome) {
    try {
      folder.add("test.json", json_line(outcome.json));
      if (outcome.failure) {
        folder.add("failure.in", outcome.failure->first);
        folder.add("failure.ans", outcome.failure->second);
      }
      return commit_or_say(folder, outcome.verdict != Verdict::inconclusive);
    } catch (const BadInput& taken) {
      // The name was free when the run began.
      throw Inconclusive(taken.what());
    }
  }

  TrialPlan plan;
  std::optional<std::string> data;
  CaseOptions cases;
  LimitOptions limits;
  OutputOption out;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_test(CLI::App& parser) {
  auto command = std::make_shared<TestCommand>();
  TrialPlan& plan = command->plan;
  parser.add_option("COMMAND", plan.program.command, "The program and its arguments, after --")
      ->required();
  command->out.declare(parser, "Save test.json here, and a failure as failure.in and failure.ans");
  add_json_flag(parser, command->json);
  CLI::Option* files =
      add_value(parser, "--data", "DIR", "Run on the .in and .ans files here, and draw no cases",
                [&data = command->data](const std::string& text) { data = text; })
          ->group("Cases");
  for (CLI::Option* option :
       {add_integer(parser, "--samples", plan.samples, 0, 10'000'000,
                    "Cases to sample after the small ones (default: to suit the program)"),
        add_integer(parser, "--cases-per-run", plan.cases_per_run, 1, 100'000,
                    "Most cases in one input (default 10,000)"),
        add_integer(parser, "--seed", plan.seed, 0, INT64_MAX,
                    "Chooses the samples (default 1)")}) {
    option->group("Cases")->excludes(files);
  }
  command->cases.declare(parser, "Also try piles of size 0, reported apart");
  add_program_options(parser, plan.program);
  command->limits.declare(parser);
  return [command] { return command->run(); };
}

}  // namespace cairn
