// The Grundy values of single piles. A position's value is the xor of its piles' values.
#pragma once

#include <vector>

#include "solver/game/game.hpp"
#include "solver/game/rule_moves.hpp"

namespace cairn::heap {

// By size. The empty pile has the value 0.
using PileValues = std::vector<int>;
inline constexpr int unsolved = -1;

inline bool is_solved(const PileValues& values, int size) {
  return size < std::ssize(values) && values[size] >= 0;
}

inline int xor_of(const PileValues& values, Piles piles) {
  int sum = 0;
  for (const int size : piles) sum ^= values[size];
  return sum;
}

// The least power of two above the values of the sizes up to `max_size`, and so above their xors.
int width_of(const PileValues& values, int max_size);

// Each rule's literal moves, for a pile that lies alone. It may become more piles than a position
// can hold.
std::vector<RuleMoves> lone_moves(const Game& game, const Budget& budget);

// Solves piles by depth-first search over their literal moves. It takes any sum of piles.
class PileSearch {
 public:
  PileSearch(const Game& game, PileValues& values, const Budget& budget);

  // Solves a pile, and each that its play can leave. Throws BadInput if the rules are no game.
  void solve(int size);

 private:
  // A pile on the line of play. The unsolved piles that it leaves lie in waiting_, from `first` on.
  struct Frame {
    int size;
    std::uint32_t first;
  };

  int try_value(int size);
  [[noreturn]] void refuse_return(int size);
  bool any_move(int size, const AcceptMove& accept);

  std::vector<RuleMoves> rules_;
  bool play_ends_;
  PileValues& values_;
  const Budget& budget_;
  std::vector<Frame> line_;
  std::vector<int> waiting_;
  std::vector<int> reached_;  // values
  std::vector<bool> is_reached_;
};

}  // namespace cairn::heap
