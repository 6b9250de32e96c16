// Answers every case of some judge input, or none: bad input throws before any answer is given.
#pragma once

#include <string_view>
#include <vector>

#include "solver/solve.hpp"
#include "verifier/contest/format/format.hpp"

namespace cairn {

// The most piles times stones that `solve` takes on. The diagram grows with that product.
inline constexpr std::int64_t most_searched = 4'000'000;

// The domain that settles one position. Throws BadInput if that is past most_searched.
Domain searchable_domain(std::span<const std::int64_t> sizes);

// Solves once, for the most piles and the most stones of any case. True is a win.
std::vector<bool> answer_by_search(std::string_view input, Format format, const Rules& rules,
                                   Engine engine, const Budget& budget);

// Takes the paired rule on trust, for the standard game. Linear in the size of the input.
std::vector<bool> answer_by_rule(std::string_view input, Format format, const Budget& budget);

}  // namespace cairn
