// What an engine is asked to do, and what it says of that beforehand.
#pragma once

#include <array>
#include <string_view>

#include "solver/game/game.hpp"

namespace cairn {

// What is worked out for each position.
enum class Measure {
  outcome,   // 1 for a loss and 0 for a win, as a claim states it
  grundy,    // the least value that no move reaches; for normal play only
  distance,  // the moves left, when the winner hurries and the loser stalls
};
inline constexpr std::array<std::string_view, 3> measure_names = {"outcome", "grundy", "distance"};

// To decide every position of `bounds`, and every position that one move reaches from them.
struct Job {
  const Game& game;
  Bounds bounds;  // tight
  Measure measure = Measure::outcome;
  bool is_counted = false;    // whether Solution::columns() and tally() will be asked, which costs
  double most_bytes = 1e300;  // an engine with several methods prefers those that fit
};

// An estimate by formula, so it is the same on every machine and in every run. It is meant to be
// right within a small factor, for two threads of a current processor.
struct Cost {
  double seconds = 0;
  double bytes = 0;
};

}  // namespace cairn
