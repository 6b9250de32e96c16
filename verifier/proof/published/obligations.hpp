// What each step of the proof says about a given number of piles, as a formula.
//
// Sizes are unbounded integers. A position is a multiset, so its piles may be taken ascending.
#pragma once

#include "verifier/proof/deciders/smtlib.hpp"
#include "verifier/proof/published/strategies.hpp"

namespace cairn::proof {

// For all values of the variables, the hypotheses imply the conclusion.
struct Obligation {
  Row<Term> piles;  // the variables that hold the position
  Query hypotheses;
  Fact conclusion;

  // Unsatisfiable exactly when the obligation holds.
  Query denial() const;
};

// An empty table is paired, and no move is legal on it.
Obligation empty_obligation();

// An odd number of piles is not paired.
Obligation odd_count_obligation(int count);

// An even number of ascending piles, perhaps with empty ones, is paired exactly when twins are
// equal.
Obligation twins_obligation(int count);

// The move lemma: every move ends in reach, and everything in reach is the end of a move.
Obligation move_is_in_reach_obligation(int count);
Obligation reach_is_a_move_obligation(int count);

// No move joins two paired positions. It assumes twins_obligation and move_is_in_reach_obligation
// for the same count, as implications whose premises the solver must establish.
Obligation no_paired_move_obligation(int count);

// After any move from a paired position, the reply is legal and ends paired.
Obligation reply_obligation(int count, const Reply& reply);

// From any position that is not paired, the strategy's move is legal and ends paired.
Obligation strategy_obligation(int count, const Strategy& strategy);

}  // namespace cairn::proof
