// The rules of a game, as a user states them. The default is the judge's game.
#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "solver/expression/expression.hpp"
#include "solver/game/position.hpp"

namespace cairn {

// Where the stones left in the played pile may go, after at least one has been discarded.
enum class Transfer {
  any,    // any number, to any non-empty piles
  one,    // any number, to one non-empty pile
  merge,  // all of them to one non-empty pile, or none
  none,   // nowhere: this is Nim
};
inline constexpr std::array<std::string_view, 4> transfer_names = {"any", "one", "merge", "none"};

inline constexpr std::size_t most_rules = 32;

struct Rules {
  Transfer transfer = Transfer::any;
  bool misere = false;              // a player who cannot move wins
  std::set<Position> lost_at = {};  // the game ends here, lost for the player to move
  // Written rules, such as "x -> x - d for d in 1..x". If there are any, they replace the transfer.
  std::vector<std::string> moves = {};
  Constants constants = {};

  bool operator==(const Rules&) const = default;
};

}  // namespace cairn
