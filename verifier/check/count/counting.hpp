// Checks a claim against a diagram by counting paths through the groups of level.hpp. Every
// position is exactly one path, so the counts are exact, and only two levels are held at a time.
#pragma once

#include <memory>

#include "verifier/check/count/level.hpp"

namespace cairn {

template <class Number>
struct PathCounts {
  Number positions = 0;
  Number losing = 0;
  Number wrong = 0;
  Number filtered = 0;

  void add(const Completion& completion, const Number& count) {
    if (completion.said == left_out) filtered += count;
    if (!completion.is_compared()) return;
    positions += count;
    if (completion.lost) losing += count;
    if (completion.is_wrong()) wrong += count;
  }

  void add_to(Findings& findings) const {
    findings.positions += positions;
    findings.losing += losing;
    findings.wrong += wrong;
    findings.left_out += filtered;
  }
};

// The solution's columns, if they hold what it measures.
inline std::shared_ptr<const LossColumns> diagram_for(const Solution& solution,
                                                      const Bounds& bounds, const Budget& budget) {
  if (solution.measure() == Measure::distance) return nullptr;
  auto columns = solution.columns(bounds, budget);
  const bool needs_values = solution.measure() == Measure::grundy;
  return columns && (columns->values != 0) == needs_values ? columns : nullptr;
}

}  // namespace cairn
