// Arithmetic in the language of MONA, whose variables are finite sets of places.
//
// A natural number is the set of the places where it has a binary 1. Sums, comparisons and bit
// operations are then finite automata, which read the digits in one of two directions.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "verifier/proof/deciders/formula.hpp"

namespace cairn::logic {

enum class Digits {
  low_first,   // 6 is {1, 2}
  high_first,  // 6 is {last - 2, last - 1}, and no sum may carry out of place 0
};

// The definitions that every script opens with.
std::string set_prelude(Digits digits);

// A formula, with the names that may yet be quantified in it.
struct Piece {
  std::string text;
  std::set<std::string> names = {};
};

Piece joined(const std::vector<Piece>& pieces, std::string_view connective = "&");

// All the pieces hold, for some sets of these names.
Piece projected(std::vector<Piece> pieces, const std::vector<std::string>& names);

std::string set_name(Ref atom);

// For `is_zero`, left == right, and for `at_most_zero`, left <= right.
Piece set_relation(Digits digits, Kind kind, const Number& left, const Number& right);

// Gives its value to an atom that is a bit operation, a quotient or a remainder.
Piece set_operation(Digits digits, Ref atom);

}  // namespace cairn::logic
