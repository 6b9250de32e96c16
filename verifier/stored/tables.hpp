// Stored results as CSV. Every header and row ends with its newline.
#pragma once

#include <string>

#include "verifier/system/json.hpp"

namespace cairn {

// Bounds, rules, claim, verdict, counts, digest, engine, threads, times and memory.
std::string results_csv_header();
std::string results_csv_row(const Json& result);

// A whole file: a result's bounds, engine, threads, times and memory.
std::string timing_csv(const Json& result);

// A row for each counterexample listed, with the bounds of its result.
std::string counterexamples_csv_header();
std::string counterexamples_csv_rows(const Json& result);

}  // namespace cairn
