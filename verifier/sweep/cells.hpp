// Answers one question under many bounds. Each set of bounds is a *cell*.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>

#include "verifier/stored/result.hpp"

namespace cairn {

inline constexpr std::size_t most_cells = 100'000;

struct Cell {
  Bounds bounds;
  std::optional<Bounds> reported = {};  // as in Question
};

struct CellOptions {
  bool isolated = false;  // solve each cell from scratch, instead of once for many
  double seconds = std::numeric_limits<double>::infinity();  // for each cell
};

// Hands over each cell's index and result as soon as it is known, cheap cells first. The question's
// own bounds are ignored. A cell that hits a limit has no counts, and the rest go on; an
// interruption throws Inconclusive.
using TakeCell = std::function<void(std::size_t, Result)>;
void answer_cells(const Question& question, std::span<const Cell> cells, CellOptions options,
                  const Budget& budget, const TakeCell& take);

// Whether the cell was passed over, so that its result says only why.
inline bool is_untried(const Verification& found) {
  return !found.counts && !found.checked && !found.solved && found.solve_seconds == 0;
}

}  // namespace cairn
