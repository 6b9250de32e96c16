// A game, made from its rules: its moves, its facts and its closure.
//
// This is the one place that tells a Transfer from written rules. Everything else asks the game.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "solver/budget/budget.hpp"
#include "solver/game/bounds.hpp"
#include "solver/game/facts.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/rules.hpp"

namespace cairn {

// Cheap to copy, and safe to share between threads.
class Game {
 public:
  // Throws BadInput if the rules are malformed.
  explicit Game(Rules rules);

  const Rules& rules() const { return rules_; }
  const Facts& facts() const { return facts_; }

  // The transfer that gives the moves, unless they are written.
  std::optional<Transfer> transfer() const;

  // The moves as written rules. A transfer has them too.
  std::span<const Rule> written() const;

  // The numbers above 1 that the rules mention, by name or not. Ascending.
  std::vector<std::int64_t> numbers() const;

  // Whether the Sprague-Grundy theorem applies: moves read and change one pile, in normal play,
  // with nothing planted.
  bool is_sum_of_piles() const { return facts_.is_sum && !rules_.misere && rules_.lost_at.empty(); }

  // Whether the game ends here by the rules' own word, lost for the player to move.
  bool is_planted(const Position& position) const { return rules_.lost_at.contains(position); }

  // Of any other position that has no move.
  Outcome outcome_when_stuck() const { return rules_.misere ? Outcome::win : Outcome::loss; }

  // Bounds that hold `bounds` and that no move leaves, if the facts give any.
  std::optional<Bounds> closure(const Bounds& bounds) const;

  // The positions that a result's solved counts and digest cover, whichever engine ran. For written
  // rules these are the bounds themselves.
  Bounds reported(const Bounds& bounds) const;

  // Offers each legal move to `accept` until it returns true, and says whether it did. It takes no
  // notice of planted losses. Throws BadInput where a rule has no value, or grows past the limits.
  using Moves = std::function<bool(Piles piles, Twins twins, const AcceptMove& accept)>;

  // Each thread needs its own, `accept` must not call it, and the game and budget must outlive it.
  Moves moves(const Budget& budget) const;

  bool is_legal(Piles piles, const Move& move, const Budget& budget) const;

  // A legal move from `piles` that leaves `target`. Written rules look among `candidates`.
  std::optional<Move> move_to(Piles piles, const Position& target, const Moves& candidates) const;

  // "change pile 1 from 5 to 3, add a pile of 2, leaving (3, 4, 2)"
  std::string describe_move(Piles piles, const Move& move) const;

  // Why a position has its outcome: a winning move, that none wins, or that the game is over.
  std::string explain(Piles piles, const std::optional<Move>& winning_move,
                      const Budget& budget) const;

 private:
  Rules rules_;
  std::shared_ptr<const std::vector<Rule>> written_;  // null for a transfer
  Facts facts_;
};

}  // namespace cairn
