// The parts of a problem package besides its data, in the "legacy" version of the Kattis format,
// which DOMjudge reads too: https://www.kattis.com/problem-package-format/spec/legacy.html
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verifier/contest/trial/contestant.hpp"

namespace cairn {

struct PackageFile {
  std::string name;
  std::string text;
};

inline constexpr const char* validator_name = "input_validators/validate.cpp";

// problem.yaml and a statement with the input and output described, for the setter to complete.
std::vector<PackageFile> starting_files(const Problem& problem, const std::string& title,
                                        std::size_t most_cases);

// A copy of the source file that a command names, if it names one, in the folder of submissions
// that fail in this way, or of those that pass.
std::optional<PackageFile> submission_of(const Program& program,
                                         std::optional<FailureKind> failure);

}  // namespace cairn
