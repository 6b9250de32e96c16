// Test files for a judge, each with as many losses as wins.
//
// The first file holds the smallest cases, which are the ones to debug with. The others share a
// sample of the full bounds.
#pragma once

#include <string>
#include <vector>

#include "verifier/contest/cases/case.hpp"

namespace cairn {

struct DataPlan {
  Bounds bounds = Bounds::box(10, 100);
  std::uint64_t seed = 1;
  std::size_t files = 10;
  std::size_t cases_per_file = 1000;
  bool empty_piles = false;  // adds a last file, the only one with piles of size 0
};

// "01", "02", ... and perhaps "empty-piles".
std::vector<std::string> data_names(const DataPlan& plan);

// The cases of each file, in the order of the names.
std::vector<std::vector<Case>> draw_judge_data(const DataPlan& plan, const Solution& solution,
                                               const Budget& budget);

}  // namespace cairn
