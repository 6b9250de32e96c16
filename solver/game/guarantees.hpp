// The linear inequalities that hold of an operation's value, given what is known of its operands.
#pragma once

#include <vector>

#include "solver/expression/expression.hpp"
#include "solver/game/inequalities.hpp"

namespace cairn {

// `value` equals one of `cases`, so it lies above a case that lies below all, and the reverse.
void bound_by_cases(const Linear& value, std::vector<Linear> cases, Inequalities& known);

// `value` is the operation on `a` and `b`. Each premise used also rules out a fault.
void bound_operation(Operation operation, const Linear& a, const Linear& b, const Linear& value,
                     Inequalities& known);

}  // namespace cairn
