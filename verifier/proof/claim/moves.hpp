// The moves of a game, as formulas: the twin of RuleMoves.
#pragma once

#include <functional>

#include "solver/game/game.hpp"
#include "verifier/proof/claim/row.hpp"

namespace cairn::logic {

// What a move leaves: the piles that it did not touch, and `added` in place of `removed`.
struct Successor {
  Row piles;
  Row removed;
  Row added;
};

// Where the piles are in any order and nothing else tells them apart, to say that some move exists
// it is enough to pick the last ones.
enum class Picks { all, last };

// The judge's moves go through the move lemma, which needs ascending piles.
inline bool uses_move_lemma(const Game& game) { return game.transfer() == Transfer::any; }

// Each formula has variables of its own. No pile of `piles` may be empty. Neither function takes
// notice of planted losses.
Truth some_move(Store& store, const Game& game, const Row& piles, Picks picks,
                const std::function<Truth(const Successor&)>& is_wanted);

// It may also hold where an `each` set has no value at one pile and is empty at another.
Truth some_rule_faults(Store& store, const Game& game, const Row& piles, Picks picks);

}  // namespace cairn::logic
