// A fact about one rule's moves, which is derived beside the others in facts.cpp.
#pragma once

#include <optional>

#include "solver/game/inequalities.hpp"
#include "solver/game/rule.hpp"

namespace cairn {

// What each move adds to the total, if that is a linear form in the rule's slots and no `each`
// choice has a say in it.
std::optional<Linear> exact_gain(const Rule& rule);

}  // namespace cairn
