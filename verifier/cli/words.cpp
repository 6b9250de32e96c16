#include "verifier/cli/words.hpp"

#include "verifier/results/result.hpp"

namespace cairn {

std::string describe(const Rules& rules) {
  return rules == Rules{} ? "standard" : rule_arguments(rules).substr(1);
}

std::string evidence(const Rules& rules, Piles piles, const std::optional<Move>& move) {
  const Position position(piles);
  if (move) return describe_move(piles, *move);
  if (rules.lost_at.contains(position)) return "the game ends here, by --lost-at";
  if (position.pile_count() > 0) return "every move hands the opponent a win";
  return rules.misere ? "there is no move, which wins under --misere" : "there is no move";
}

}  // namespace cairn
