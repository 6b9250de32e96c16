// The ways of checking. Walking and counting share the flat claim and its fold. Checking one by one
// shares only the evaluator with them.
#pragma once

#include <optional>

#include "verifier/check/findings.hpp"
#include "verifier/check/flat/flatten.hpp"

namespace cairn {

// Evaluates the claim afresh at each position. It takes every claim, filter and measure.
Findings check_one_by_one(const Solution& solution, const Check& check, const Budget& budget);

// What a fold leaves out.
inline Findings check_empty_position(const Solution& solution, const Check& check,
                                     const Budget& budget) {
  return check_one_by_one(solution, {check.claim, {0, 0, 0}, check.wanted, check.where}, budget);
}

// How many tails a walk compares in one go, and what each thread may spend on remembering them.
inline constexpr std::size_t most_tails = 1 << 17;
inline constexpr double most_stage_bytes = 1 << 25;

// Compares outcomes 64 positions at a time. `flat` is flatten(check), here and below.
Findings check_by_walking(const Solution& solution, const Check& check, const FlatClaim& flat,
                          const Budget& budget);

inline constexpr std::size_t most_fold_states = 1 << 20;

// Does not list the positions. Gives nothing if the solution has no diagram of its measure, or if
// the fold has more than `most_states` states at one pile size.
std::optional<Findings> check_by_counting(const Solution& solution, const Check& check,
                                          const FlatClaim& flat, const Budget& budget,
                                          std::size_t most_states = most_fold_states);

}  // namespace cairn
