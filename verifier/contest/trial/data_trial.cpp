#include "verifier/contest/trial/data_trial.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "verifier/contest/format/input.hpp"
#include "verifier/contest/trial/trial.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

// A wrong program that passes the data has a rare fault, so the search goes well past a usual test.
constexpr int most_defeating_trials = 3;

std::filesystem::path answers_beside(const std::filesystem::path& input) {
  for (const char* extension : {".ans", ".out"}) {
    std::filesystem::path answers = std::filesystem::path(input).replace_extension(extension);
    if (is_regular_file(answers)) return answers;
  }
  throw BadInput(shell_word(input.string()) + " has no .ans or .out file beside it");
}

}  // namespace

std::vector<TestFile> find_test_files(const std::filesystem::path& folder) {
  std::vector<TestFile> files;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name.starts_with("invalid_")) {
      entry.disable_recursion_pending();
    } else if (name.ends_with(".in") && !entry->is_directory()) {
      files.push_back({entry->path(), answers_beside(entry->path())});
    }
  }
  if (error)
    throw BadInput(fmt::format("cannot read {}: {}", shell_word(folder.string()), error.message()));
  if (files.empty())
    throw BadInput(shell_word(folder.string()) + " holds no file named like 01.in");
  std::ranges::sort(files, {}, &TestFile::input);
  return files;
}

DataTrial run_on_files(const Program& program, std::span<const TestFile> files,
                       const Budget& budget) {
  Contestant contestant(program, budget);
  const auto text_of = [&](const std::filesystem::path& file) {
    return read_file(file, most_input_bytes, budget);
  };
  const auto run = [&](const TestFile& file) {
    std::string answers = text_of(file.answers);
    if (answers.starts_with("\xef\xbb\xbf")) answers.erase(0, 3);
    if (answers.contains('\0')) {
      throw BadInput(shell_word(file.answers.string()) +
                     " is UTF-16 or binary data; save it as UTF-8 or plain ASCII");
    }
    return contestant.run(text_of(file.input), file.input.string(),
                          [&](std::string_view output) { return grade(output, answers); });
  };
  DataTrial trial;
  trial.stopped = why_stopped([&] {
    for (; trial.passed < files.size(); ++trial.passed) {
      budget.report("files", static_cast<double>(trial.passed) / static_cast<double>(files.size()));
      trial.failure = run(files[trial.passed]);
      if (trial.failure) break;
    }
    if (trial.failure && !run(files[trial.passed])) {
      throw Inconclusive(failed_only_once);
    }
    trial.verdict = trial.failure ? Verdict::refuted : Verdict::verified;
  });
  trial.slowest = contestant.slowest();
  return trial;
}

Vetting vet(const Program& program, std::span<const DataFile> files, const JudgeFormat& format,
            const Budget& budget) {
  Contestant contestant(program, budget);
  for (const DataFile& file : files) {
    const auto run = [&] {
      return contestant.run(
          input_text(file.cases, format), file.name + ".in",
          [&](std::string_view output) { return grade(output, file.cases, format); });
    };
    std::optional<Failure> failure = run();
    if (!failure) continue;
    if (!run()) throw Inconclusive(failed_only_once);
    failure->input = file.cases;
    return {std::move(failure), file.name + ".in"};
  }
  return {.slowest = contestant.slowest()};
}

Vetting defeat(const Program& program, std::vector<DataFile>& files, const std::string& name,
               const DataPlan& plan, const AnswerKey& key, const Budget& budget, double seconds) {
  Vetting vetting = vet(program, files, key.format(), budget);
  const Budget searching = budget.portion(seconds);
  for (int tries = 1; tries <= most_defeating_trials && !vetting.failure; ++tries) {
    Trial trial = run_trial({.program = program,
                             .seed = plan.seed + tries,
                             .cases_per_run = plan.cases_per_file,
                             .may_ease = false},
                            key, searching);
    budget.check();
    if (trial.verdict == Verdict::refuted) {
      files.push_back({name, trial.failure->input});
      vetting = {std::move(trial.failure), name + ".in", true};
    } else if (trial.verdict == Verdict::inconclusive) {
      vetting.stopped = trial.stopped;
      if (searching.seconds_left() <= 0) break;
    }
  }
  return vetting;
}

}  // namespace cairn
