// Makes a failing input small: first fewer cases, then fewer stones.
//
// Nothing is assumed about why the program fails. A smaller input replaces the current one only
// after the program has been seen to fail on exactly that input, so an earlier case stays whenever
// the failure needs it. The fault may change on the way, since any failure refutes the program.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "verifier/contest/trial/grading.hpp"

namespace cairn {

// Runs the program on some cases.
using Attempt = std::function<std::optional<Failure>(Cases)>;

struct ShrinkLimits {
  std::size_t cases_per_run = 1;
  int runs = 3000;
  double seconds = 15;
};

// Lightens the failure in place. Returns why it stopped early, or "" if nothing more could be done.
std::string shrink(Failure& failure, const Attempt& attempt, const ShrinkLimits& limits,
                   const AnswerKey& key, const Budget& budget);

}  // namespace cairn
