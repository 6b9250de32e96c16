// How an engine refuses rules under which play does not end.
#pragma once

#include <functional>

#include "solver/game/position.hpp"

namespace cairn {

inline constexpr std::size_t deepest_play = 2'000'000;  // moves, unless the facts show an end

// A line of play, as its position after each number of moves.
using Play = std::function<Position(std::size_t moves)>;

// These throw BadInput, showing the `length` positions of the play. In a cycle, the last of them
// can move to the first.
[[noreturn]] void refuse_cycle(const Play& play, std::size_t length);
[[noreturn]] void refuse_depth(const Play& play, std::size_t length);

}  // namespace cairn
