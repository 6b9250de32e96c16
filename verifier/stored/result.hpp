// A verification as it is stored: the JSON of `verify`, which is also a line of a sweep.
#pragma once

#include <string>
#include <vector>

#include "verifier/system/json.hpp"
#include "verifier/verify.hpp"

namespace cairn {

Json to_json(const Question& question);
Json to_json(const Question& question, const Verification& verification);

// The fields that every run of a question must agree on.
inline const std::vector<std::string> answer_fields = {"verdict",         "positions",
                                                       "losing",          "solved_positions",
                                                       "solved_losing",   "counterexample_count",
                                                       "counterexamples", "digest"};

// These read a stored result, and throw BadInput if it is damaged.
Question question_of(const Json& result);
Verdict verdict_of(const Json& result);
Bounds bounds_of(const Json& bounds);

// The results in a sweep's file, one a line. Throws BadInput, naming the line, if one is damaged.
std::vector<Json> parse_results(std::string_view lines, const std::string& file_name);

// Leaves out a last line that a crash or a full disk has torn.
inline std::string_view whole_lines(std::string_view text) {
  return text.substr(0, text.rfind('\n') + 1);
}

}  // namespace cairn
