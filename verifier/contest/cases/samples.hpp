// Seeded cases from the full bounds, half of them losses.
//
// Uniform piles are almost never a loss, so a program that always claims a win would pass them. The
// losses are drawn from the solver's own losing set instead, uniformly for each pile count, and the
// wins are chosen to look like losses.
#pragma once

#include <vector>

#include "verifier/contest/cases/case.hpp"
#include "verifier/contest/cases/dice.hpp"

namespace cairn {

// Each list starts with its extremes. A case may come more than once.
struct Sample {
  std::vector<Case> wins;
  std::vector<Case> losses;

  std::vector<Case> shuffled(Dice& dice) &&;
};

// `count` legal cases. Where the bounds hold only one outcome, all have that outcome.
Sample draw_sample(std::size_t count, const Bounds& bounds, const Solution& solution, Dice& dice,
                   const Budget& budget);

// `count` cases, shuffled, that each hold a pile of size 0 and are otherwise legal. At least one
// has no stones at all, and with a single pile that is the only case.
std::vector<Case> draw_with_empty_piles(std::size_t count, const Bounds& bounds,
                                        const Solution& solution, Dice& dice, const Budget& budget);

}  // namespace cairn
