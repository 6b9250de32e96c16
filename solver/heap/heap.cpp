#include "solver/heap/heap.hpp"

namespace cairn {

std::string_view unmet_need_of_heap(const Game& /*game*/, Measure /*measure*/) {
  return "to be built";
}

Cost cost_of_heap(const Job& /*job*/) { return {}; }

std::unique_ptr<Solution> solve_by_heap(const Job& /*job*/, const Budget& /*budget*/) {
  throw Inconclusive("the heap engine is not built");
}

}  // namespace cairn
