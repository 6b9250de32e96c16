// Sequences that repeat from some point on, perhaps with a steady rise, and tables that state them.
#pragma once

#include <optional>
#include <span>

#include "verifier/guess/phrase.hpp"

namespace cairn::guessing {

// From `preperiod` on, the value `period` places later is higher by `rise`.
struct Repetition {
  int preperiod = 0;
  int period = 1;
  int rise = 0;

  bool operator==(const Repetition&) const = default;
};

// The earliest and shortest repetition, if nearly all of the values bear it out.
std::optional<Repetition> find_repetition(std::span<const int> values);

// The value of a pile of `x` stones, for x above 0.
Fit table_of_values(std::span<const int> values, Repetition repetition);

// That `total` is a size whose value is not 0. The values must not rise.
Fit table_of_losses(std::span<const int> values, Repetition repetition);

}  // namespace cairn::guessing
