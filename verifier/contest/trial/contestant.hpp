// A contestant's program, run unchanged on a list of cases as a judge would run it.
//
// A program that uses named files runs in a scratch folder, so that the user's own files of those
// names are never touched. Every other entry of the current folder is linked there, which keeps
// relative paths working even inside a script or a class path.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verifier/contest/trial/grading.hpp"
#include "verifier/system/files.hpp"

namespace cairn {

inline constexpr std::size_t contest_output_limit = std::size_t{16} << 20;

struct Program {
  std::vector<std::string> command;
  Format format = Format::poj;
  std::string input_file = {};   // a plain name; standard input if empty
  std::string output_file = {};  // a plain name; standard output if empty
  double timeout_seconds = 5;    // for one run
};

class Contestant {
 public:
  explicit Contestant(Program program);

  // Runs the program once. Throws BadInput if it cannot be started.
  std::optional<Failure> run(Cases cases, double timeout_seconds, const Budget& budget);

  double slowest_pass_seconds() const { return slowest_pass_seconds_; }

 private:
  Program program_;
  std::optional<ScratchFolder> folder_;
  double slowest_pass_seconds_ = 0;
};

}  // namespace cairn
