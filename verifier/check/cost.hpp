// Estimates what each way of checking would take. Only the choice of a way rests on this.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "verifier/check/flat/flatten.hpp"

namespace cairn {

// Seconds on two threads, or infinity where a way does not apply or would give up.
struct WayCosts {
  double one_by_one = 0;
  double walking = std::numeric_limits<double>::infinity();
  double counting = std::numeric_limits<double>::infinity();  // if there is a diagram
  double counting_a_state = 0;  // what each further state of the fold would add to that

  double listing() const { return std::min(one_by_one, walking); }
};

// `flat` is flatten(check, measure).
WayCosts cost_of_ways(const Check& check, const std::optional<FlatClaim>& flat, Measure measure);

}  // namespace cairn
