// Answers every case of some judge input, or none: bad input throws before any answer is given.
#pragma once

#include <string_view>
#include <vector>

#include "verifier/contest/key/problem.hpp"

namespace cairn {

// The most piles times stones that `solve` takes on for the judge's game and its variants. The
// diagram grows with that product.
inline constexpr std::int64_t most_searched = 4'000'000;

// Throws BeyondSearch unless an engine can be asked about this position.
void require_searchable(const Game& game, SizesView sizes);

// Whether search would answer it in about a second.
bool is_quick_to_search(SizesView sizes, const Problem& problem, const Budget& budget);

struct Answers {
  std::vector<bool> wins;
  std::size_t by_claim = 0;  // how many rest on the claim alone
};

// The input stands in for the problem's bounds and for the ranges of its constants. Each setting is
// searched once for all its cases, unless there is a claim, which is checked on small bounds first.
// The paired rule of the judge's game is proved, so it is not checked and takes sizes of any
// length.
Answers answer_input(std::string_view input, const Problem& problem, const Budget& budget);

// The same for one position, of a problem with a claim and no drawn constants.
Answers answer_by_claim(SizesView sizes, Problem problem, const Budget& budget);

}  // namespace cairn
