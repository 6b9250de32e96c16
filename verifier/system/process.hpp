// Runs another program on an input, within limits, and collects what it prints.
//
// This is no sandbox: the program has all the rights of the user. It only makes sure that a
// careless program can neither hang Cairn, nor fill its memory, nor leave a process behind.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include "solver/budget/budget.hpp"

namespace cairn {

struct ProcessRequest {
  std::vector<std::string> command;   // a program without a slash is looked for on the PATH
  std::string input = {};             // its standard input, as a regular file
  std::filesystem::path folder = {};  // where it runs; a relative program is found from ours
  double timeout_seconds = std::numeric_limits<double>::infinity();
  std::size_t output_limit = std::size_t{64} << 20;
  std::filesystem::path watched_file = {};  // a file that it writes, held to the same limit
  std::size_t kept_error_bytes = 4096;
  std::size_t stack_bytes = 0;  // its limit is raised to this, as far as the system allows
};

enum class Ending {
  exited,        // `code` is the exit code
  signalled,     // `code` is the signal
  timed_out,     // it was still running
  output_held,   // it exited with 0, but a process that it started held its output to the timeout
  output_limit,  // it printed too much
  not_started,   // `code` is the errno
};

struct ProcessResult {
  Ending ending = Ending::not_started;
  int code = 0;
  std::string output = {};
  std::string errors = {};  // the end of its standard error
  double seconds = 0;       // without any time for which Cairn was suspended

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

// Throws Inconclusive if the budget runs out or the system refuses a process. However it ends, the
// program and all its descendants are gone by then. Safe from several threads at once.
ProcessResult run_process(const ProcessRequest& request, const Budget& budget);

// To follow the program's name: "exited with code 3", "was killed by SIGSEGV (Segmentation fault)",
// "cannot be started: No such file or directory".
std::string describe_ending(const ProcessResult& result);

}  // namespace cairn
