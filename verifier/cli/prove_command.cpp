// cairn prove: checks the published proof with an SMT solver.

#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/proof/published/account.hpp"

namespace cairn {
namespace {

struct ProveOptions {
  proof::ProofSettings settings;
  LimitOptions limits;
  OutOption out;
  bool json = false;
};

Exit run_prove(const ProveOptions& options) {
  const Budget budget = options.limits.budget();
  proof::ProofSettings settings = options.settings;
  settings.out = options.out.open();
  const proof::ProofResult result = proof::prove(proof::proof_steps(), settings, budget);
  const std::string json = json_line(to_json(result, settings));
  if (settings.out) settings.out->write({{"proof.json", json}});
  print(options.json ? json : describe(result, settings));
  if (!result.stopped.empty()) warn("inconclusive: " + result.stopped);
  return exit_for(result.verdict);
}

}  // namespace

std::function<Exit()> declare_prove(CLI::App& parser) {
  const auto options = std::make_shared<ProveOptions>();
  proof::ProofSettings& settings = options->settings;
  add_integer(parser, "--piles", settings.piles, 0, proof::most_proof_piles,
              fmt::format("Most piles, of any size (default {}, at most {})", settings.piles,
                          proof::most_proof_piles));
  add_value(parser, "--solver", "PROGRAM",
            "z3 (default), cvc5, or any program that reads SMT-LIB from a file or stdin",
            [&settings](const std::string& text) {
              if (text.empty()) throw BadInput("--solver: read nothing, but expected a program");
              settings.solver = text;
            });
  add_value(parser, "--solver-timeout", "SECONDS",
            "For each question to the solver (default: 10, and more past 10 piles)",
            [&settings](const std::string& text) {
              settings.solver_seconds = parse_seconds("--solver-timeout", text);
            });
  options->out.declare(parser, "Write each obligation as SMT-LIB, and proof.json");
  options->limits.declare(parser);
  add_json_flag(parser, options->json);
  return [options] { return run_prove(*options); };
}

}  // namespace cairn
