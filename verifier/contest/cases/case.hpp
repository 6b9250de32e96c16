// A test case for a contest program, and its text in a judge's files.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "verifier/contest/key/answer_key.hpp"

namespace cairn {

struct Case {
  Sizes piles;
  Outcome outcome = Outcome::loss;
  bool by_claim = false;             // whether the outcome rests on the claim alone
  const Referee* referee = nullptr;  // which gave the outcome, and holds the case's constants

  bool operator==(const Case&) const = default;
};

using Cases = std::span<const Case>;

// Of the piles, in their order, and the constants.
std::uint64_t hash_of(const Case& one);

// The piles with their answer, if a judge may pose them and there is one.
std::optional<Case> posed_case(Sizes piles, const Referee& referee, const CaseBounds& bounds);

// The same where piles may be empty, unless that would make the case look like the closing zeros.
std::optional<Case> posed_with_empty_piles(Sizes piles, const Referee& referee,
                                           const AnswerKey& key);

// What some cases amount to.
struct CaseCounts {
  void add(Cases more);

  std::size_t cases = 0;
  std::size_t losses = 0;
  std::size_t by_claim = 0;
  std::int64_t most_piles = 0;
  std::int64_t largest_size = 0;
};
CaseCounts count_cases(Cases cases);

// "3\n2 1 3\n2\n1 1\n0\n" and "1\n0\n" for the statement's sample, in POJ's format.
std::string input_text(Cases cases, const JudgeFormat& format);
std::string answers_text(Cases cases, const JudgeFormat& format);

}  // namespace cairn
