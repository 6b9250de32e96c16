// The smallest cases of a problem, fewest stones first.
#pragma once

#include <span>
#include <vector>

#include "verifier/contest/cases/case.hpp"

namespace cairn {

// The part of `bounds` to try exhaustively: it grows to 6 piles of 6, and then widens, while it
// holds at most so many ordered tuples.
CaseBounds exhaustive_part(const CaseBounds& bounds, std::size_t most_tuples);

// Every case of `part` under each of the referees, with its piles in every order, or the first
// `most` of them. Each position is followed through its distinct permutations.
std::vector<Case> every_case(const CaseBounds& part, std::span<const Referee> referees,
                             const Budget& budget, std::size_t most = SIZE_MAX);

// The smallest wins and the smallest losses, up to `each` of either, and each position only once.
std::vector<Case> smallest_cases(std::size_t each, const AnswerKey& key, const Budget& budget);

// Visits the ascending sizes of each position, until the visitor returns false.
void for_each_small_position(const CaseBounds& bounds, const std::function<bool(Sizes)>& visit);

}  // namespace cairn
