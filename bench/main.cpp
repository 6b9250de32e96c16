// Times each command from end to end. The times include starting a shell.
#include <benchmark/benchmark.h>
#include <cstdlib>
#include <fmt/format.h>

#include "bench/suites.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/stored/provenance.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

void time_command(benchmark::State& state, const CommandCase& command, const std::string& more) {
  const ScratchFolder folder;
  const std::string enter =
      fmt::format("cd {} && PATH={}:$PATH && ", shell_word(folder.path().string()),
                  shell_word(CAIRN_BINARY_DIR));
  const auto run = [&](const std::string& script, int expected) {
    const int status = std::system((enter + script + " > printed").c_str());
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected) {
      throw Inconclusive(script + " did not exit with " + std::to_string(expected));
    }
  };
  run(command.set_up, 0);
  for ([[maybe_unused]] const auto iteration : state) {
    state.PauseTiming();
    for (const char* name : {"out", "printed"}) remove_all(folder.path() / name);
    state.ResumeTiming();
    run("exec time --quiet --format %M --output kilobytes cairn " + command.arguments + more,
        command.exit);
  }
  state.counters["peak_bytes"] = 1024 * std::stod(read_file(folder.path() / "kilobytes"));
}

void add_command(const std::string& suite, const CommandCase& command) {
  const std::string name =
      suite + "/" + (command.label.empty() ? command.arguments : command.label);
  const auto add = [&](const std::string& full_name, const std::string& more) {
    benchmark::RegisterBenchmark(full_name.c_str(), time_command, command, more)
        ->UseRealTime()
        ->MinTime(0.1)
        ->Unit(benchmark::kMillisecond);
  };
  if (command.threads == Threads::all || usable_cores() == 1) return add(name, "");
  for (const int count : {1, usable_cores()}) {
    add(fmt::format("{}/threads:{}", name, count), fmt::format(" --threads {}", count));
  }
}

}  // namespace
}  // namespace cairn

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  const cairn::Json run = cairn::provenance("scripts/bench");
  for (const auto& fact : run.items()) benchmark::AddCustomContext(fact.key(), fact.value());
  for (const cairn::Suite& suite : cairn::suites()) {
    for (const cairn::CommandCase& command : suite.commands)
      cairn::add_command(suite.name, command);
  }
  benchmark::RunSpecifiedBenchmarks();
}
