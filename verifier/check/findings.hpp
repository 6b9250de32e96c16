// Compares a claim with a solution at every position within some bounds.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/solution/solution.hpp"
#include "verifier/claim/claim.hpp"

namespace cairn {

struct Check {
  const Claim& claim;  // of the solution's measure
  Bounds bounds;
  std::size_t wanted = 0;        // how many of the positions where they differ to list
  const Claim* where = nullptr;  // if given, only the positions where it holds are compared
};

struct Findings {
  Count positions;  // that were compared
  Count losing;
  Count wrong;
  std::vector<Position> smallest_wrong = {};  // in order
  // The smallest position at which the filter, or else the claim, has no value. If there is one,
  // only it is meaningful.
  std::optional<Position> fault = {};
  // By the filter. With `positions`, these must make up the closed form's count.
  Count left_out = 0;

  bool operator==(const Findings&) const = default;
};

// Checks in the quickest way that the solution and the claim allow. Throws Inconclusive if none is
// feasible.
Findings run_check(const Solution& solution, const Check& check, const Budget& budget);

// The findings of each of `cells`, which lie within the check's bounds, from one count of those. It
// gives nothing for a cell that run_check() must take alone: for all, if the claim faults somewhere
// or is not to be counted.
std::vector<std::optional<Findings>> check_together(const Solution& solution, const Check& check,
                                                    std::span<const Bounds> cells,
                                                    const Budget& budget);

// What run_check() would cost, for a solution that has Solution::columns() or has not.
Cost cost_of_check(const Check& check, Measure measure, bool has_columns);

}  // namespace cairn
