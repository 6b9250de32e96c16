// The result of proving a claim, in words and as JSON. Both state its exact scope.
#pragma once

#include <string>

#include "verifier/proof/prove.hpp"
#include "verifier/system/json.hpp"

namespace cairn {

// "proved: ...", "refuted: ..." or "inconclusive: ...", and then the game, the claim and the
// method.
std::string describe(const Conjecture& conjecture, const ClaimProof& proof);

Json to_json(const Conjecture& conjecture, const ClaimProof& proof);

}  // namespace cairn
