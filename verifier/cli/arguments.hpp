// Hands the command line to CLI11, in such a way that every value arrives exactly as it was typed.
#pragma once

#include <string>
#include <vector>

#include <CLI/CLI.hpp>

namespace cairn {

// `words` follow the program's name. The word after an option that takes a value is that value,
// unless it is itself an option of the command; and each word after "--" is a positional argument.
// Throws what CLI::App::parse throws.
void parse_arguments(CLI::App& parser, const std::vector<std::string>& words);

}  // namespace cairn
