#include "solver/game/count.hpp"

#include <cmath>
#include <vector>

namespace cairn {
namespace {

Count binomial(int n, int k) {
  Count result = 1;
  for (int i = 1; i <= std::min(k, n - k); ++i) result = result * (n - i + 1) / i;
  return result;
}

// The positions of t stones in up to N piles of up to M number the coefficient of q^t in the
// Gaussian binomial: the product over i = 1..N of (1 - q^(M+i)) / (1 - q^i). A fixed-width Number
// may wrap on the way, which is harmless while the sum itself fits.
template <class Number>
Count sum_of_coefficients(const Bounds& bounds, const Budget& budget) {
  budget.reserve(static_cast<double>(sizeof(Number)) * bounds.max_total);
  std::vector<Number> series(bounds.max_total + 1);
  series[0] = 1;
  Pulse pulse(budget);
  for (int i = 1; i <= bounds.piles; ++i) {
    const int step = bounds.max_size + i;
    for (int t = bounds.max_total; t >= step; --t) series[t] -= series[t - step];
    for (int t = i; t <= bounds.max_total; ++t) series[t] += series[t - i];
    pulse.step(bounds.max_total);
  }
  Number sum = 0;
  for (const Number& coefficient : series) sum += coefficient;
  return Count(sum);
}

}  // namespace

Count count_positions(const Bounds& bounds, const Budget& budget) {
  const Bounds tight = bounds.tightened();
  Count whole_box = binomial(tight.piles + tight.max_size, tight.piles);
  if (tight.max_total == std::int64_t{tight.piles} * tight.max_size) return whole_box;
  return with_count_type(whole_box, [&]<class Number>(const Number& /*zero*/) {
    return sum_of_coefficients<Number>(tight, budget);
  });
}

double roughly_count(const Bounds& bounds) {
  const Bounds tight = bounds.tightened();
  const auto log_binomial = [](double n, double k) {
    int sign = 0;  // std::lgamma() would write it to a global
    return lgamma_r(n + 1, &sign) - lgamma_r(k + 1, &sign) - lgamma_r(n - k + 1, &sign);
  };
  const double box =
      std::exp(std::min(690.0, log_binomial(tight.piles + tight.max_size, tight.piles)));
  if (tight.max_total == std::int64_t{tight.piles} * tight.max_size) return box;
  if (std::int64_t{tight.piles} * tight.max_total <= 20'000) {
    // As in sum_of_coefficients(), where the cap changes little or nothing.
    std::vector<double> series(tight.max_total + 1, 1);
    for (int i = 1; i <= tight.piles; ++i) {
      for (int t = i; t <= tight.max_total; ++t) series[t] += series[t - i];
    }
    return std::min(box, series.back());
  }
  // Ordered rows of piles, each counted once for its orders; and Hardy and Ramanujan's bound.
  const double piles = tight.piles;
  int sign = 0;
  const double by_rows =
      log_binomial(tight.max_total + piles * (piles + 3) / 4, piles) - lgamma_r(piles + 1, &sign);
  return std::min(box, std::exp(std::min({690.0, by_rows, 2.57 * std::sqrt(tight.max_total)})));
}

std::string with_commas(const Count& count) {
  std::string digits = count.str();
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string counted(const Count& count, std::string_view noun) {
  std::string words = with_commas(count) + " " + std::string(noun);
  if (count != 1) words += noun.ends_with('s') ? "es" : "s";
  return words;
}

}  // namespace cairn
