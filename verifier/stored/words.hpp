// Questions and outcomes in words, and as commands that a person can paste.
#pragma once

#include <optional>
#include <string>

#include "verifier/verify.hpp"

namespace cairn {

// "standard", or the options that differ from it.
std::string describe(const Rules& rules);

// "--piles 6 --max-size 8 --transfer one --claim 'xor(x) == 0' --engine table"
std::string arguments_of(const Question& question);

// The options that give these rules, each after a space: " --transfer one --lost-at 1,2".
std::string rule_arguments(const Rules& rules);

// "cairn solve 1 2 4 --misere"
std::string replay_command(const Rules& rules, const Position& position);

}  // namespace cairn
