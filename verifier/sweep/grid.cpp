#include "verifier/sweep/grid.hpp"

#include "verifier/stored/result.hpp"

namespace cairn {

std::map<Verdict, std::size_t> count_verdicts(const SweepResults& results) {
  std::map<Verdict, std::size_t> cells;
  for (const auto& [cell, result] : results) ++cells[verdict_of(result)];
  return cells;
}

Verdict sweep_verdict(const SweepResults& results) {
  const auto cells = count_verdicts(results);
  if (cells.contains(Verdict::refuted)) return Verdict::refuted;
  return cells.empty() || cells.contains(Verdict::inconclusive) ? Verdict::inconclusive
                                                                : Verdict::verified;
}

std::optional<Position> smallest_counterexample(const SweepResults& results) {
  std::optional<Position> smallest;
  for (const auto& [cell, result] : results) {
    if (result["counterexamples"].empty()) continue;
    const Position first(result["counterexamples"][0]["piles"].get<std::vector<int>>());
    if (!smallest || first < *smallest) smallest = first;
  }
  return smallest;
}

Grid::Grid(const SweepResults& results) {
  std::set<int> sizes;
  std::set<int> totals;
  bool is_uncapped = true;
  for (const auto& [cell, result] : results) {
    rows_.insert(cell.piles);
    sizes.insert(cell.max_size);
    totals.insert(cell.max_total);
    is_uncapped = is_uncapped && cell.max_size == cell.max_total;
  }
  is_by_total_ = results.size() > rows_.size() * sizes.size() ||
                 (is_uncapped && !rows_.empty() && *rows_.rbegin() > 1);
  columns_ = is_by_total_ ? totals : sizes;
  for (const auto& [cell, result] : results) {
    cells_[{cell.piles, is_by_total_ ? cell.max_total : cell.max_size}] = &result;
  }
}

}  // namespace cairn
