// The parts of a problem package besides its data, in the "legacy" version of the Kattis format,
// which DOMjudge reads too: https://www.kattis.com/problem-package-format/spec/legacy.html
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "verifier/contest/trial/contestant.hpp"
#include "verifier/system/owned_folder.hpp"

namespace cairn {

// A program that was tried on the data.
struct Submission {
  std::vector<std::string> command;
  std::optional<FailureKind> failure;
};

bool holds_package(const OwnedFolder& folder);

// Adds the validator, problem.yaml, the statement and the sources of the submissions. What the
// setter has edited or added stays. Returns what the setter should know or do, a sentence a line.
std::string add_package(OwnedFolder& folder, const Problem& problem, std::size_t most_cases,
                        std::span<const Submission> submissions);

}  // namespace cairn
