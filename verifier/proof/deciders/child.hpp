// A decider, run as a child program on one script, within the budget's time and memory.
#pragma once

#include <string>
#include <vector>

#include "verifier/system/process.hpp"

namespace cairn::proof {

struct DeciderCall {
  std::string program;
  std::vector<std::string> options = {};
  // The script always comes on the standard input, and unless this is empty, also as a file of this
  // name, which is the last argument.
  std::string file_name = {};
  double timeout_seconds = 0;
  int sharers = 1;  // the deciders that may run at once, and so share the budget's memory
};

struct DeciderRun {
  std::string program;
  double memory_bytes = 0;
  ProcessResult process;

  bool is_clean() const { return process.succeeded() && process.errors.empty(); }
  bool is_missing() const;

  // Says how it failed to print what was `expected`.
  std::string complaint(std::string_view expected) const;
};

DeciderRun run_decider(const DeciderCall& call, std::string script, const Budget& budget);

}  // namespace cairn::proof
