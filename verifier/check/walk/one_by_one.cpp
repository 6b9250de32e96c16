// The plain check. Threads take totals in rising order, so the first fault ends the work.
#include <atomic>

#include "verifier/check/walk/seen.hpp"
#include "verifier/check/ways.hpp"

namespace cairn {
namespace {

// False at a fault.
bool compare_one(const Solution& solution, const Check& check, const Position& position,
                 Seen& seen) {
  const Value kept = check.where != nullptr ? value_at(*check.where, position.sizes()) : Value{1};
  const Value said = kept.number != 0 ? value_at(check.claim, position.sizes()) : kept;
  if (said.fault != Fault::none) {
    seen.smallest_fault.see(position);
    return false;
  }
  ++(kept.number != 0 ? seen.positions : seen.filtered);
  if (kept.number == 0) return true;
  const int value = solution.value(position);
  const bool is_outcome = solution.measure() == Measure::outcome;
  if (is_outcome ? value == 1 : solution.outcome(position) == Outcome::loss) ++seen.losing;
  if (is_outcome ? (said.number != 0) == (value == 1) : said.number == value) return true;
  ++seen.wrong;
  if (position.total_stones() <= seen.smallest_wrong.most_stones()) {
    seen.smallest_wrong.see(position);
  }
  return true;
}

}  // namespace

Findings check_one_by_one(const Solution& solution, const Check& check, const Budget& budget) {
  const Bounds bounds = check.bounds.tightened();
  const int totals_per_task = bounds.max_total / 4096 + 1;
  std::atomic<int> next_total = 0;
  std::atomic<bool> has_fault = false;
  std::vector<Seen> threads(roughly_count(bounds) < 5000 ? 1 : budget.threads(),
                            {check.wanted, budget});
  budget.parallel_for(threads.size(), [&](std::size_t thread) {
    Pulse pulse(budget);
    Position position;
    const PositionVisitor compare = [&](Piles sizes) {
      pulse.step(16 + sizes.size());
      position.assign(sizes);
      return compare_one(solution, check, position, threads[thread]);
    };
    while (!has_fault) {
      const int first = next_total.fetch_add(totals_per_task);
      if (first > bounds.max_total) return;
      for (int total = first; total < first + totals_per_task && total <= bounds.max_total;
           ++total, pulse.step(bounds.piles)) {
        for (int piles = std::min(total, 1); piles <= std::min(bounds.piles, total); ++piles) {
          if (for_each_position({piles, total}, bounds.max_size, compare)) continue;
          has_fault = true;
          return;
        }
      }
      if (first > 0) budget.report("checking", 1.0 * first / bounds.max_total);
    }
  });
  return gathered({}, threads, budget);
}

}  // namespace cairn
