#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <fmt/format.h>
#include <map>
#include <sstream>
#include <unistd.h>

#include "solver/budget/budget.hpp"
#include "solver/budget/errors.hpp"
#include "verifier/cli/arguments.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/system/json.hpp"

namespace cairn {
namespace {

const std::vector<Command> commands = {

    {"verify", "Check a claim at every position within bounds",
     "cairn verify --transfer none --piles 5 --max-size 20 --claim 'xor(x) == 0'", declare_verify},
    {"solve", "Say who wins one position, or answer judge input", "cairn solve 3 1 4 2",
     declare_solve},
    {"list", "Stream the losing positions, smallest first",
     "cairn list --transfer one --piles 5 --max-size 6", declare_list},
    {"plot", "Draw the losses or the values of two piles",
     "cairn plot --transfer none --value grundy --out nim.svg", declare_plot},
    {"guess", "Find the rule of a game, and verify it",
     "cairn guess --move 'x -> x - d for d in 1..3'", declare_guess},

    {"prove", "Prove a claim for piles of any size",
     "cairn prove --move 'x -> x - d for d in 1..3' --claim 'xor(x % 4) == 0' --piles all",
     declare_prove},

    {"test", "Test a contest solution against answers that come from search",
     "cairn test --out failed -- ./a.out", declare_test},
    {"gen", "Write input and answer files for a judge", "cairn gen --out data --seed 7",
     declare_gen},

    {"sweep", "Verify over a grid of bounds, or rerun a baseline",
     "cairn sweep --piles 1..10 --max-size 10,20,50..100:25 --out sweep", declare_sweep},
    {"report", "Turn a folder of results into a page with plots", "cairn report sweep",
     declare_report},
};

// An interruption asks the run to stop, so that it can say how far it got and end its children.
// Without SA_RESTART it also wakes a blocked read or write.
void handle_signals() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { Budget::interrupt(); };
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT, SIGXCPU, SIGHUP}) {
    // What nohup, or a shell for its background job, has set to be ignored stays so.
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  // A failed write is then an error like any other.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

// A closed standard stream would lend its number to the next file opened, and our output would
// land in that file. Hold the number with a descriptor on which writing fails.
void hold_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) std::_Exit(3);
  }
}

Exit run(const std::vector<std::string>& words) {
  CLI::App parser(
      "Solves pile games exhaustively, and checks claims about them. The default game is\nthat of "
      "POJ 1740; --move states your own.",
      "cairn");
  parser.set_version_flag("--version", fmt::format("cairn {}", program_version()));
  parser.footer("Example:\n  cairn verify --piles 10 --max-size 100");
  parser.require_subcommand(0, 1);
  std::map<const CLI::App*, std::function<Exit()>> actions;
  for (const Command& command : commands) {
    CLI::App* options = parser.add_subcommand(command.name, command.summary);
    options->footer(fmt::format("Example:\n  {}", command.example));
    // Declaring every command's options would take longer than a small job does.
    if (std::ranges::contains(words, command.name)) actions[options] = command.declare(*options);
  }
  try {
    parse_arguments(parser, words);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    parser.exit(request, text);
    print(text.str());
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    const bool is_named =
        !words.empty() && std::ranges::contains(commands, words[0], &Command::name);
    throw BadInput(fmt::format("{}\nRun 'cairn {}--help' to see what is allowed.", error.what(),
                               is_named ? words[0] + " " : ""));
  }
  if (parser.get_subcommands().empty()) throw BadInput("name a command.\n\n" + parser.help());
  return actions.at(parser.get_subcommands().front())();
}

// Reports the exception being handled.
Exit report_failure() {
  try {
    throw;
  } catch (const BadInput& error) {
    warn(error.what());
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    warn("inconclusive: out of memory");
  } catch (const std::exception& error) {
    warn(fmt::format("inconclusive: {}", error.what()));
  }
  return Exit::inconclusive;
}

}  // namespace
}  // namespace cairn

int main(int argc, char** argv) {
  // TBB throws on a worker thread when the system refuses it another thread.
  std::set_terminate([] {
    if (!std::current_exception()) std::abort();
    std::_Exit(static_cast<int>(cairn::report_failure()));
  });
  cairn::hold_standard_streams();
  cairn::handle_signals();
  try {
    return static_cast<int>(cairn::run({argv + 1, argv + argc}));
  } catch (...) {
    return static_cast<int>(cairn::report_failure());
  }
}
