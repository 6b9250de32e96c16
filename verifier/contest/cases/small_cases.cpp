#include "verifier/contest/cases/small_cases.hpp"

#include <algorithm>

namespace cairn {
namespace {

constexpr int least_exhaustive_side = 6;
constexpr std::int64_t most_exhaustive_tuples = 100'000;

// Ignores the bound on the total, which can only lower the count.
bool has_few_tuples(const Bounds& bounds) {
  std::int64_t tuples = 0;
  for (int piles = 0; piles < bounds.piles && tuples <= most_exhaustive_tuples; ++piles) {
    tuples = (tuples + 1) * bounds.max_size;
  }
  return tuples <= most_exhaustive_tuples;
}

}  // namespace

Bounds exhaustive_part(const Bounds& bounds) {
  const Bounds whole = bounds.tightened();
  Bounds part{std::min(whole.piles, least_exhaustive_side),
              std::min(whole.max_size, least_exhaustive_side), whole.max_total};
  for (int Bounds::*side : {&Bounds::piles, &Bounds::max_size}) {
    for (Bounds wider = part; ++(wider.*side) <= whole.*side && has_few_tuples(wider);) {
      part = wider;
    }
  }
  return part.tightened();
}

std::vector<Case> every_case(const Bounds& bounds, const Solution& solution, const Budget& budget) {
  std::vector<Case> cases;
  Pulse pulse(budget);
  for_each_layer(bounds, [&](Layer layer) {
    return layer.piles == 0 || for_each_position(layer, bounds.max_size, [&](Piles sizes) {
             Case next = solved_case({sizes.begin(), sizes.end()}, solution);
             do {
               pulse.step(sizes.size());
               cases.push_back(next);
             } while (std::next_permutation(next.piles.begin(), next.piles.end()));
             return true;
           });
  });
  return cases;
}

}  // namespace cairn
