// Moves, exactly as the rules state them. Everything cleverer is tested against this file.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "solver/game/rules.hpp"

namespace cairn {

// From (3, 1, 4, 2), discarding one stone from the first pile and handing one to the last is
// {.pile = 0, .discarded = 1, .result = {1, 1, 4, 3}}.
struct Move {
  int pile = 0;
  int discarded = 0;
  std::vector<int> result = {};  // the piles afterwards, in their order, with zeros kept

  bool operator==(const Move&) const = default;
};

// Offers each legal move to `accept` until it returns true, and says whether it did.
bool any_move(Piles piles, Transfer transfer, const std::function<bool(const Move&)>& accept);

bool is_legal(Piles piles, Transfer transfer, const Move& move);

// A legal move from `piles` that leaves `target`, found without listing the moves.
std::optional<Move> move_to(Piles piles, Transfer transfer, const Position& target);

// "from pile 1 (size 3) discard 1, give 1 to pile 4, leaving (1, 1, 4, 3)"
std::string describe_move(Piles piles, const Move& move);

}  // namespace cairn
