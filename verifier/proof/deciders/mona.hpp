// Questions in the language of MONA, and a strict reading of its answers.
//
// MONA combines and projects the automata of sets.hpp, and so decides a question for numbers of
// every length at once. Strategies tend to look at the high digits, and reading those first can
// keep the automata far smaller. But then all numbers have one width, which a quantifier cannot
// pass. Any true example is still one at a large enough width, so "unsatisfiable" can be believed,
// while an example cannot.
#pragma once

#include <string>
#include <string_view>

#include "verifier/proof/deciders/sets.hpp"

namespace cairn::logic {

std::string mona_script(const Query& query, Digits digits, std::string_view title);

// Of `mona -q`.
bool mona_says_unsatisfiable(std::string_view output);

// Nothing for any other output than an example, or for a value past 62 bits.
std::optional<Example> read_mona_example(std::string_view output);

}  // namespace cairn::logic
