// What must be shown of the positions of one pile count, for a claim to follow by induction.
//
// Each obligation is written as its denial: a formula that holds at the positions where it fails.
#pragma once

#include <array>
#include <string_view>

#include "verifier/proof/claim/row.hpp"
#include "verifier/proof/deciders/panel.hpp"
#include "verifier/proof/prove.hpp"

namespace cairn::logic {

enum class Step {
  defined,
  play_ends,
  stays_within_piles,
  stays_within_filter,
  // If the three below hold wherever play can go, the claim is true.
  right_at_the_end,
  no_move_keeps,
  some_move_wins,
  // Not a step: it fails where the filter holds, which must be somewhere.
  filter_is_empty,
};

struct Wording {
  std::string_view name;
  std::string_view of_outcomes;
  std::string_view of_values = of_outcomes;
};
Wording wording_of(Step step);

// What every move may do, each of which no endless play can keep up. All stay true when other piles
// lie beside the ones moved, so they also hold of a sum of piles if they hold of one.
enum class Descent { stones, stones_or_split, piles_or_stones, sizes, room };
inline constexpr std::array<std::string_view, 5> descent_words = {
    "lowers the total", "lowers the total, or keeps it and adds a pile",
    "removes a pile, or adds none and lowers the total", "replaces piles with smaller ones",
    "uses up room below the rules' largest number"};

struct Obligation {
  Step step;
  int count = 0;                      // of piles, exactly
  Descent descent = Descent::stones;  // for play_ends
  int most_piles = 0;                 // for stays_within_piles
  // If given, only the positions where this holds. It must not tell the piles apart.
  std::function<Truth(const Row&)> among = {};
};

// The piles are the first `count` variables of the query.
Inquiry denial_of(const Conjecture& conjecture, const Obligation& obligation);

// Ascending.
std::vector<std::int64_t> piles_of(const Conjecture& conjecture, const Example& example, int count);

// The twin of value_at(). With `as_truth`, 1 for any value but 0.
Valued claim_at(const Claim& claim, const Row& piles, bool as_truth);

}  // namespace cairn::logic
