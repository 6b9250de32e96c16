// Compares what a program printed with the expected answers.
//
// Each line that is not blank is one answer, and the space around it is ignored. The lines are
// counted before they are compared, because one missing line would make all later ones look wrong.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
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
  return failure_names[std::to_underlying(kind)];
}

struct Failure {
  FailureKind kind = FailureKind::wrong_answer;
  std::string detail;                      // to follow "the program": "printed '1' instead of '0'"
  std::optional<std::size_t> blamed = {};  // the first case whose answer was wrong, if one was
  std::vector<Case> input = {};            // every case of the run
  std::string errors = {};                 // what matters of its standard error
  double seconds = 0;

  // The case at fault. Null if that could be any of several.
  const Case* culprit() const {
    return blamed || input.size() == 1 ? &input.at(blamed.value_or(0)) : nullptr;
  }
};

// Takes the next line that is not blank off the front of `output`, trimmed. Empty at the end.
std::string_view take_answer(std::string_view& output);

std::optional<Failure> grade(std::string_view output, Cases cases, const JudgeFormat& format);

// Against an answer file, whatever its words.
std::optional<Failure> grade(std::string_view output, std::string_view expected);

}  // namespace cairn
