// cairn prove: proves a claim for piles of any size, or checks the published proof.

#include <algorithm>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/cli/out_option.hpp"
#include "verifier/proof/account.hpp"
#include "verifier/proof/published/account.hpp"

namespace cairn {
namespace {

constexpr int usual_piles = 10;

struct ProofReport {
  Verdict verdict;
  std::string reason;  // why something was left undecided
  std::string words;
  Json json;
};

struct ProveCommand {
  Exit run() const {
    const Budget budget = limits.budget();
    const Constants& constants = game.rules.constants;
    Conjecture conjecture{Game(game.rules), claim.claim(constants).value_or(parse_claim("paired")),
                          claim.where(constants), claim.measure, piles.value_or(usual_piles)};
    if (claim.measure == Measure::grundy && !claim.claim_text) {
      throw BadInput("--value grundy needs a --claim that gives the value, such as 'xor(x)'");
    }
    const std::unique_ptr<OwnedFolder> folder = out.folder({"proof.json"});
    DeciderSettings settings = deciders;
    if (folder) {
      settings.keep = [&](const std::string& name, const std::string& text) {
        folder->add(name, text);
      };
    }
    const bool is_published = !claim.claim_text && !claim.where_text && game.rules == Rules() &&
                              claim.measure == Measure::outcome && piles != all_piles;
    const ProofReport report =
        is_published ? check_published(settings, budget) : prove_own(conjecture, settings, budget);
    // Whichever of the two fails to be written, the other still is.
    const std::string unsaved = why_stopped([&] {
      if (!folder) return;
      folder->add("proof.json", json_line(report.json));
      commit_or_say(*folder, report.verdict != Verdict::inconclusive);
    });
    print(json ? json_line(report.json) : report.words);
    if (!unsaved.empty()) throw Inconclusive(unsaved);
    if (json && !report.reason.empty()) warn("inconclusive: " + report.reason);
    return exit_for(report.verdict);
  }

  ProofReport check_published(const DeciderSettings& chosen, const Budget& budget) const {
    const proof::ProofSettings settings{piles.value_or(usual_piles), chosen.program.value_or("z3"),
                                        chosen.seconds, chosen.keep};
    const proof::ProofResult result = proof::prove(proof::published_argument(), settings, budget);
    return {result.verdict, result.stopped, describe(result, settings), to_json(result, settings)};
  }

  ProofReport prove_own(Conjecture& conjecture, const DeciderSettings& settings,
                        const Budget& budget) const {
    try {
      const ClaimProof proof =
          piles ? prove(conjecture, settings, budget) : prove_within(conjecture, settings, budget);
      return {proof.verdict, proof.reason, describe(conjecture, proof), to_json(conjecture, proof)};
    } catch (const Inexpressible& refusal) {
      throw BadInput(
          fmt::format("{}. `cairn verify` checks any claim, within bounds", refusal.what()));
    }
  }

  GameOptions game;
  ClaimOptions claim;
  std::optional<int> piles;
  DeciderSettings deciders;
  LimitOptions limits;
  OutputOption out;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_prove(CLI::App& parser) {
  auto command = std::make_shared<ProveCommand>();
  command->claim.declare_claim(
      parser, "True exactly at the losses, or with --value the value (default: paired)");
  command->claim.declare_where(parser);
  add_choice(parser, "--value", command->claim.measure, std::span(measure_names).first(2),
             "What the claim states (default outcome)");
  add_value(parser, "--piles", "N|all",
            fmt::format("Most piles, up to {}, or all (default {}, or fewer for a slow claim)",
                        most_proof_piles, usual_piles),
            [&piles = command->piles](const std::string& text) {
              piles = text == "all"
                          ? all_piles
                          : static_cast<int>(parse_integer("--piles", text, 0, most_proof_piles));
            });
  for (const char* name : {"--claim", "--where", "--value", "--piles"}) {
    parser.get_option(name)->group("Claim");
  }
  command->game.declare(parser);
  // A game file may name an engine, but a proof uses none.
  parser.get_option("--engine")->group("");
  DeciderSettings& deciders = command->deciders;
  add_value(parser, "--solver", "PROGRAM",
            "Only this one: mona, or any that reads SMT-LIB from a file or stdin (default: z3 for "
            "the published proof, coqc for all its piles, else mona, cvc5 and z3 in turn)",
            [&deciders](const std::string& text) {
              if (text.empty()) throw BadInput("--solver: read nothing, but expected a program");
              deciders.program = text;
            })
      ->group("Resources");
  add_value(parser, "--solver-timeout", "SECONDS",
            "For each question (default: 60; for the published proof 10, and more past 10 piles)",
            [&deciders](const std::string& text) {
              deciders.seconds = parse_seconds("--solver-timeout", text);
            })
      ->group("Resources");
  command->limits.declare(parser);
  command->out.declare(parser, "Write proof.json, and each obligation for its decider to recheck");
  add_json_flag(parser, command->json);
  return [command] { return command->run(); };
}

}  // namespace cairn
