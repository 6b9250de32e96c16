// cairn gen: writes input and answer files for a judge, or a whole problem package.

#include <fmt/format.h>
#include <wordexp.h>

#include "solver/budget/machine.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/judge_options.hpp"
#include "verifier/cli/judge_report.hpp"
#include "verifier/cli/out_option.hpp"
#include "verifier/contest/package/package.hpp"
#include "verifier/contest/trial/data_trial.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

constexpr std::size_t usual_files_of_one_case = 50;
constexpr std::size_t most_listed_files = 16;
constexpr double defeating_seconds = 60;  // for each wrong program that passes the data

// A program that the data must pass, or must fail.
struct KnownProgram {
  std::string text;
  bool is_right = false;
  Program program = {};
  Vetting vetting = {};

  bool is_as_meant() const { return is_right != vetting.failure.has_value(); }
};

// Splits at spaces outside quotes, as a shell does. No shell runs it, so a program that cannot be
// started is never taken for one that the data defeats.
std::vector<std::string> words_of_command(const std::string& text) {
  wordexp_t found{};
  std::vector<std::string> words;
  if (wordexp(text.c_str(), &found, WRDE_NOCMD) == 0) {
    words.assign(found.we_wordv, found.we_wordv + found.we_wordc);
    wordfree(&found);
  }
  if (!words.empty()) return words;
  throw BadInput(fmt::format(
      "read the command {}, but expected a program and its arguments; for a pipe or the like, "
      "write \"sh -c '...'\"",
      excerpt(text)));
}

std::string known_program_row(const KnownProgram& known) {
  const Vetting& vetting = known.vetting;
  std::string text = fmt::format("passes every file; slowest {}", describe(vetting.slowest));
  if (vetting.failure) {
    text = fmt::format("fails {}{}: {}", vetting.file, vetting.was_added ? ", added for it" : "",
                       vetting.failure->detail);
  } else if (!known.is_right) {
    text = vetting.stopped.empty() ? "survived: no case was found that it fails"
                                   : "survived an unfinished search: " + vetting.stopped;
  }
  return labelled_row(known.is_right ? "accept" : "reject", known.text + " " + text);
}

Json known_program_json(const KnownProgram& known) {
  const Vetting& vetting = known.vetting;
  Json json = {{"command", known.program.command}, {"passed", !vetting.failure}};
  if (vetting.failure) {
    json.update({{"failure", to_string(vetting.failure->kind)},
                 {"file", vetting.file},
                 {"added", vetting.was_added}});
  } else {
    json["slowest_seconds"] = vetting.slowest.seconds;
  }
  return json;
}

std::vector<Submission> submissions_of(std::span<const KnownProgram> known) {
  std::vector<Submission> submissions;
  for (const KnownProgram& one : known) {
    const std::optional<Failure>& failure = one.vetting.failure;
    if (!one.is_as_meant()) continue;
    submissions.push_back(
        {one.program.command, failure ? std::optional(failure->kind) : std::nullopt});
  }
  return submissions;
}

struct GenCommand {
  Exit run() const {
    const Budget budget = limits.budget();
    const Problem problem = cases.problem(budget);
    std::vector<KnownProgram> known = known_programs;
    for (KnownProgram& one : known) {
      one.program = running;
      one.program.command = words_of_command(one.text);
    }
    DataPlan plan = asked;
    const bool is_single = problem.format.framing == Framing::single;
    plan.files = files.value_or(is_single ? usual_files_of_one_case : plan.files);
    const auto folder = out.folder({"gen.json"});
    if (!package && holds_package(*folder)) {
      throw BadInput(out.path() + " holds a package; add --package, or choose another folder");
    }

    std::optional<AnswerKey> key;
    advising_by_rule(problem, [&] { key.emplace(problem, plan.seed, budget); });
    JudgeData data = draw_judge_data(plan, *key, budget);
    if (package) {
      for (DataFile& file : data.files) file.name.insert(0, secret_folder());
      std::vector<DataFile> examples = draw_examples(plan, *key, budget);
      for (DataFile& file : examples) file.name.insert(0, "data/sample/");
      data.files.insert(data.files.begin(), examples.begin(), examples.end());
    }
    vet_programs(known, data.files, plan, *key, budget);

    Json manifest = problem_json(*key, plan.seed);
    CaseCounts counts;
    for (const DataFile& file : data.files) counts.add(file.cases);
    std::string rows = problem_rows(*key, counts, data.fault);
    const KnownProgram* amiss =
        nullptr;  // a right program that failed, or else a wrong one that passed
    for (const KnownProgram& one : known) {
      manifest[one.is_right ? "accepted" : "rejected"].push_back(known_program_json(one));
      rows += known_program_row(one);
      if (!one.is_as_meant() && (amiss == nullptr || (one.is_right && !amiss->is_right)))
        amiss = &one;
    }
    if (amiss != nullptr && amiss->is_right) {
      manifest["verdict"] = "refuted";
      print(json
                ? json_line(manifest)
                : fmt::format("refuted: {} was to be accepted, but fails {}, so nothing was "
                              "written.\n\n{}\n{}",
                              amiss->text, amiss->vetting.file,
                              describe_failure(*amiss->vetting.failure, problem.format, ""), rows));
      return Exit::refuted;
    }

    std::string text;
    if (!known.empty()) manifest["verdict"] = amiss == nullptr ? "verified" : "inconclusive";
    if (amiss != nullptr) {
      text = fmt::format("inconclusive: {} was to be rejected, but survived.\n", amiss->text);
    } else if (!known.empty()) {
      text = "verified: the data passes each --accept program and fails each --reject one.\n";
    }
    const std::string table = add_data(*folder, data.files, problem.format, manifest, budget);
    const std::string notes =
        package ? "\n" + add_package(*folder, problem, plan.cases_per_file, submissions_of(known))
                : "";
    manifest["crc32"] = folder->added();
    folder->add("gen.json", json_line(manifest));
    folder->commit();

    text += fmt::format(
        "Wrote {} with answers to {}, for {} (seed {}).\n\n{}{}\n{}{}",
        counted(data.files.size(), "input"), folder->path().string(), describe(problem.bounds),
        plan.seed, rows,
        labelled_row("cases",
                     fmt::format("{} ({}), reaching {} and {} in a pile", with_commas(counts.cases),
                                 counted(counts.losses, "loss"), counted(counts.most_piles, "pile"),
                                 counted(counts.largest_size, "stone"))),
        table, notes);
    if (folder->stale_files() > 0) {
      text +=
          fmt::format("Removed {} of an earlier run.\n", counted(folder->stale_files(), "file"));
    }
    print(json ? json_line(manifest) : text);
    return amiss == nullptr ? Exit::done : Exit::inconclusive;
  }

