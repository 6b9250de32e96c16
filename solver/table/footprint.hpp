// How much memory the table engine needs, worked out before it allocates any.
#pragma once

#include <vector>

#include "solver/game/bounds.hpp"
#include "solver/game/rules.hpp"
#include "solver/run/budget.hpp"

namespace cairn {

// The bytes of the tables for each pile count from 0. Throws Inconclusive, naming bounds that would
// fit, if they exceed the budget.
std::vector<double> plan_tables(Transfer transfer, Domain domain, const Budget& budget);

}  // namespace cairn
