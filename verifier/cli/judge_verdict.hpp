// The result of `cairn test`, for a person and as JSON.
#pragma once

#include <string>

#include "verifier/contest/trial/data_trial.hpp"
#include "verifier/contest/trial/trial.hpp"
#include "verifier/system/json.hpp"

namespace cairn {

// The verdict, any failure with its reason, and what was exhaustive and what was sampled.
std::string describe_trial(const TrialPlan& plan, const AnswerKey& key, const Trial& trial);
Json trial_json(const TrialPlan& plan, const AnswerKey& key, const Trial& trial);

// The problem that the files were written for, if that is known, names the game. Its format, or
// else `format`, serves to show a case that was answered wrongly.
std::string describe_trial(std::span<const TestFile> files, const std::optional<Problem>& recorded,
                           const JudgeFormat& format, const DataTrial& trial);
Json trial_json(const Program& program, std::span<const TestFile> files, const DataTrial& trial);

}  // namespace cairn
