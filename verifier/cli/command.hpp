// The commands. Each declares its options on the parser and returns what to do once they are read.
//
// An action may throw BadInput (exit 2) or Inconclusive (exit 3); main() prints the message.
#pragma once

#include <functional>

#include <CLI/CLI.hpp>

#include "verifier/verdict.hpp"

namespace cairn {

enum class Exit { done = 0, refuted = 1, bad_input = 2, inconclusive = 3 };

inline Exit exit_for(Verdict verdict) {
  if (verdict == Verdict::verified) return Exit::done;
  return verdict == Verdict::refuted ? Exit::refuted : Exit::inconclusive;
}

struct Command {
  const char* name;
  const char* summary;
  const char* example;  // ends the command's --help
  std::function<Exit()> (*declare)(CLI::App& parser);
};

std::function<Exit()> declare_verify(CLI::App& parser);
std::function<Exit()> declare_solve(CLI::App& parser);
std::function<Exit()> declare_list(CLI::App& parser);
std::function<Exit()> declare_plot(CLI::App& parser);
std::function<Exit()> declare_guess(CLI::App& parser);

std::function<Exit()> declare_prove(CLI::App& parser);

std::function<Exit()> declare_test(CLI::App& parser);
std::function<Exit()> declare_gen(CLI::App& parser);

std::function<Exit()> declare_sweep(CLI::App& parser);
std::function<Exit()> declare_report(CLI::App& parser);

}  // namespace cairn
