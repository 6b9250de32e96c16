// Questions with quantifiers, in SMT-LIB 2.6.
#pragma once

#include <string>
#include <string_view>

#include "verifier/proof/deciders/formula.hpp"

namespace cairn::logic {

// SMT-LIB has no bit operations on unbounded integers.
bool has_bit_operations(const Query& query);

// A script that prints "sat" or "unsat", and with `wants_example` the values of the variables.
std::string smt_script(const Query& query, std::string_view title, bool wants_example);

}  // namespace cairn::logic
