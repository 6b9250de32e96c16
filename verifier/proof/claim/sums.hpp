// Claims that follow, for every pile count, from the values of one pile.
//
// By the Sprague-Grundy theorem, the value of a sum of piles is the xor of their values, and it
// loses exactly when that is 0. So an expression that is itself the xor of what it gives each pile
// alone is right everywhere if it is right about one pile. These are such expressions:
//
//   xor(f)      a ^ b      s % 2      s & 1
//
// where f reads only x, and s adds up sum(f), count(f), total and n, or multiples of them.
#pragma once

#include <optional>

#include "verifier/proof/prove.hpp"

namespace cairn {

// What is left to prove about one pile, if the game is a sum of piles in normal play and the claim
// is such an expression (of Grundy values) or says that one is 0 (of outcomes).
std::optional<Conjecture> about_one_pile(const Conjecture& conjecture);

inline bool is_about_a_sum(const Conjecture& conjecture) {
  return about_one_pile(conjecture).has_value();
}

}  // namespace cairn
