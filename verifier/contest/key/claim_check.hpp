// Verifies a claim by search on small bounds, before it is trusted with large cases.
//
// No one box suits every false claim: some fail only with many piles, and some only with large
// ones. So the effort is spread over several boxes, from tall to wide.
#pragma once

#include <vector>

#include "verifier/claim/claim.hpp"
#include "verifier/contest/key/problem.hpp"

namespace cairn {

// Returns the boxes on which the problem's claim equals search, at every position that a case could
// hold. By estimate, they take about `seconds` together. Throws BadInput if the claim is false.
std::vector<Bounds> check_claim(const Problem& problem, const Setting& setting, double seconds,
                                const Budget& budget);

}  // namespace cairn
