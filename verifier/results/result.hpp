// A verification as it is stored: the JSON of `verify`, which is also a line of a sweep.
#pragma once

#include <string>
#include <vector>

#include "verifier/files/json.hpp"
#include "verifier/verify.hpp"

namespace cairn {

Json to_json(const Bounds& bounds);
Json to_json(const Question& question);
Json to_json(const Question& question, const Verification& verification);

// The fields that every run of a question must agree on.
inline const std::vector<std::string> answer_fields = {"verdict",         "positions",
                                                       "losing",          "solved_positions",
                                                       "solved_losing",   "counterexample_count",
                                                       "counterexamples", "digest"};

// The question that a stored result answers. Throws BadInput if it is damaged.
Question question_of(const Json& result);

// The results in a sweep's file, one a line. Throws BadInput, naming the line, if one is damaged.
std::vector<Json> parse_results(std::string_view lines, const std::string& file_name);

// "--piles 6 --max-size 8 --transfer one --claim 'xor(x) == 0' --engine table"
std::string arguments_of(const Question& question);

// The options that give these rules, each after a space: " --transfer one --lost-at 1,2".
std::string rule_arguments(const Rules& rules);

// "cairn solve 1 2 4 --misere"
std::string replay_command(const Rules& rules, const Position& position);

}  // namespace cairn
