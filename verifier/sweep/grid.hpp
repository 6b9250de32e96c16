// A sweep's verdicts, laid out as the terminal and the report both show them.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "verifier/sweep/results.hpp"

namespace cairn {

// Only the verdicts that occur.
std::map<Verdict, std::size_t> count_verdicts(const CellVerdicts& verdicts);

// A row for each pile count, and a column for each size, or for each total if that was swept.
class Grid {
 public:
  explicit Grid(const CellVerdicts& verdicts);

  const std::vector<int>& rows() const { return rows_; }
  const std::vector<int>& columns() const { return columns_; }
  const char* column_name() const { return is_by_total_ ? "max total" : "max size"; }

  // Nothing if the sweep has no such cell.
  std::optional<Verdict> at(int row, int column) const {
    const auto found = cells_.find({row, column});
    return found == cells_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::vector<int> rows_;
  std::vector<int> columns_;
  std::map<std::pair<int, int>, Verdict> cells_;
  bool is_by_total_;
};

}  // namespace cairn
