// How much memory the table engine needs, worked out before it allocates any.
#pragma once

#include <vector>

#include "solver/budget/budget.hpp"
#include "solver/game/bounds.hpp"
#include "solver/game/rules.hpp"

namespace cairn {

// The bytes of the tables for each pile count from 0.
std::vector<double> table_bytes(Transfer transfer, Domain domain);

}  // namespace cairn
