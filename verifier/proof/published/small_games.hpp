// Plays the whole proof on every small position, against the reference engine.
//
// The solver's "unsat" is the one answer that cannot be checked directly. This is its check in
// small bounds: a step that fails here must have been refuted, at this very position or a smaller.
#pragma once

#include "solver/game/bounds.hpp"
#include "verifier/proof/published/steps.hpp"

namespace cairn::proof {

struct SmallGames {
  Domain domain;
  int positions = 0;
  std::vector<std::optional<Position>> first_faults;  // one for each step
};

// Throws Inconclusive unless the engine's losses are exactly the paired positions. So a move that
// ends paired is, by the engine's own account, a winning move.
SmallGames play_small_games(const std::vector<Step>& steps, Domain domain, const Budget& budget);

}  // namespace cairn::proof
