#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/guess_account.hpp"
#include "verifier/cli/options.hpp"

namespace cairn {
namespace {

struct GuessCommand {
  Exit run() const {
    const Budget budget = limits.budget();
    if (bounds.piles && (bounds.max_size || bounds.max_total)) require_valid(bounds.bounds());
    const guessing::Field field{Game(game.rules),
                                {game.engine, claim.measure},
                                claim.where(game.rules.constants),
                                bounds.piles,
                                bounds.max_size,
                                bounds.max_total};
    const Stopwatch clock;
    const Guess found = guess(field, budget);
    print(json ? json_line(guess_json(field, found, clock.seconds()))
               : guess_text(field, found, clock.seconds()));
    return found.claim ? Exit::done : Exit::inconclusive;
  }

  BoundOptions bounds;
  ClaimOptions claim;
  GameOptions game;
  LimitOptions limits;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_guess(CLI::App& parser) {
  auto command = std::make_shared<GuessCommand>();
  command->claim.declare_where(parser);
  command->claim.declare_value(parser);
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
