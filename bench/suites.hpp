// The benchmarks: each is a whole command, as a user runs it.
#pragma once

#include <string>
#include <vector>

namespace cairn {

enum class Threads { all, one_then_all };

struct CommandCase {
  std::string arguments;
  int exit = 0;
  Threads threads = Threads::all;
  std::string set_up = "true";  // a shell command, not timed
  std::string label = {};       // shown in place of the arguments
};

// `cairn report` makes a table of each.
struct Suite {
  std::string name;
  std::vector<CommandCase> commands;
};

std::vector<Suite> suites();

}  // namespace cairn
