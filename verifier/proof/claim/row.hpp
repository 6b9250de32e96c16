// What a claim or a rule may read of a row of piles, as formulas.
#pragma once

#include <vector>

#include "verifier/proof/deciders/formula.hpp"

namespace cairn::logic {

// Pile sizes, none negative. A pile of 0 is not there.
using Row = std::vector<Number>;

inline Truth is_there(const Number& size) { return at_most(1, size); }

// `number` means nothing where the expression has no value.
struct Valued {
  Number number;
  Truth faults = false;
};

Number count_of(const Row& piles);
Number total_of(const Row& piles);
Number largest_of(const Row& piles);   // 0 of none
Number smallest_of(const Row& piles);  // 0 of none
Number distinct_of(const Row& piles);
Number multiplicity_of(const Row& piles, int pile);
Number index_of(const Row& piles, int pile);  // in ascending order, from 0

// In ascending order from 0, or from -1 for the largest.
Valued pile_at(const Row& piles, const Number& index);

}  // namespace cairn::logic
