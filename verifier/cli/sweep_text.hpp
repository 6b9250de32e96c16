// What `cairn sweep` prints.
#pragma once

#include <string>

#include "verifier/sweep/baseline.hpp"
#include "verifier/sweep/grid.hpp"

namespace cairn {

// The grid, the tally of verdicts, and the smallest counterexample. Needs a result.
std::string describe_sweep(const SweepResults& results, double seconds);
Json sweep_json(const SweepResults& results);

// A line on the smallest counterexample of all the cells, or "".
std::string describe_refutation(const SweepResults& results);

std::string describe_rerun(const Rerun& rerun);
Json rerun_json(const Rerun& rerun);

}  // namespace cairn
