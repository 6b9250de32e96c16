#include "verifier/guess/period.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace cairn::guessing {
namespace {

// For each shift, how far back from the end the values equal those that many places earlier. This
// is the Z-function of the reversed sequence.
std::vector<int> matches_by_shift(std::span<const int> values) {
  const std::vector<int> reversed(values.rbegin(), values.rend());
  const auto size = static_cast<int>(values.size());
  std::vector<int> matches(size);
  for (int shift = 1, start = 0, end = 0; shift < size; ++shift) {
    int length = shift < end ? std::min(end - shift, matches[shift - start]) : 0;
    while (shift + length < size && reversed[length] == reversed[shift + length]) ++length;
    matches[shift] = length;
    if (shift + length > end) {
      start = shift;
      end = shift + length;
    }
  }
  return matches;
}

std::optional<Repetition> find_plain_repetition(std::span<const int> values) {
  const std::vector<int> matches = matches_by_shift(values);
  const auto size = static_cast<int>(values.size());
  int earliest = size;
  for (int period = 1; 4 * period <= size; ++period) {
    const int preperiod = size - period - matches[period];
    if (preperiod >= earliest) continue;  // a shorter period says as much
    earliest = preperiod;
    // Values that change ever more rarely, as a logarithm does, also end in a long flat run.
    if (4 * (preperiod + period) <= size && preperiod <= std::max(size / 64, 8 * period)) {
      return Repetition{preperiod, period};
    }
  }
  return std::nullopt;
}

// The values of one period, by remainder, less what they have risen.
std::vector<int> cycle_of(std::span<const int> values, Repetition repetition) {
  const auto [preperiod, period, rise] = repetition;
  std::vector<int> cycle(period);
  for (int size = preperiod; size < preperiod + period; ++size) {
    cycle[size % period] = values[size] - (rise == period ? size : size / period * rise);
  }
  return cycle;
}

std::vector<int> places_of_losses(std::span<const int> values) {
  std::vector<int> places;
  for (int at = 0; at < std::ssize(values); ++at) {
    if (values[at] != 0) places.push_back(at);
  }
  return places;
}

}  // namespace

std::optional<Repetition> find_repetition(std::span<const int> values) {
  if (auto plain = find_plain_repetition(values); plain || values.empty()) return plain;
  std::vector<int> steps(values.size());
  std::adjacent_difference(values.begin(), values.end(), steps.begin());
  auto rising = find_plain_repetition(std::span(steps).subspan(1));
  if (rising) rising->rise = values[rising->preperiod + rising->period] - values[rising->preperiod];
  return rising;
}

Fit table_of_values(std::span<const int> values, Repetition repetition) {
  const auto [preperiod, period, rise] = repetition;
  const Phrase x{"x"};
  const std::vector<int> cycle = cycle_of(values, repetition);
  Fit fit{period == 1 ? numeral(cycle[0])
                      : table_entry(cycle, infix(x, "%", Binding::product, numeral(period))),
          4 + 2 * period / 3};
  if (rise != 0) {
    Phrase risen = rise == period ? x : infix(x, "/", Binding::product, numeral(period));
    if (rise != period && rise != 1) risen = infix(risen, "*", Binding::product, numeral(rise));
    fit = {infix(risen, "+", Binding::sum, fit.phrase), fit.cost + 2};
  }
  if (preperiod <= 1) return fit;
  return {conditional(infix(x, "<", Binding::comparison, numeral(preperiod)),
                      table_entry(values.first(preperiod), x), fit.phrase),
          fit.cost + 5 + preperiod};
}

Fit table_of_losses(std::span<const int> values, Repetition repetition) {
  const Phrase total{"total"};
  const std::vector<int> residues = places_of_losses(cycle_of(values, repetition));
  Fit fit{
      repetition.period == 1
          ? numeral(std::ssize(residues))
          : membership(infix(total, "%", Binding::product, numeral(repetition.period)), residues),
      7 + static_cast<int>(residues.size())};
  if (repetition.preperiod == 0) return fit;
  const std::vector<int> early = places_of_losses(values.first(repetition.preperiod));
  return {conditional(infix(total, "<", Binding::comparison, numeral(repetition.preperiod)),
                      membership(total, early), fit.phrase),
          fit.cost + 9 + static_cast<int>(early.size())};
}

}  // namespace cairn::guessing
