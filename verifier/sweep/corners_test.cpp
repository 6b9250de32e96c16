#include "verifier/sweep/corners.hpp"

#include <algorithm>
#include <cmath>
#include <gtest/gtest.h>

namespace cairn {
namespace {

std::vector<Cell> grid_of_boxes(int piles, int sizes) {
  std::vector<Cell> cells;
  for (int at = 0; at < piles * sizes; ++at) {
    const Bounds box = Bounds::box(at / sizes + 1, at % sizes + 1);
    cells.push_back({box, box});
  }
  return cells;
}

TEST(Corners, ACheapGridIsSolvedOnce) {
  EXPECT_EQ(choose_corners(grid_of_boxes(5, 20), [](const Cell&) { return 0.5; }),
            std::vector<std::size_t>{99});
}

TEST(Corners, CheapCellsComeFirstAndAddLittle) {
  const std::vector<Cell> cells = grid_of_boxes(6, 80);
  const auto cost = [](const Cell& cell) {
    return 1e-9 * std::pow(cell.bounds.max_size, cell.bounds.piles);
  };
  const std::vector<std::size_t> corners = choose_corners(cells, cost);
  double seconds = 0;
  for (const std::size_t corner : corners) seconds += cost(cells[corner]);
  EXPECT_LT(cost(cells[corners.front()]), 0.1);
  EXPECT_EQ(corners.back(), cells.size() - 1);
  EXPECT_LT(seconds, 1.25 * cost(cells.back()));
}

TEST(Corners, EveryCellInReachIsHeldByACornerInReach) {
  const std::vector<Cell> cells = grid_of_boxes(8, 50);
  const auto cost = [](const Cell& cell) { return cell.bounds.max_total <= 100 ? 0.01 : INFINITY; };
  const std::vector<std::size_t> corners = choose_corners(cells, cost);
  for (const Cell& cell : cells) {
    EXPECT_EQ(std::ranges::any_of(corners,
                                  [&](std::size_t corner) { return holds(cells[corner], cell); }),
              std::isfinite(cost(cell)));
  }
}

}  // namespace
}  // namespace cairn
