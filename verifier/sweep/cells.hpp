// Answers one question under many bounds. Each set of bounds is a *cell*.
#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "verifier/system/json.hpp"
#include "verifier/verify.hpp"

namespace cairn {

inline constexpr std::size_t most_cells = 100'000;

struct CellOptions {
  bool isolated = false;  // solve each cell from scratch, instead of once for all
  double seconds = std::numeric_limits<double>::infinity();  // for each cell
};

// Hands over each cell's index and stored result as soon as it is known, cheapest cell first. The
// question's own bounds are ignored. A cell that hits a limit is inconclusive and the rest go on;
// an interruption throws Inconclusive.
void answer_cells(Question question, const std::vector<Bounds>& cells, CellOptions options,
                  const Budget& budget, const std::function<void(std::size_t, Json)>& take);

}  // namespace cairn
