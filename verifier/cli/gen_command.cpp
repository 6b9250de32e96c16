// cairn gen: writes input and answer files for a judge.

#include <fmt/format.h>

#include "solver/budget/machine.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/contest/cases/data_folder.hpp"
#include "verifier/contest/cases/judge_data.hpp"
#include "verifier/contest/trial/trial_report.hpp"

namespace cairn {
namespace {

struct GenOptions {
  DataPlan plan;
  Format format = Format::poj;
  GameOptions game;
  BoundOptions bounds;
  LimitOptions limits;
  OutOption out;
  bool json = false;
};

Exit run_gen(GenOptions& options) {
  DataPlan& plan = options.plan;
  plan.bounds = options.bounds.bounds();
  require_legal_cases(plan.bounds);
  const Budget budget = options.limits.budget();
  std::vector<std::string> file_names;
  for (const std::string& name : data_names(plan)) {
    file_names.insert(file_names.end(), {name + ".in", name + ".ans"});
  }
  const OutputFolder out = *options.out.open();
  const DataFolder folder(out, file_names);

  const auto solution =
      solve(options.game.rules, plan.bounds.tightened().domain(), options.game.engine, budget);
  Json manifest = contest_json(options.game.rules, plan.bounds, options.format, plan.seed);
  std::vector<NamedText> files;
  std::string table;
  for (const std::vector<Case>& cases : draw_judge_data(plan, *solution, budget)) {
    budget.check();
    const NamedText input{file_names[files.size()], input_text(cases, options.format)};
    const NamedText answers{file_names[files.size() + 1], answers_text(cases, options.format)};
    const std::size_t losses = count_losses(cases);
    manifest["files"].push_back({{"input", input.name},
                                 {"answers", answers.name},
                                 {"cases", std::to_string(cases.size())},
                                 {"losses", std::to_string(losses)}});
    table += fmt::format("  {}: {}, {}, {}\n", input.name, counted(cases.size(), "case"),
                         counted(losses, "loss"),
                         describe_bytes(static_cast<double>(input.text.size())));
    files.insert(files.end(), {input, answers});
  }
  const std::size_t removed = folder.replace(std::move(files), manifest);

  std::string text = fmt::format("Wrote {} with answers to {}, for {} (seed {}):\n{}",
                                 counted(manifest["files"].size(), "input"), out.path().string(),
                                 describe(plan.bounds), plan.seed, table);
  if (removed > 0) text += fmt::format("Removed {} of an earlier run.\n", counted(removed, "file"));
  print(options.json ? json_line(manifest) : text);
  return Exit::done;
}

}  // namespace

std::function<Exit()> declare_gen(CLI::App& parser) {
  const auto options = std::make_shared<GenOptions>();
  DataPlan& plan = options->plan;
  options->out.declare(parser, "The folder for the .in and .ans files")->required();
  add_format_option(parser, options->format);
  add_integer(parser, "--seed", plan.seed, 0, INT64_MAX, "Chooses the cases (default 1)");
  add_integer(parser, "--files", plan.files, 1, 999, "Input files to write (default 10)");
  add_integer(parser, "--cases-per-file", plan.cases_per_file, 2, 100'000,
              "Most cases in one file (default 1,000)");
  parser.add_flag("--empty-piles", plan.empty_piles, "Add empty-piles.in, with piles of size 0");
  add_json_flag(parser, options->json);
  options->bounds.declare(parser);
  options->game.declare(parser);
  options->limits.declare(parser);
  return [options] { return run_gen(*options); };
}

}  // namespace cairn
