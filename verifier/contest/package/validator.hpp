// Writes a package's input validator: one C++ file that needs only the standard library.
//
// It accepts exactly the text that input_text() could write for legal cases: single spaces, LF, no
// leading zeros and nothing after the end. It exits with 42 for valid input, as the format asks.
#pragma once

#include <string>

#include "verifier/contest/key/problem.hpp"

namespace cairn {

std::string validator_source(const Problem& problem, std::size_t most_cases);

}  // namespace cairn
