// What a check of a claim against a solution found. There are two ways to get it, which share the
// claim's fold and nothing else.
#pragma once

#include <optional>
#include <vector>

#include "solver/diagram/loss_diagram.hpp"
#include "verifier/claim/claim.hpp"

namespace cairn {

struct Findings {
  Count positions;  // counted by the check itself, to be compared with the closed form
  Count losing;
  Count wrong;
  std::vector<Position> smallest_wrong = {};  // in order
  // The smallest position at which the claim has no value. If there is one, only it is meaningful.
  std::optional<Position> fault = {};

  bool operator==(const Findings&) const = default;
};

// Compares the claim with the solution at every position within `bounds`, and lists up to `wanted`
// of the positions where they differ.
Findings check_by_walking(const Solution& solution, const Claim& claim, const Bounds& bounds,
                          std::size_t wanted, const Budget& budget);

// The same by counting, without listing the positions. Gives nothing if the claim's fold has more
// than `most_fold_states` states at one pile size.
std::optional<Findings> check_by_counting(const LossDiagram& diagram, const Claim& claim,
                                          const Bounds& bounds, std::size_t wanted,
                                          const Budget& budget);
inline constexpr std::size_t most_fold_states = 1 << 20;

}  // namespace cairn
