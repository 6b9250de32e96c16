// Rules and outcomes in words, for a person.
#pragma once

#include <optional>
#include <string>

#include "solver/game/moves.hpp"

namespace cairn {

// "standard", or the options that differ from it.
std::string describe(const Rules& rules);

// Why a position has its outcome: a winning move, that there is none, or that the game is over.
std::string evidence(const Rules& rules, Piles piles, const std::optional<Move>& move);

}  // namespace cairn
