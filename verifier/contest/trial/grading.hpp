// Compares what a program printed with the expected answers.
//
// Each line that is not blank is one answer, and the space around it is ignored. The lines are
// counted before they are compared, because one missing line would make all later ones look wrong.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "verifier/contest/cases/case.hpp"

namespace cairn {

enum class FailureKind {
  wrong_answer,
  unreadable_answer,
  no_output,
  too_few_answers,
  too_many_answers,
  output_limit,
  timeout,
  crash,
  nonzero_exit,
};
inline constexpr std::array<std::string_view, 9> failure_names = {
    "wrong answer", "unreadable answer", "no output", "too few answers", "too many answers",
    "output limit", "timeout",           "crash",     "nonzero exit"};

inline std::string_view to_string(FailureKind kind) {
  return failure_names[static_cast<int>(kind)];
}

struct Failure {
  FailureKind kind = FailureKind::wrong_answer;
  std::string detail;                      // to follow "the program": "printed '1' instead of '0'"
  std::vector<Case> input;                 // every case of the run
  std::optional<std::size_t> blamed = {};  // the case whose answer was wrong, if that is the fault
  std::string errors = {};                 // the end of its standard error

  // The case to show. Once the input is shrunk, a fault that blames none needs its last case.
  const Case& culprit() const { return input[blamed.value_or(input.size() - 1)]; }
};

std::optional<Failure> grade(Cases cases, std::string_view output, Format format);

}  // namespace cairn
