// What holds of every move of a game, derived from its rules by arithmetic, never from their text.
//
// A fact that is true here is true in play; one that is false may only have escaped the derivation.
// Property tests hold them against literal moves.
#pragma once

#include <span>

#include "solver/game/rule.hpp"

namespace cairn {

struct Facts {
  bool total_falls = true;
  bool total_never_rises = true;
  bool no_pile_grows = true;  // past the largest pile before the move
  bool no_pile_added = true;
  // Every result is smaller than some picked pile, and the other piles stay as they are.
  bool piles_shrink = true;
  bool is_sum = true;          // a move reads and touches one pile
  bool never_faults = true;    // within the limits on positions, every expression has a value
  bool distinct_rises = true;  // every size stays on the table, and a new one joins them
  // A move that adds piles leaves at most this many, as under `if n == 1`; past most_piles if
  // unknown.
  int most_piles_added_to = 0;

  bool operator==(const Facts&) const = default;
  bool play_ends() const {
    return total_falls || piles_shrink || (distinct_rises && no_pile_grows);
  }
};

// By interval arithmetic over every position within the limits.
bool never_faults(const Rule& rule);

// Of the game whose moves are those of all the rules.
Facts derive_facts(std::span<const Rule> rules);

}  // namespace cairn
