// The rules of the game and of its variants.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <string_view>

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

struct Rules {
  Transfer transfer = Transfer::any;
  bool misere = false;              // a player who cannot move wins
  std::set<Position> lost_at = {};  // the game ends here, lost for the player to move

  bool operator==(const Rules&) const = default;

  // The outcome that the rules themselves give to a position where the game is over.
  std::optional<Outcome> ending(const Position& position) const {
    if (lost_at.contains(position)) return Outcome::loss;
    if (position.pile_count() > 0) return std::nullopt;
    return misere ? Outcome::win : Outcome::loss;
  }
};

}  // namespace cairn
