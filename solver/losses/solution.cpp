#include "solver/losses/solution.hpp"

#include "solver/run/errors.hpp"

namespace cairn {

Outcome Solution::outcome(const Position& position) const {
  if (!domain_.contains(position)) {
    throw Inconclusive(to_string(position) + " lies outside what was solved: " + describe(domain_));
  }
  return is_loss(position) ? Outcome::loss : Outcome::win;
}

std::optional<Move> Solution::winning_move(Piles piles, const Budget& budget) const {
  const Position position(piles);
  if (outcome(position) == Outcome::loss || rules_.ending(position)) return std::nullopt;
  if (const auto loss = smallest_loss_in_reach(position, budget); loss && is_loss(*loss)) {
    if (auto move = move_to(piles, rules_.transfer, *loss)) return move;
  }
  throw Inconclusive("internal error: " + to_string(position) +
                     " was solved as a win, but no move from it reaches a loss");
}

}  // namespace cairn
