// Questions in the language of MONA, and a strict reading of its answers.
//
// A natural number is the finite set of the places where it has a binary 1: 5 is {0, 2}. Sums,
// comparisons and bit operations are then finite automata, which MONA combines and projects. So it
// decides a question for numbers of every length at once.
#pragma once

#include <string>
#include <string_view>

#include "verifier/proof/deciders/formula.hpp"

namespace cairn::logic {

std::string mona_script(const Query& query, std::string_view title);

// Of `mona -q`.
bool mona_says_unsatisfiable(std::string_view output);

// Nothing for any other output than an example, or for a value past 62 bits.
std::optional<Example> read_mona_example(std::string_view output);

}  // namespace cairn::logic
