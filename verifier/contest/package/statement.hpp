// A package's statement in TeX: a story for the setter to write, then the input and the output.
//
// Those two sections lie between marks, the first of which holds their checksum. So they can follow
// the data from run to run, in a file that is otherwise the setter's, until they are edited too.
#pragma once

#include <optional>
#include <string>

#include "verifier/contest/key/problem.hpp"

namespace cairn {

// With their marks.
std::string statement_sections(const Problem& problem, std::size_t most_cases);

std::string new_statement(const Problem& problem, const std::string& title,
                          const std::string& sections);

// Nothing if the statement's own sections were edited, and may say something else.
std::optional<std::string> with_sections(std::string statement, const std::string& sections);

}  // namespace cairn
