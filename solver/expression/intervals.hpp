// Interval arithmetic on terms: which values can a term take, and can it fault?
#pragma once

#include <optional>
#include <span>

#include "solver/expression/evaluate.hpp"

namespace cairn {

struct Interval {
  std::int64_t least;
  std::int64_t most;

  bool is_one_value() const { return least == most; }
};

inline Interval hull(Interval a, Interval b) {
  return {std::min(a.least, b.least), std::max(a.most, b.most)};
}

// Holds every value of a term. It is nothing if the term might fault.
using Range = std::optional<Interval>;

// Of any term but a variable or an aggregate, from the ranges of the terms before it.
Range operation_range(const Expression& expression, const Term& term,
                      std::span<const Range> ranges);

// Of an aggregate that stands at `so_far`, after `piles` further piles whose bodies lie in `body`.
Range aggregate_range(const Aggregate& aggregate, Interval so_far, Interval body, Interval piles);

}  // namespace cairn