  std::string secret_folder() const { return package ? "data/secret/" : ""; }

  // The wrong programs go first, since they may add files that the right ones must pass.
  void vet_programs(std::vector<KnownProgram>& known, std::vector<DataFile>& data,
                    const DataPlan& plan, const AnswerKey& key, const Budget& budget) const {
    int number = 0;
    for (KnownProgram& one : known) {
      if (one.is_right) continue;
      const std::string name = fmt::format("{}reject-{}", secret_folder(), ++number);
      one.vetting = defeat(one.program, data, name, plan, key, budget, defeating_seconds);
    }
    for (KnownProgram& one : known) {
      if (one.is_right) one.vetting = vet(one.program, data, key.format(), budget);
    }
  }

  // Returns a line for each file, unless they are many.
  static std::string add_data(OwnedFolder& folder, const std::vector<DataFile>& data,
                              const JudgeFormat& format, Json& manifest, const Budget& budget) {
    std::string table;
    for (const auto& [name, held] : data) {
      budget.check();
      const std::string input = input_text(held, format);
      const CaseCounts counts = count_cases(held);
      manifest["files"].push_back({{"input", name + ".in"},
                                   {"answers", name + ".ans"},
                                   {"cases", std::to_string(counts.cases)},
                                   {"losses", std::to_string(counts.losses)},
                                   {"by_claim", std::to_string(counts.by_claim)}});
      folder.add(name + ".in", input);
      folder.add(name + ".ans", answers_text(held, format));
      table += fmt::format("  {}.in: {}, {}, {}\n", name, counted(counts.cases, "case"),
                           counted(counts.losses, "loss"),
                           describe_bytes(static_cast<double>(input.size())));
    }
    return data.size() <= most_listed_files
               ? table
               : fmt::format("  {}.in to {}.in\n", data.front().name, data.back().name);
  }

  DataPlan asked;
  std::optional<std::size_t> files;
  bool package = false;
  std::vector<KnownProgram> known_programs;
  Program running;
  CaseOptions cases;
  LimitOptions limits;
  OutputOption out;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_gen(CLI::App& parser) {
  auto command = std::make_shared<GenCommand>();
  command->out.declare(parser, "The folder for the .in and .ans files")->required();
  parser.add_flag("--package", command->package,
                  "Make it a problem package for Kattis or DOMjudge");
  add_json_flag(parser, command->json);
  for (CLI::Option* option :
       {add_integer(parser, "--files", command->files, 1, 999,
                    "Input files to write (default 10, or 50 of one case each)"),
        add_integer(parser, "--cases-per-file", command->asked.cases_per_file, 2, 100'000,
                    "Most cases in one file (default 1,000)"),
        add_integer(parser, "--seed", command->asked.seed, 0, INT64_MAX,
                    "Chooses the cases (default 1)")}) {
    option->group("Cases");
  }
  command->cases.declare(parser, "Add empty-piles.in, with piles of size 0");
  for (const bool is_right : {true, false}) {
    add_repeatable(parser, is_right ? "--accept" : "--reject", "CMD",
                   is_right ? "A program that must pass every file"
                            : "A program that must fail one; a file is added if need be",
                   [&known = command->known_programs, is_right](const std::string& text) {
                     known.push_back({text, is_right});
                   })
        ->group("Running programs");
  }
  add_program_options(parser, command->running);
  command->limits.declare(parser);
  return [command] { return command->run(); };
}

}  // namespace cairn
