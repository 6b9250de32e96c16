// The literal game, as a check on the deciders: it shares no code with the formulas.
#pragma once

#include <optional>

#include "verifier/proof/claim/induction.hpp"

namespace cairn::logic {

using Refutation = ClaimProof::Refutation;

struct SmallSearch {
  std::optional<Bounds> agrees = {};
  std::optional<Refutation> refutation = {};  // the smallest of all
};

// Verifies the claim on ever more stones, up to `most_total`, until the budget runs out. Throws
// BadInput as verify() does.
SmallSearch search_small(const Conjecture& conjecture, int most_total, const Budget& budget);

// Whether the claim speaks of the position. Throws BadInput if it or the filter has no value.
bool is_asked_about(const Conjecture& conjecture, const Sizes& piles);

// Throws BadInput if the rules can be played there, and have no value.
void require_moves_defined(const Game& game, const Sizes& piles, const Budget& budget);

// What the claim says, by the measure.
std::int64_t claimed_at(const Conjecture& conjecture, const Sizes& piles);

// The position's value if the claim is right after each move, and its value by search. Each is
// nothing if the position is out of the budget's reach.
std::optional<std::int64_t> value_by_moves(const Conjecture& conjecture, const Sizes& piles,
                                           const Budget& budget);
std::optional<std::int64_t> value_by_search(const Conjecture& conjecture, const Sizes& piles,
                                            const Budget& budget);

}  // namespace cairn::logic
