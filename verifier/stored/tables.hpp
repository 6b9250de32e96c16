// Results as CSV. Every header and row ends with its newline.
#pragma once

#include <string>

#include "verifier/stored/result.hpp"

namespace cairn {

// For the results of one question, which must outlive it.
class ResultTables {
 public:
  explicit ResultTables(const Question& question);

  // Bounds, rules, claim, verdict, counts, digest, engine, threads, times and memory. Then the
  // written moves, constants, filter and value, if the question has any of them.
  std::string results_header() const;
  std::string results_row(const Result& result) const;

  // A row for each counterexample listed, with the bounds of its result.
  std::string counterexamples_header() const;
  void write_counterexamples(const Result& result, const Sink& sink) const;

 private:
  const Question& question_;
  std::string first_columns_;  // of the question
  std::string last_columns_;
};

// A whole file: a result's bounds, engine, threads, times and memory.
std::string timing_csv(const Result& result);

}  // namespace cairn
