#include "verifier/proof/deciders/child.hpp"

#include <fmt/format.h>
#include <fstream>

#include <boost/algorithm/string/trim.hpp>

#include "solver/budget/errors.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/system/files.hpp"

namespace cairn::proof {
namespace {

constexpr double least_decider_bytes = 16 << 20;
constexpr std::size_t most_answer_bytes = 1 << 20;

}  // namespace

// These are the shell's codes for a program that it cannot run.
bool DeciderRun::is_missing() const {
  return process.ending == Ending::exited && (process.code == 126 || process.code == 127);
}

std::string DeciderRun::complaint(std::string_view expected) const {
  const std::string solver = "the solver " + excerpt(program);
  const std::string& said = process.errors.empty() ? process.output : process.errors;
  const std::string words = said.empty() ? "nothing" : excerpt(boost::trim_copy(said));
  // The shell's message ends in the cause.
  if (is_missing()) {
    return fmt::format("{} cannot be started ({}); install it, or name another", solver,
                       excerpt(boost::trim_copy(said.substr(said.rfind(':') + 1))));
  }
  if (process.succeeded()) {
    return fmt::format("{} printed {} instead of {}", solver, words, expected);
  }
  const bool stopped = process.ending == Ending::exited || process.ending == Ending::signalled;
  return fmt::format(
      "{} printed {} and {}{}", solver, words, describe_ending(process),
      stopped ? fmt::format(", under a memory limit of {}", describe_bytes(memory_bytes)) : "");
}

DeciderRun run_decider(const DeciderCall& call, std::string script, const Budget& budget) {
  budget.reserve(least_decider_bytes * call.sharers);
  // The budget sees only this process, so a shell sets the limit and then becomes the decider. MONA
  // aborts when a table is full, and must leave no core file.
  const double share = budget.spare_bytes() / call.sharers;
  std::vector<std::string> command = {
      "/bin/sh", "-c",
      fmt::format("ulimit -c 0 && ulimit -d {:.0f} && exec \"$0\" \"$@\"", share / 1024),
      call.program};
  command.insert(command.end(), call.options.begin(), call.options.end());
  const ScratchFolder scratch;
  if (!call.file_name.empty()) {
    command.push_back((scratch.path() / call.file_name).string());
    if (!(std::ofstream(command.back()) << script << std::flush)) {
      throw Inconclusive("cannot write " + command.back());
    }
  }
  return {call.program, share,
          run_process({.command = std::move(command),
                       .input = std::move(script),
                       .timeout_seconds = call.timeout_seconds,
                       .output_limit = most_answer_bytes},
                      budget)};
}

}  // namespace cairn::proof
