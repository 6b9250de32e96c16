// The result of testing a program, for a person and as JSON.
#pragma once

#include <string>

#include "verifier/contest/trial/trial.hpp"
#include "verifier/system/json.hpp"

namespace cairn {

// The settings that decide which cases are drawn and what their answers are.
Json contest_json(const Rules& rules, const Bounds& bounds, Format format, std::uint64_t seed);

Json trial_json(const TrialPlan& plan, const Trial& trial);

// The verdict, what was exhaustive and what was sampled, and any failure with its reason.
std::string describe_trial(const TrialPlan& plan, const Trial& trial);

}  // namespace cairn
