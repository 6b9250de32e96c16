// Questions and outcomes in words, and as commands that a person can paste.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "verifier/verify.hpp"

namespace cairn {

// "POJ 1740", "POJ 1740 --misere", or the options that give a written game.
std::string describe(const Rules& rules);

// "--piles 6 --max-size 8 --transfer one --claim 'xor(x) == 0' --engine table"
std::string arguments_of(const Question& question);

// Each after a space: " --transfer one --lost-at 1,2 --value grundy --where 'n == 2'".
std::string game_arguments(const Rules& rules, Measure measure,
                           const std::optional<Claim>& where = {});

// "cairn solve 1 2 4 --misere"
std::string replay_command(const Rules& rules, const Position& position,
                           Measure measure = Measure::outcome);

// "the claim", or the default one by its name.
std::string name_of_claim(const Claim& claim);

// "(1, 2) is a win, claimed a loss", "(1, 2) has Grundy value 3, claimed 0"
std::string describe_mistake(const Counterexample& counterexample, Measure measure);

// Says so if the rules mention a number that no pile of these bounds passes, and is else "".
std::string caution_of_numbers(const Game& game, std::span<const Bounds> checked);

// "  engine   table\n", as in the details under a verdict.
std::string labelled_row(std::string_view label, std::string_view text);

// Such rows for the game and the claim, and the value and the filter if there are any.
std::string question_rows(const Question& question);

}  // namespace cairn
