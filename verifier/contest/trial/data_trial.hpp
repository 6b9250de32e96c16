// Runs a program on a judge's files as they are, and vets new data against known programs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "verifier/contest/cases/judge_data.hpp"
#include "verifier/contest/trial/contestant.hpp"
#include "verifier/verdict.hpp"

namespace cairn {

// An input and its answers.
struct TestFile {
  std::filesystem::path input;
  std::filesystem::path answers;
};

// Every NAME.in at any depth, by name, with its NAME.ans or NAME.out. Hidden folders and a
// package's invalid inputs are left out. Throws BadInput if there is none, or one has no answers.
std::vector<TestFile> find_test_files(const std::filesystem::path& folder);

struct DataTrial {
  Verdict verdict = Verdict::inconclusive;
  std::string stopped = {};  // why it is inconclusive
  std::size_t passed = 0;    // files; any failure is on the next
  std::optional<Failure> failure = {};
  SlowestRun slowest = {};
};

// Stops at the first failure, as a judge does, and confirms it by a second run.
DataTrial run_on_files(const Program& program, std::span<const TestFile> files,
                       const Budget& budget);

// How a program fared on new data.
struct Vetting {
  std::optional<Failure> failure = {};
  std::string file = {};  // the first that it failed
  bool was_added = false;
  SlowestRun slowest = {};
  std::string stopped = {};  // why the search for a failure was not finished
};

Vetting vet(const Program& program, std::span<const DataFile> files, const JudgeFormat& format,
            const Budget& budget);

// The same for a program that is meant to fail. If it passes, trials look for an input that it
// fails, which is added to the files as `name`. They last at most `seconds`, and try the same cases
// in the same order however slow the program is, so that the input depends on the seed alone.
Vetting defeat(const Program& program, std::vector<DataFile>& files, const std::string& name,
               const DataPlan& plan, const AnswerKey& key, const Budget& budget, double seconds);

}  // namespace cairn
