// Each step of the proof once more, tried at one position of the literal game.
//
// Here the moves come from solver/game/moves.hpp, which also says what is legal. These functions
// confirm every counterexample that a solver offers, and play the proof in small bounds. Each takes
// ascending piles, and returns what goes wrong there, if anything does.
#pragma once

#include <optional>
#include <string>

#include "solver/budget/budget.hpp"
#include "solver/game/moves.hpp"
#include "verifier/proof/published/strategies.hpp"

namespace cairn::proof {

struct Fault {
  std::vector<std::string> lines;  // in words
  std::vector<Move> moves = {};    // in the order played; the last may be illegal
};

std::optional<Fault> empty_fault(const Row<int>& piles);
std::optional<Fault> odd_count_fault(const Row<int>& piles);
std::optional<Fault> twins_fault(const Row<int>& piles);
std::optional<Fault> move_is_in_reach_fault(const Row<int>& piles, const Budget& budget);
std::optional<Fault> reach_is_a_move_fault(const Row<int>& piles, const Budget& budget);
std::optional<Fault> no_paired_move_fault(const Row<int>& piles, const Budget& budget);
std::optional<Fault> reply_fault(const Row<int>& piles, const Reply& reply, const Budget& budget);
std::optional<Fault> strategy_fault(const Row<int>& piles, const Strategy& strategy);

// The same move, as the literal game and as the formulas write it.
Move to_move(const Row<int>& piles, const Play<int>& play);
Play<int> to_play(const Row<int>& piles, const Move& move);

}  // namespace cairn::proof
