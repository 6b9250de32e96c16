// Makes a failing input small: first fewer cases, then fewer stones.
//
// Nothing is assumed about why the program fails. A smaller input replaces the current one only
// after the program has been seen to fail on exactly that input, so an earlier case stays whenever
// the failure needs it. The fault may change on the way, since any failure refutes the program.
#pragma once

#include <functional>
#include <optional>

#include "verifier/contest/trial/grading.hpp"

namespace cairn {

// Runs the program on some cases.
using Attempt = std::function<std::optional<Failure>(Cases)>;

// Returns the smallest failure that a limited number of runs finds.
Failure shrink(Failure failure, const Attempt& attempt, std::size_t cases_per_run,
               const Bounds& bounds, const Solution& solution, const Budget& budget);

}  // namespace cairn
