// The theorem of POJ 1740 for every pile count, as Coq checks it.
//
// That coqc accepts a file shows nothing: the file may state less, or admit a step. So its
// statements must be the ones that Cairn announces, and Cairn adds a goal of its own, under a name
// that the file cannot know, and has Coq list what the proof of that goal assumes.
#pragma once

#include <string>
#include <string_view>

#include "solver/budget/budget.hpp"
#include "verifier/proof/prove.hpp"

namespace cairn::proof {

// Of poj1740.v, which is built into the library.
std::string_view coq_text();

// Throws Inconclusive unless `text` has the statements of poj1740.v, and `program` finds them
// proved, with no axiom and nothing admitted.
void check_with_coq(std::string_view text, const DeciderSettings& settings, const Budget& budget);

// Whether this is what the file proves: the default game, `paired`, and all piles.
bool is_coq_theorem(const Conjecture& conjecture);

ClaimProof prove_with_coq(const DeciderSettings& settings, const Budget& budget);

}  // namespace cairn::proof
