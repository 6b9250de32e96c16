#include "verifier/contest/cases/case.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

#include "solver/budget/errors.hpp"

namespace cairn {

Case solved_case(std::vector<int> piles, const Solution& solution) {
  const Outcome outcome = solution.outcome(Position(piles));
  return {std::move(piles), outcome};
}

bool is_legal_case(Piles piles, const Bounds& bounds) {
  return !piles.empty() && std::ssize(piles) <= bounds.piles &&
         std::ranges::all_of(piles,
                             [&](int size) { return size > 0 && size <= bounds.max_size; }) &&
         stones_in(piles) <= bounds.max_total;
}

void require_legal_cases(const Bounds& bounds) {
  if (is_legal_case(std::array{1}, bounds)) return;
  throw BadInput(fmt::format(
      "no case has {}: --piles, --max-size and --max-total must be at least 1", describe(bounds)));
}

std::int64_t stones_in(Piles piles) {
  return std::accumulate(piles.begin(), piles.end(), std::int64_t{0});
}

std::size_t count_losses(Cases cases) {
  return std::ranges::count(cases, Outcome::loss, &Case::outcome);
}

std::string input_text(Cases cases, Format format) {
  fmt::memory_buffer text;
  const auto put = [&](std::size_t number, char after) {
    const fmt::format_int digits(number);
    text.append(digits.data(), digits.data() + digits.size());
    text.push_back(after);
  };
  for (const Case& one : cases) {
    std::size_t left = one.piles.size();
    put(left, '\n');
    for (const int size : one.piles) put(size, --left == 0 ? '\n' : ' ');
  }
  if (format == Format::poj) put(0, '\n');
  return fmt::to_string(text);
}

std::string answers_text(Cases cases, Format format) {
  std::string text;
  for (const Case& one : cases) text.append(answer_text(format, one.outcome)).push_back('\n');
  return text;
}

}  // namespace cairn
