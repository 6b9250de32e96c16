// A test case for a contest program, and its text in a judge's files.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "solver/solution/solution.hpp"
#include "verifier/contest/format/format.hpp"

namespace cairn {

// The piles keep their order, because a wrong program may depend on it.
struct Case {
  std::vector<int> piles;
  Outcome outcome = Outcome::loss;

  bool operator==(const Case&) const = default;
};

using Cases = std::span<const Case>;

// Every expected answer is looked up here, in what the search found.
Case solved_case(std::vector<int> piles, const Solution& solution);

// Whether a judge may pose these piles: at least one, none empty, and all within the bounds.
bool is_legal_case(Piles piles, const Bounds& bounds);

// Throws BadInput if no case is legal.
void require_legal_cases(const Bounds& bounds);

std::int64_t stones_in(Piles piles);
std::size_t count_losses(Cases cases);

// "3\n2 1 3\n2\n1 1\n0\n" and "1\n0\n" for the statement's sample, in POJ's format.
std::string input_text(Cases cases, Format format);
std::string answers_text(Cases cases, Format format);

}  // namespace cairn
