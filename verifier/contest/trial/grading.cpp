#include "verifier/contest/trial/grading.hpp"

#include <fmt/format.h>

namespace cairn {
namespace {

// `right(at)` is the answer to a case, and `other(at)` the one other answer it could have, or "".
template <class Right, class Other>
std::optional<Failure> grade_lines(std::string_view output, std::size_t cases, Right right,
                                   Other other) {
  std::optional<Failure> first_wrong;
  for (std::size_t at = 0; at < cases; ++at) {
    const std::string_view answer = take_answer(output);
    const auto expected = right(at);
    if (answer == expected) continue;
    if (answer.empty() && at == 0) {
      return Failure{FailureKind::no_output, "printed no answer at all"};
    }
    if (answer.empty()) {
      return Failure{
          FailureKind::too_few_answers,
          fmt::format("printed {} for {}", counted(at, "answer"), counted(cases, "case"))};
    }
    if (const std::string opposite = other(at); !opposite.empty() && answer != opposite) {
      if (first_wrong) return first_wrong;
      return Failure{FailureKind::unreadable_answer,
                     fmt::format("printed the line {}, which is neither {} nor {}", excerpt(answer),
                                 excerpt(expected), excerpt(opposite)),
                     at};
    }
    if (first_wrong) continue;
    first_wrong = {FailureKind::wrong_answer,
                   fmt::format("printed {} instead of {}", excerpt(answer), excerpt(expected)), at};
  }
  if (const std::string_view extra = take_answer(output); !extra.empty()) {
    return Failure{
        FailureKind::too_many_answers,
        fmt::format("printed {} after its {}", excerpt(extra), counted(cases, "answer"))};
  }
  return first_wrong;
}

}  // namespace

std::string_view take_answer(std::string_view& output) {
  constexpr std::string_view space = " \t\r\n";
  output.remove_prefix(std::min(output.find_first_not_of(space), output.size()));
  const std::string_view line = output.substr(0, output.find('\n'));
  output.remove_prefix(line.size());
  return line.substr(0, line.find_last_not_of(space) + 1);
}

std::optional<Failure> grade(std::string_view output, Cases cases, const JudgeFormat& format) {
  return grade_lines(
      output, cases.size(),
      [&](std::size_t at) { return answer_text(format, cases[at].outcome, at + 1); },
      [&](std::size_t at) {
        const bool wins = cases[at].outcome == Outcome::win;
        return answer_text(format, wins ? Outcome::loss : Outcome::win, at + 1);
      });
}

std::optional<Failure> grade(std::string_view output, std::string_view expected) {
  std::size_t cases = 0;
  for (std::string_view left = expected; !take_answer(left).empty();) ++cases;
  return grade_lines(
      output, cases, [&](std::size_t /*at*/) { return take_answer(expected); },
      [](std::size_t /*at*/) { return std::string(); });
}

}  // namespace cairn
