// Turns a solver's example into the smallest one: fewest stones, then the lowest sizes in order.
//
// The total is lowered by bisection and pinned, then each pile in turn. Every example on the way
// satisfies the query, so a search that is cut short still leaves a true one.
#pragma once

#include "verifier/proof/deciders/smt_solver.hpp"
#include "verifier/proof/published/formulas.hpp"

namespace cairn::proof {

// `example` must satisfy `query`, under which no pile is negative.
void shrink(Model& example, Query query, const Row<Term>& piles, const SmtSolver& solver);

}  // namespace cairn::proof
