#include "verifier/sweep/grid.hpp"

#include <set>

namespace cairn {

std::map<Verdict, std::size_t> count_verdicts(const CellVerdicts& verdicts) {
  std::map<Verdict, std::size_t> cells;
  for (const auto& [cell, verdict] : verdicts) ++cells[verdict];
  return cells;
}

Grid::Grid(const CellVerdicts& verdicts) {
  std::set<int> piles;
  std::set<int> sizes;
  bool is_uncapped = true;
  for (const auto& [cell, verdict] : verdicts) {
    piles.insert(cell.piles);
    sizes.insert(cell.max_size);
    is_uncapped = is_uncapped && cell.max_size == cell.max_total;
  }
  is_by_total_ = verdicts.size() > piles.size() * sizes.size() ||
                 (is_uncapped && !piles.empty() && *piles.rbegin() > 1);
  std::set<int> columns;
  for (const auto& [cell, verdict] : verdicts) {
    const int column = is_by_total_ ? cell.max_total : cell.max_size;
    columns.insert(column);
    // Where two cells fall on one place, the worse verdict shows.
    Verdict& shown = cells_.try_emplace(cells_.end(), {cell.piles, column}, verdict)->second;
    if (shown == Verdict::verified || verdict == Verdict::refuted) shown = verdict;
  }
  rows_.assign(piles.begin(), piles.end());
  columns_.assign(columns.begin(), columns.end());
}

}  // namespace cairn
