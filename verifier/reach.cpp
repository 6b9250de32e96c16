#include "verifier/reach.hpp"

namespace cairn {
namespace {

constexpr double advised_seconds = 25;
constexpr double easy_seconds = 20;
constexpr double suited_seconds = 0.45;

// The last of step(0) ... step(most) that is affordable, or the first. Costs rise with the step,
// and are asked for from below, since an estimate for huge bounds can itself be slow.
Bounds last_affordable(int most, const std::function<Bounds(int)>& step, double seconds,
                       const CostOfBounds& cost, const Budget& budget) {
  const auto is_affordable = [&](int at) {
    const Cost price = cost(step(at));
    return price.seconds <= seconds &&
           price.bytes <= 0.7 * static_cast<double>(budget.memory_limit());
  };
  int low = 0;
  int stride = 1;
  for (; low + stride <= most && is_affordable(low + stride); stride *= 2) low += stride;
  while ((stride /= 2) > 0) {
    if (low + stride <= most && is_affordable(low + stride)) low += stride;
  }
  return step(low);
}

}  // namespace

Bounds affordable_part(const Bounds& within, double seconds, const CostOfBounds& cost,
                       const Budget& budget) {
  const auto step = [&](int total) { return Bounds{within.piles, within.max_size, total}; };
  return last_affordable(within.tightened().max_total, step, seconds, cost, budget);
}

Bounds affordable_box(const Bounds& within, double seconds, const CostOfBounds& cost,
                      const Budget& budget, bool keeps_piles) {
  const Bounds tight = within.tightened();
  const int sizes = std::max(tight.max_size, 12);
  const auto step = [&](int at) {
    const int piles = at <= sizes ? std::min(at / 2 + 1, 6) : 6 + at - sizes;
    const Bounds box{keeps_piles ? within.piles : std::min(piles, tight.piles),
                     std::min(at + 1, tight.max_size), tight.max_total};
    return Bounds{box.piles, box.max_size, box.tightened().max_total};
  };
  return last_affordable(sizes + tight.piles, step, seconds, cost, budget);
}

std::string explain_out_of_reach(const Bounds& asked, const std::string& why,
                                 const CostOfBounds& cost, const Budget& budget) {
  return describe(asked) + " is out of reach: " + why + "; " +
         describe(affordable_box(asked, advised_seconds, cost, budget)) +
         " would take under a minute";
}

Bounds suited_bounds(const Bounds& usual, const CostOfBounds& cost, const Budget& budget,
                     bool keeps_piles) {
  const Cost price = cost(usual);
  if (price.seconds <= easy_seconds && why_out_of_reach(price, budget).empty()) return usual;
  return affordable_box(usual, suited_seconds, cost, budget, keeps_piles);
}

}  // namespace cairn
