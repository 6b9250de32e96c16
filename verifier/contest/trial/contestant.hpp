// A contestant's program, run unchanged on an input as a judge would run it.
//
// A program that uses named files runs in a scratch folder, so that the user's own files of those
// names are never touched. Every other entry of the current folder is linked there, which keeps
// relative paths working even inside a script or a class path.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "verifier/contest/trial/grading.hpp"
#include "verifier/system/files.hpp"

namespace cairn {

inline constexpr std::size_t contest_output_limit = std::size_t{16} << 20;
inline constexpr std::size_t contest_stack_bytes = std::size_t{512} << 20;

struct Program {
  std::vector<std::string> command;
  std::string input_file = {};   // a plain name; standard input if empty
  std::string output_file = {};  // a plain name; standard output if empty
  double timeout_seconds = 5;    // for one run

  bool uses_named_files() const { return !input_file.empty() || !output_file.empty(); }
};

// The longest run that passed.
struct SlowestRun {
  double seconds = 0;
  std::string input = {};  // in words, or its file's name
};

// Safe from several threads at once, unless the program uses named files.
class Contestant {
 public:
  using Grader = std::function<std::optional<Failure>(std::string_view output)>;

  // The budget must outlive it. Throws BadInput if the program plainly cannot be started.
  Contestant(Program program, const Budget& budget);

  // These run the program once, for its own timeout unless a shorter is given. They throw BadInput
  // if it cannot be started.
  std::optional<Failure> run(std::string input, const std::string& input_name, const Grader& grade,
                             std::optional<double> timeout_seconds = {});
  std::optional<Failure> run(Cases cases, const JudgeFormat& format,
                             std::optional<double> timeout_seconds = {});

  const Program& program() const { return program_; }
  const SlowestRun& slowest() const { return slowest_; }

 private:
  Program program_;
  const Budget& budget_;
  std::optional<ScratchFolder> folder_;
  std::mutex mutex_;
  SlowestRun slowest_;
};

}  // namespace cairn
