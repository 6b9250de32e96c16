// What `cairn sweep` prints.
#pragma once

#include <string>

#include "verifier/sweep/baseline.hpp"
#include "verifier/sweep/results.hpp"

namespace cairn {

// The verdict, the smallest counterexample, the grid and the question. Needs a result.
std::string describe_sweep(const Question& question, const SweepResults& results, double seconds);
void write_sweep_json(const Question& question, const SweepResults& results, const Sink& sink);

void write_rerun(const Rerun& rerun, const Sink& sink);
void write_rerun_json(const Rerun& rerun, const Sink& sink);

}  // namespace cairn
