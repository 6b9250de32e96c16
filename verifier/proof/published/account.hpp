// The result of checking the proof, in words and as JSON. Both state its exact scope.
#pragma once

#include <string>

#include "verifier/proof/published/prover.hpp"
#include "verifier/system/json.hpp"

namespace cairn::proof {

// The conclusion, then each step with its status.
std::string describe(const ProofResult& result, const ProofSettings& settings);

Json to_json(const ProofResult& result, const ProofSettings& settings);

}  // namespace cairn::proof
