// Questions in standard SMT-LIB 2.6, and a strict reading of the answers.
//
// A solver may print an error, drop the assertion that caused it, and answer all the same. So an
// output counts only if it is, token for token, the answer that was asked for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "verifier/proof/deciders/term.hpp"

namespace cairn::proof {

// By the standard, a solver answers every other command with "success" until told not to.
inline constexpr std::string_view smt_opening = "(set-option :print-success false)\n";

// "7" or "(- 7)"
std::string numeral(std::int64_t value);

struct Fact {
  std::string words;  // one line, written above the formula as a comment
  Term formula;
};

// Can all of these facts hold at once?
using Query = std::vector<Fact>;

// A script that prints "sat" or "unsat". It does not hint at the answer.
std::string script_for_answer(const Query& query);

// A script that prints "sat" and the value of each variable, if the query can be satisfied.
std::string script_for_model(const Query& query);

// A script to keep: it opens with `title` and records its expected answer as `:status`.
std::string script_with_status(const Query& query, std::string_view title, bool satisfiable);

// True for "sat" and false for "unsat". Nothing for any other output.
std::optional<bool> read_answer(std::string_view output);

// Reads "sat ((a 1) (b (- 2)))". Nothing for any other shape, or for a value past 64 bits.
std::optional<Model> read_model(std::string_view output);

}  // namespace cairn::proof
