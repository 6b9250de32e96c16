// The argument that paired positions are exactly the losses, as a list of steps.
//
// The steps compose by induction on the stones, which every move lowers without adding a pile. A
// paired position is empty, or has an even number of piles (odd-count) and only moves to unpaired
// ones (no-paired-move). An unpaired one has a move to a paired one (step-2, step-3).
#pragma once

#include <string>
#include <vector>

#include "verifier/proof/published/faults.hpp"
#include "verifier/proof/published/obligations.hpp"

namespace cairn::proof {

// The pile counts that a step speaks of. Only `zero` includes 0.
enum class Counts { zero, odd, even, positive };

struct Step {
  std::string name;
  std::string statement;
  Counts counts;
  std::function<Obligation(int count)> obligation;
  std::function<std::optional<Fault>(const Row<int>& piles, const Budget& budget)> fault;
  std::vector<std::string> lemmas = {};  // earlier steps that its obligations assume
  std::string stand_in = {};             // a step that makes this one unnecessary

  bool covers(int count) const;
};

// A theorem follows from the steps that it needs, and from nothing less.
struct Argument {
  std::string theorem;  // of a position
  std::vector<std::string> needs;
  std::vector<Step> steps;
};

Argument published_argument(const Strategies& strategies = {});

}  // namespace cairn::proof
