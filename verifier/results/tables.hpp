// Stored results as CSV files.
#pragma once

#include <span>
#include <string>

#include "verifier/files/json.hpp"

namespace cairn {

// A row for each result: bounds, rules, claim, verdict, counts, digest, engine, times and memory.
std::string results_csv(std::span<const Json> results);

// A row for each result, with only its bounds, engine, threads, times and memory.
std::string timing_csv(std::span<const Json> results);

// A row for each counterexample listed, with the bounds of its result.
std::string counterexamples_csv(std::span<const Json> results);

}  // namespace cairn
