// Solves rows in the order of their faces.
//
// It lays a face's piles from the smallest up. A move whose picks are all laid does the same to
// every face that begins so: its row lies a fixed distance back. So it is worked out once, as a
// *pull*, and then applied to each *strip*, the neighbouring rows that differ in their last pile.
#pragma once

#include <memory>

#include "solver/table/rows/row_tables.hpp"

namespace cairn {

// Each thread needs its own.
class RowWorker {
 public:
  virtual ~RowWorker() = default;

  // Solves the faces that begin with `start`, except that its last pile goes on up to `last`. All
  // faces that lie below them, pile by pile, must be solved.
  virtual void solve(Piles start, int last) = 0;
};

std::unique_ptr<RowWorker> make_row_worker(RowTables& tables, const Budget& budget);

}  // namespace cairn
