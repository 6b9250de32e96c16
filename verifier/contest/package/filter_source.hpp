// Translates a problem's filter into C++, for its input validator.
//
// The expression language has C's operators, so most terms keep their form. They are worked out in
// 128 bits, where nothing overflows that fits in the language's 64.
#pragma once

#include <string>

#include "verifier/contest/key/problem.hpp"

namespace cairn {

// Defines `bool meets_condition()`, which reads the validator's `piles`, and `constants`, which the
// validator must fill in the layout's order.
std::string filter_source(const Problem& problem);

}  // namespace cairn
