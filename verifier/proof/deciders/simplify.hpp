// Finds what a tangle of a few comparisons comes to, through its binary decision diagram.
//
// Of ascending piles, "every size occurs an even number of times" is a tangle of the equalities
// between neighbours, and comes to "the first equals the second, the third the fourth, ...". An SMT
// solver does not see that for itself under a quantifier.
#pragma once

#include "verifier/proof/deciders/formula.hpp"

namespace cairn::logic {

// An equivalent formula, and the same one if it has over `most_tests` comparisons or no smaller
// form is quickly found.
Truth simplified(Truth truth, std::size_t most_tests);

}  // namespace cairn::logic
