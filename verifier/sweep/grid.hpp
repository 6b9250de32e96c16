// The results of a sweep, taken together.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "solver/game/bounds.hpp"
#include "verifier/system/json.hpp"
#include "verifier/verdict.hpp"

namespace cairn {

using SweepResults = std::map<Bounds, Json>;

// Only the verdicts that occur.
std::map<Verdict, std::size_t> count_verdicts(const SweepResults& results);

// Refuted if any cell is; otherwise verified only if every cell is.
Verdict sweep_verdict(const SweepResults& results);

std::optional<Position> smallest_counterexample(const SweepResults& results);

// A row for each pile count, and a column for each size, or for each total if that was swept.
class Grid {
 public:
  explicit Grid(const SweepResults& results);

  const std::set<int>& rows() const { return rows_; }
  const std::set<int>& columns() const { return columns_; }
  const char* column_name() const { return is_by_total_ ? "max total" : "max size"; }

  // Null if that cell was not run.
  const Json* at(int row, int column) const {
    const auto found = cells_.find({row, column});
    return found == cells_.end() ? nullptr : found->second;
  }

 private:
  std::set<int> rows_;
  std::set<int> columns_;
  std::map<std::pair<int, int>, const Json*> cells_;
  bool is_by_total_;
};

}  // namespace cairn
