// A claim: an integer expression of a position. About outcomes, it is non-zero exactly at the
// positions that it says are losses; about values, it is the value.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "solver/budget/errors.hpp"
#include "solver/expression/evaluate.hpp"
#include "solver/game/position.hpp"

namespace cairn {

// Make one with parse_claim().
struct Claim {
  // The slots of the variables. `total` is sum(x), `paired` is all(m % 2 == 0), and `min` and
  // `distinct` are aggregates too.
  enum Variable : int {
    pile_count,    // n
    largest,       // max
    size,          // x
    multiplicity,  // m
    index,         // i
  };

  std::string text;
  Expression expression = {};
  int root = 0;
};

// Throws BadInput, pointing at the column of the text, which it calls `what`. Any `unknowns` get
// the slots after Claim::index; such a claim can be translated, but not evaluated.
Claim parse_claim(std::string_view text, const Constants& constants = {},
                  std::string_view what = "claim", std::span<const std::string> unknowns = {});

// Evaluates a claim at one position, directly, in time about linear in its piles. Sizes are
// ascending and above zero. A sum is checked for overflow after each run of equal piles.
Value value_at(const Claim& claim, std::span<const std::int64_t> sizes);
Value value_at(const Claim& claim, Piles sizes);

// Whether the claim is not 0 there. Throws BadInput if it has no value, calling it `what`.
bool holds(const Claim& claim, Piles sizes, std::string_view what = "claim");

}  // namespace cairn
