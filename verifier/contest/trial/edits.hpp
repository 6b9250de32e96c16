// Ways to make a case lighter, boldest first.
//
// An edit says what to do, such as "drop the last 8 piles" or "take 2^20 from the first pile", so
// it still means something after earlier edits have changed the case. Repeating each while the
// failure stays, with ever smaller steps, is a bisection. Equal piles also change together, and so
// do all the piles at once, because a failure often rests on which piles are equal.
#pragma once

#include <functional>
#include <vector>

#include "verifier/contest/key/problem.hpp"

namespace cairn {

// It may leave the piles as they are, or leave none.
using Edit = std::function<void(Sizes&)>;

std::vector<Edit> edits_for(const Sizes& piles);

// Keeps the sizes at the same multiples of the largest constant, as that is lowered.
void rescale(Sizes& piles, const Setting& from, const Setting& to);

}  // namespace cairn
