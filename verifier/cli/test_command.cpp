// cairn test: runs a contest solution against answers that come from search.

#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/contest/trial/trial_report.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

struct TestOptions {
  TrialPlan plan;
  GameOptions game;
  BoundOptions bounds;
  LimitOptions limits;
  OutOption out;
  bool json = false;
};

void add_file_name(CLI::App& parser, const std::string& name, std::string& target,
                   const std::string& help) {
  add_value(parser, name, "NAME", help, [name, &target](const std::string& text) {
    if (text.empty() || text == "." || text == ".." || text.find('/') != std::string::npos) {
      throw BadInput(fmt::format("{}: read {}, but expected a file's name without a folder", name,
                                 excerpt(text)));
    }
    target = text;
  });
}

// CLI11 splits a word such as "[ -f x ]" if it belongs to an open-ended list. A list that is never
// full takes every word as it is.
CLI::Option* add_program_words(CLI::App& parser) {
  return parser.add_option("COMMAND", "The program and its arguments, after --")
      ->expected(CLI::detail::expected_max_vector_size, CLI::detail::expected_max_vector_size)
      ->allow_extra_args(false)
      ->take_all()
      ->required();
}

Exit run_test(TestOptions& options) {
  TrialPlan& plan = options.plan;
  plan.rules = options.game.rules;
  plan.engine = options.game.engine;
  plan.bounds = options.bounds.bounds();
  if (!plan.program.input_file.empty() && plan.program.input_file == plan.program.output_file) {
    throw BadInput("--input-file and --output-file must name different files");
  }
  const Budget budget = options.limits.budget();
  const std::optional<OutputFolder> folder = options.out.open();

  const Trial trial = run_trial(plan, budget);
  const std::string json = json_line(trial_json(plan, trial));
  // A result that cannot be saved is still shown, and one that cannot be shown is still saved.
  std::string unsaved;
  if (folder) {
    std::vector<NamedText> files = {{"test.json", json}};
    if (trial.failure) {
      files.push_back({"failure.in", input_text(trial.failure->input, plan.program.format)});
      files.push_back({"failure.ans", answers_text(trial.failure->input, plan.program.format)});
    }
    unsaved = why_stopped([&] { folder->write(files); });
  }
  std::string text = describe_trial(plan, trial);
  if (trial.failure && unsaved.empty()) {
    text += folder ? fmt::format("Saved as {} and failure.ans.\n",
                                 (folder->path() / "failure.in").string())
                   : "Add --out DIR to save the input and its answers.\n";
  }
  print(options.json ? json : text);
  if (!unsaved.empty()) throw Inconclusive(unsaved);
  return exit_for(trial.verdict);
}

}  // namespace

std::function<Exit()> declare_test(CLI::App& parser) {
  const auto options = std::make_shared<TestOptions>();
  TrialPlan& plan = options->plan;
  const CLI::Option* words = add_program_words(parser);
  add_format_option(parser, plan.program.format);
  add_file_name(parser, "--input-file", plan.program.input_file,
                "The file that the program reads instead of stdin");
  add_file_name(parser, "--output-file", plan.program.output_file,
                "The file that the program writes instead of stdout");
  add_value(parser, "--timeout", "SECONDS", "For one run of the program (default 5)",
            [&plan](const std::string& text) {
              plan.program.timeout_seconds = parse_seconds("--timeout", text);
            });
  add_integer(parser, "--cases-per-run", plan.cases_per_run, 1, 100'000,
              "Most cases in one input (default 10,000)");
  add_integer(parser, "--samples", plan.samples, 0, 10'000'000,
              "Cases to sample after the small ones (default 200,000)");
  add_integer(parser, "--seed", plan.seed, 0, INT64_MAX, "Chooses the samples (default 1)");
  parser.add_flag("--empty-piles", plan.empty_piles, "Also try piles of size 0, reported apart");
  options->out.declare(parser, "Save test.json here, and a failure as failure.in and failure.ans");
  add_json_flag(parser, options->json);
  options->bounds.declare(parser);
  options->game.declare(parser);
  options->limits.declare(parser);
  return [options, words] {
    options->plan.program.command = words->results();
    return run_test(*options);
  };
}

}  // namespace cairn
