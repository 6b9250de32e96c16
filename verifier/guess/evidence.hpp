// The positions that a claim is fitted on, and the far larger bounds that it is then verified on.
//
// No one box shows a game: a rule may fail only with many piles, or only with large ones. So both
// steps take a box for each of several pile counts, as large as an estimate of its cost allows.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "verifier/guess/sample.hpp"
#include "verifier/verify.hpp"

namespace cairn::guessing {

// The positions that a claim is to be about, and what it is to state.
struct Field {
  Game game;
  Method method = {};
  std::optional<Claim> where = {};
  std::optional<int> piles = {};  // the most, if there is a limit
  std::optional<int> max_size = {};
  std::optional<int> max_total = {};

  // Found out on the way: the largest pile that the filter seems to keep, and the boxes that took
  // far longer than their estimates.
  int kept_size = most_stones;
  std::shared_ptr<std::vector<Bounds>> runaways = std::make_shared<std::vector<Bounds>>();

  bool has_outcomes() const { return method.measure == Measure::outcome; }
};

// The field without the pile counts and sizes that its filter seems to leave out anyway.
Field narrowed(Field field, const Budget& budget);

struct Examples {
  std::vector<Example> all;  // in order
  std::vector<Bounds> boxes;
  // The least box of each counterexample that was learned later.
  std::vector<Bounds> learned = {};
};

// Takes about `seconds` by estimate.
Examples gather_examples(const Field& field, double seconds, const Budget& budget);

// The values of single piles from size 0, as far as `seconds` reach.
std::vector<int> values_of_piles(const Field& field, double seconds, const Budget& budget);

// What verify() found within some bounds.
struct Checked {
  Bounds bounds;
  Count positions;
  Count losing;
  Count counterexamples;
};

struct Trial {
  std::vector<Checked> checked;  // the one that best stands for them first
  std::vector<Example> counterexamples;
  bool has_fault = false;  // the claim has no value somewhere

  bool is_passed() const { return !checked.empty() && counterexamples.empty() && !has_fault; }
};

// On boxes that take about `seconds` together, and are larger than those of the examples.
Trial try_claim(const Field& field, const Claim& claim, const Examples& fitted, double seconds,
                const Budget& budget);

// On just these bounds. Throws Inconclusive if they are out of reach.
Trial try_claim(const Field& field, const Claim& claim, const Bounds& bounds, const Budget& budget);

// The bounds of a field whose sizes are limited. Without a limit on piles, as many as are quick.
Bounds bounds_of(const Field& field, const Claim& claim, const Budget& budget);

// Whether a claim of this cost could not have passed by luck, or by listing the examples.
bool is_convincing(const Trial& trial, const Examples& fitted, int cost, bool has_outcomes);

}  // namespace cairn::guessing
