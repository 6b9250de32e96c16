// Each command from end to end, as a user runs it. The times include starting a shell.
#include <cstdlib>
#include <fmt/format.h>

#include "bench/suites.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

struct CommandCase {
  std::string arguments;
  int exit = 0;
  Threads threads = Threads::all;
  std::string set_up = "true";  // a shell command, not timed
  double positions = 0;         // that it prints
};

void time_command(const CommandCase& command, benchmark::State& state, int threads) {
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
  std::string line = "cairn " + command.arguments;
  if (command.threads != Threads::all) line += fmt::format(" --threads {}", threads);

  run(command.set_up, 0);
  run("env time --quiet --format %M --output kilobytes " + line, command.exit);
  state.counters["peak_bytes"] = 1024 * std::stod(read_file(folder.path() / "kilobytes"));
  for ([[maybe_unused]] const auto iteration : state) {
    state.PauseTiming();
    for (const char* name : {"out", "printed"}) remove_all(folder.path() / name);
    state.ResumeTiming();
    run("exec " + line, command.exit);
  }
  if (command.positions == 0) return;
  state.counters["items_per_second"] = {command.positions,
                                        benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace

void add_command_benchmarks() {
  const std::string cases = "cairn gen --out data --files 1 --cases-per-file 100000";
  const std::vector<CommandCase> commands = {
      {"verify"},
      {"verify --claim 'xor(x) == 0'", 1},
      {"verify --misere --claim 'paired != all(x == 1)'"},
      {"verify --lost-at 1,2,4", 1},
      {"verify --max-size 1000"},
      {"verify --piles 20"},
      {"verify --piles 100 --max-total 1000"},
      {"verify --piles 1 --max-size 1000000"},
      {"verify --piles 1000 --max-size 1"},
      {"verify --max-size 3000", 0, Threads::one_then_all},
      {"verify --piles 100 --max-size 70", 0, Threads::one_then_all},
      {"verify --claim 'total == 777 && xor(x) == 5'", 1, Threads::one_then_all},
      {"verify --piles 6 --max-size 60 --engine table", 0, Threads::one_then_all},
      {"verify --piles 6 --max-size 50 --engine table"},
      {"verify --piles 6 --max-size 50 --transfer one", 1},
      {"verify --piles 6 --max-size 50 --transfer merge", 1},
      {"verify --piles 6 --max-size 50 --transfer none", 1},
      {"solve 3 1 4 2"},
      {"solve 91 17 64 100 38 5 77 52 29 83"},
      {.arguments = "solve --input data/01.in", .set_up = cases},
      {.arguments = "solve --input data/01.in --by-rule", .set_up = cases},
      {.arguments = "list --max-size 60", .positions = 8'259'888},
      {"prove"},
      {"prove --solver cvc5"},
      {"prove --piles 20"},
      {"test -- contestant"},
      {"test -- contestant wrong-at-size-100", 1},
      {"gen --out out"},
      {"sweep --piles 1..10 --max-size 1..100 --out out"},
      {.arguments = "report sweep",
       .set_up = "cairn sweep --piles 1..10 --max-size 1..100 --out sweep"},
  };
  for (const CommandCase& command : commands) {
    add_benchmark(
        "Command/" + command.arguments, command.threads,
        [=](benchmark::State& state, int threads) { time_command(command, state, threads); });
  }
}

}  // namespace cairn
