#include <algorithm>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/guess_account.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/proof/account.hpp"
#include "verifier/proof/claim/sums.hpp"

namespace cairn {
namespace {

// For as many piles as were asked about, or else as there is a way to prove.
Conjecture conjecture_of(const guessing::Field& field, const Claim& claim) {
  Conjecture conjecture{field.game, claim, field.where, field.method.measure};
  if (is_about_a_sum(conjecture)) {
    conjecture.piles = all_piles;
  } else if (field.piles) {
    conjecture.piles = std::min(*field.piles, most_proof_piles);
  }
  return conjecture;
}

struct GuessCommand {
  Exit run() const {
    const Budget budget = limits.budget();
    if (bounds.piles && (bounds.max_size || bounds.max_total)) require_valid(bounds.bounds());
    if (proves && claim.measure == Measure::distance) {
      throw BadInput("--prove takes a rule for outcomes or Grundy values, not for distances");
    }
    const guessing::Field field{Game(game.rules),
                                {game.engine, claim.measure},
                                claim.where(game.rules.constants),
                                bounds.piles,
                                bounds.max_size,
                                bounds.max_total};
    const Stopwatch clock;
    GuessAccount account{field, guess(field, budget)};
    account.seconds = clock.seconds();
    const std::optional<Claim>& rule = account.found.claim;
    if (rule && claim.measure != Measure::distance) {
      const Conjecture conjecture = conjecture_of(field, *rule);
      if (!account.found.fails_beyond && is_expressible(conjecture, budget))
        account.conjecture = conjecture;
      if (proves) return run_proof(account, conjecture, budget);
    }
    print(json ? json_line(guess_json(account)) : guess_text(account));
    return rule ? Exit::done : Exit::inconclusive;
  }

  // The proof has the last word, so its verdict comes first.
  Exit run_proof(const GuessAccount& account, Conjecture conjecture, const Budget& budget) const {
    ClaimProof proof;
    try {
      proof = account.field.piles || conjecture.piles == all_piles
                  ? prove(conjecture, {}, budget)
                  : prove_within(conjecture, {}, budget);
    } catch (const BadInput& refusal) {
      // The claim is not the user's input, and it stays verified.
      proof.reason = refusal.what();
    }
    if (json) {
      Json whole = guess_json(account);
      const Json proved = to_json(conjecture, proof);
      whole["verdict"] = proved["verdict"];
      whole["proved_piles"] = proved["proved_piles"];
      whole["proof"] = proved;
      print(json_line(whole));
    } else {
      print(describe(conjecture, proof) + "\nBefore that, by search:\n" + guess_text(account));
    }
    return exit_for(proof.verdict);
  }

  BoundOptions bounds;
  ClaimOptions claim;
  GameOptions game;
  LimitOptions limits;
  bool proves = false;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_guess(CLI::App& parser) {
  auto command = std::make_shared<GuessCommand>();
  command->claim.declare_where(parser);
  command->claim.declare_value(parser);
  parser.add_flag("--prove", command->proves, "Go on to prove the rule for piles of any size");
  add_json_flag(parser, command->json);
  command->game.declare(parser);
  command->bounds.declare(parser);
  parser.get_option("--piles")->description("The rule need hold for no more piles (default: any)");
  parser.get_option("--max-size")
      ->description("Verify it for piles this large; it need hold for no larger (default: any)");
  parser.get_option("--max-total")->description("The same for the stones in all");
  command->limits.declare(parser);
  return [command] { return command->run(); };
}

}  // namespace cairn
