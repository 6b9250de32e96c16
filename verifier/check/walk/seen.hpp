// What one thread has found, as it goes through positions in any order.
#pragma once

#include <algorithm>
#include <climits>
#include <vector>

#include "solver/budget/dense_map.hpp"
#include "verifier/check/findings.hpp"

namespace cairn {

// The smallest few of the positions that it is shown.
class SmallestSeen {
 public:
  SmallestSeen(std::size_t wanted, const Budget& budget) : wanted_(wanted), budget_(budget) {}

  // No position with more stones would be kept.
  int most_stones() const {
    if (heap_.size() < wanted_) return INT_MAX;
    return heap_.empty() ? -1 : heap_.front().total_stones();
  }

  void see(Position position) {
    if (heap_.size() == wanted_) {
      if (heap_.empty() || position > heap_.front()) return;
      std::ranges::pop_heap(heap_);
      heap_.pop_back();
    }
    make_room(heap_, 1, budget_);
    heap_.push_back(std::move(position));
    std::ranges::push_heap(heap_);
  }

  // In order.
  std::vector<Position> take() {
    Pulse pulse(budget_);
    std::ranges::sort(heap_, [&](const Position& a, const Position& b) {
      pulse.step();
      return a < b;
    });
    return std::move(heap_);
  }

 private:
  std::size_t wanted_;
  const Budget& budget_;
  std::vector<Position> heap_;
};

struct alignas(64) Seen {
  Seen(std::size_t wanted, const Budget& budget)
      : smallest_wrong(wanted, budget), smallest_fault(1, budget) {}

  std::uint64_t positions = 0;
  std::uint64_t losing = 0;
  std::uint64_t wrong = 0;
  std::uint64_t filtered = 0;
  SmallestSeen smallest_wrong;
  SmallestSeen smallest_fault;
};

// Adds what all the threads found to `findings`.
inline Findings gathered(Findings findings, std::vector<Seen>& threads, const Budget& budget) {
  Seen& all = threads.front();
  for (Position& wrong : findings.smallest_wrong) all.smallest_wrong.see(std::move(wrong));
  Pulse pulse(budget);
  for (Seen& seen : threads) {
    findings.positions += seen.positions;
    findings.losing += seen.losing;
    findings.wrong += seen.wrong;
    findings.left_out += seen.filtered;
    for (const Position& fault : seen.smallest_fault.take()) {
      findings.fault = std::min(fault, findings.fault.value_or(fault));
    }
    if (&seen == &all) continue;
    for (Position& wrong : seen.smallest_wrong.take()) {
      all.smallest_wrong.see(std::move(wrong));
      pulse.step();
    }
  }
  findings.smallest_wrong = all.smallest_wrong.take();
  return findings;
}

}  // namespace cairn
