// The results of a sweep's cells, taken together.
//
// A counterexample refutes the claim in every cell that holds it, whether or not that cell could be
// finished. So results are completed from each other as they are read out.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "verifier/stored/result.hpp"

namespace cairn {

// Remembers enough counterexamples to refute every cell that holds any of those it has seen.
class KnownCounterexamples {
 public:
  void learn(const Result& result);

  // Makes an inconclusive result refuted, if its bounds hold a known counterexample.
  void apply(Result& result) const;
  bool refutes(const Bounds& cell) const { return source_for(cell) != nullptr; }

  const std::optional<Counterexample>& smallest() const { return smallest_; }

 private:
  struct Source {
    Counterexample counterexample;
    std::optional<Bounds> smallest_in;
  };

  const Source* source_for(const Bounds& cell) const;

  std::vector<Source> sources_;
  std::optional<Counterexample> smallest_;
};

using CellVerdicts = std::map<Bounds, Verdict>;

class SweepResults {
 public:
  // Replaces the cell's earlier result, unless that says more.
  void record(Result result);

  std::size_t size() const { return cells_.size(); }
  bool has(const Bounds& cell) const { return cells_.contains(cell); }
  bool has_counts(const Bounds& cell) const { return has(cell) && cells_.at(cell)->found.counts; }

  // In the order of their bounds.
  void for_each(const std::function<void(const Result&)>& visit) const;
  CellVerdicts verdicts() const;

  // Refuted if any cell is. Verified only if every cell is, and some position passed the filter.
  Verdict verdict() const;

  KnownCounterexamples& known() { return known_; }
  const KnownCounterexamples& known() const { return known_; }

 private:
  // Untried cells may be most of a sweep. Those with the same reason share one Result.
  std::map<Bounds, std::shared_ptr<const Result>> cells_;
  std::map<std::string, std::shared_ptr<const Result>> untried_;
  KnownCounterexamples known_;
};

}  // namespace cairn
