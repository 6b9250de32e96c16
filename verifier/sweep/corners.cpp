#include "verifier/sweep/corners.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace cairn {
namespace {

constexpr double first_round_seconds = 0.25;

class CornerRounds {
 public:
  CornerRounds(std::span<const Cell> cells, const CostOfCell& cost) : cells_(cells), cost_(cost) {
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      rows_[cells[cell].bounds.piles].push_back(cell);
    }
    for (auto& [piles, row] : rows_) {
      std::ranges::sort(row, {}, [&](std::size_t cell) { return cells[cell].bounds; });
    }
  }

  std::size_t row_count() const { return rows_.size(); }

  double seconds(std::size_t cell) {
    const auto [known, is_new] = seconds_.try_emplace(cell);
    if (is_new) known->second = cost_(cells_[cell]);
    return known->second;
  }

  // The largest cells that cost at most `price` each, cheapest first. Costs rise along a row.
  std::vector<std::size_t> round(double price) {
    std::vector<std::size_t> corners;
    for (const auto& [piles, row] : rows_) {
      const auto is_held = [&](std::size_t cell) {
        return !corners.empty() && holds(cells_[corners.back()], cells_[cell]);
      };
      const auto open = std::ranges::partition_point(row, is_held);
      const auto dear = std::partition_point(
          open, row.end(), [&](std::size_t cell) { return seconds(cell) <= price; });
      if (dear != open) corners.push_back(*std::prev(dear));
    }
    std::ranges::stable_sort(corners, {}, [&](std::size_t cell) { return seconds(cell); });
    return corners;
  }

 private:
  std::span<const Cell> cells_;
  const CostOfCell& cost_;
  std::map<int, std::vector<std::size_t>, std::greater<>> rows_;  // by pile count
  std::map<std::size_t, double> seconds_;
};

}  // namespace

std::vector<std::size_t> choose_corners(std::span<const Cell> cells, const CostOfCell& cost) {
  CornerRounds rounds(cells, cost);
  const std::vector<std::size_t> last = rounds.round(std::numeric_limits<double>::max());
  double last_seconds = 0;
  for (const std::size_t corner : last) last_seconds += rounds.seconds(corner);

  std::vector<std::size_t> corners;
  for (double seconds = first_round_seconds; 6 * seconds < last_seconds; seconds *= 4) {
    std::ranges::copy(rounds.round(seconds / static_cast<double>(rounds.row_count())),
                      std::back_inserter(corners));
  }
  corners.insert(corners.end(), last.begin(), last.end());
  return corners;
}

}  // namespace cairn
