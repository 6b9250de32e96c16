// What `test` and `gen` say about a problem and about a program's failure.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "verifier/contest/trial/trial.hpp"
#include "verifier/system/json.hpp"

namespace cairn {

// The settings that decide which cases are drawn and what their answers are.
Json problem_json(const AnswerKey& key, std::uint64_t seed);
Json bounds_json(const CaseBounds& bounds);

// The game and the layout of the input, from a file that holds problem_json(), if this one does.
std::optional<Problem> recorded_problem(const std::filesystem::path& file, const Budget& budget);

// With the ranges of its constants.
std::string describe_game(const Problem& problem);

// Rows for the game, the filter, the format, and where the answers of these cases came from.
std::string problem_rows(const AnswerKey& key, const CaseCounts& counts, Fault fault);

// "12 ms, on 03.in"
std::string describe(const SlowestRun& run);

// "(3, 1, 2)", "(1,005 piles of 1) with K=3". A long case is cut short.
std::string describe(const Case& one, const Layout& layout);

// What the program did, on which input, what is right, and its standard error.
std::string describe_failure(const Failure& failure, const JudgeFormat& format,
                             const std::string& explanation);
std::string describe_errors(const std::string& errors);

// The remedies that it suggests, if any.
std::string describe(const Diagnosis& diagnosis, const JudgeFormat& format);

}  // namespace cairn
