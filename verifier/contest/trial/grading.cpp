#include "verifier/contest/trial/grading.hpp"

#include <fmt/format.h>

#include "verifier/system/text.hpp"

namespace cairn {
namespace {

// Takes the next line that is not blank off the front of `output`, trimmed. Empty at the end.
std::string_view take_answer(std::string_view& output) {
  constexpr std::string_view space = " \t\r\n";
  output.remove_prefix(std::min(output.find_first_not_of(space), output.size()));
  const std::string_view line = output.substr(0, output.find('\n'));
  output.remove_prefix(line.size());
  return line.substr(0, line.find_last_not_of(space) + 1);
}

}  // namespace

std::optional<Failure> grade(Cases cases, std::string_view output, Format format) {
  const auto fail = [&](FailureKind kind, std::string detail,
                        std::optional<std::size_t> blamed = {}) {
    return Failure{kind, std::move(detail), {cases.begin(), cases.end()}, blamed};
  };
  const std::string_view win = answer_text(format, Outcome::win);
  const std::string_view loss = answer_text(format, Outcome::loss);

  std::optional<std::size_t> first_wrong;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const std::string_view answer = take_answer(output);
    if (answer == answer_text(format, cases[index].outcome)) continue;
    if (answer.empty() && index == 0)
      return fail(FailureKind::no_output, "printed no answer at all");
    if (answer.empty()) {
      return fail(FailureKind::too_few_answers,
                  fmt::format("printed {} for {}", counted(index, "answer"),
                              counted(cases.size(), "case")));
    }
    if (answer != win && answer != loss) {
      return fail(FailureKind::unreadable_answer,
                  fmt::format("printed the line {}, which is neither '{}' nor '{}'",
                              excerpt(answer), win, loss),
                  index);
    }
    if (!first_wrong) first_wrong = index;
  }
  if (const std::string_view extra = take_answer(output); !extra.empty()) {
    return fail(
        FailureKind::too_many_answers,
        fmt::format("printed {} after its {}", excerpt(extra), counted(cases.size(), "answer")));
  }
  if (!first_wrong) return std::nullopt;
  const bool wins = cases[*first_wrong].outcome == Outcome::win;
  return fail(FailureKind::wrong_answer,
              fmt::format("printed '{}' instead of '{}'", wins ? loss : win, wins ? win : loss),
              first_wrong);
}

}  // namespace cairn
