// Solves rows in the order of their faces.
//
// Each pull is applied to at least a *strip* at once: the neighbouring rows that differ only in the
// last pile of their faces. The pulls that pick that pile go row by row.
#pragma once

#include <memory>

#include "solver/table/rows/row_tables.hpp"

namespace cairn {

// Each thread makes its own.
class RowWorker {
 public:
  virtual ~RowWorker() = default;

  // Solves the faces whose first piles each lie less than `tile` above those of `start`. All other
  // faces that lie below them, pile by pile, must be solved.
  virtual void solve(Piles start, int tile) = 0;
};

std::unique_ptr<RowWorker> make_row_worker(RowTables& tables, const Budget& budget);

}  // namespace cairn
