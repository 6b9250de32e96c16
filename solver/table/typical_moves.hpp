// How many moves a rule gives, for estimates.
#pragma once

#include "solver/game/rule.hpp"

namespace cairn {

// From `piles` piles of about `mean` stones. It takes well under a millisecond for most rules, and
// is the same in every run.
double moves_of_a_rule(const Rule& rule, int piles, double mean);

}  // namespace cairn
