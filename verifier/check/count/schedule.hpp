// Shares the work of one level of the count among the threads. It changes no result.
#pragma once

#include <functional>
#include <vector>

#include "solver/budget/budget.hpp"

namespace cairn {

class Schedule {
 public:
  explicit Schedule(const Budget& budget) : budget_(budget), pulse_(budget) {}

  // Calls fold(), and beside it fill(fewest, most) for ranges that hold each index of `tables`
  // once. The sizes of the tables, and the `states` to fold, are only a guide to the work.
  template <class Table, class FoldTask, class FillTask>
  void run(const std::vector<Table>& tables, std::size_t states, FoldTask fold, FillTask fill) {
    groups_.clear();
    for (const Table& table : tables) groups_.push_back(table.size());
    run(states, std::ref(fold), std::ref(fill));
  }

 private:
  void run(std::size_t states, const std::function<void()>& fold,
           const std::function<void(int, int)>& fill);

  const Budget& budget_;
  Pulse pulse_;
  std::vector<std::size_t> groups_;  // by piles left
};

}  // namespace cairn
