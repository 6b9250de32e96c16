#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"

namespace cairn {

std::function<Exit()> declare_guess(CLI::App& /*parser*/) {
  return []() -> Exit { throw Inconclusive("this command is not built yet"); };
}

}  // namespace cairn
