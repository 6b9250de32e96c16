// A move, and the moves of the transfers exactly as the judge's statement has them.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "solver/game/rules.hpp"

namespace cairn {

// From (3, 1, 4, 2), discarding one stone from the first pile and handing one to the last is
// {.pile = 0, .discarded = 1, .result = {1, 1, 4, 3}}.
struct Move {
  static constexpr int no_pile = -1;

  int pile = 0;       // the first that was picked
  int discarded = 0;  // how far the total fell; below 0 if it rose
  // The piles afterwards, in their order, with zeros kept. New piles come last.
  std::vector<int> result = {};

  bool operator==(const Move&) const = default;
};

using AcceptMove = std::function<bool(const Move&)>;

// Whether to pick each of several equal piles that lie side by side, or only one of them.
enum class Twins { all, once };

// Offers each legal move to `accept` until it returns true, and says whether it did.
bool any_move(Piles piles, Transfer transfer, const AcceptMove& accept, Twins twins = Twins::all);

bool is_legal(Piles piles, Transfer transfer, const Move& move);

// A legal move from `piles` that leaves `target`, found without listing the moves.
std::optional<Move> move_to(Piles piles, Transfer transfer, const Position& target);

// "from pile 1 (size 3) discard 1, give 1 to pile 4, leaving (1, 1, 4, 3)"
std::string describe_move(Piles piles, const Move& move);

}  // namespace cairn
