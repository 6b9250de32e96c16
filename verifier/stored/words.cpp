#include "verifier/stored/words.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include "verifier/system/text.hpp"

namespace cairn {

namespace {

std::string rule_arguments(const Rules& rules) {
  std::string words;
  if (rules.transfer != Transfer::any) {
    words += fmt::format(" --transfer {}", transfer_names[std::to_underlying(rules.transfer)]);
  }
  for (const std::string& move : rules.moves) words += " --move " + shell_word(move);
  for (const auto& [name, number] : rules.constants)
    words += fmt::format(" --let {}={}", name, number);
  if (rules.misere) words += " --misere";
  for (const Position& position : rules.lost_at) {
    words += position.pile_count() == 0
                 ? " --lost-at 0"
                 : fmt::format(" --lost-at {}", fmt::join(position.sizes(), ","));
  }
  return words;
}

}  // namespace

std::string describe(const Rules& rules) {
  return rules.moves.empty() ? "POJ 1740" + rule_arguments(rules) : rule_arguments(rules).substr(1);
}

std::string game_arguments(const Rules& rules, Measure measure, const std::optional<Claim>& where) {
  std::string words = rule_arguments(rules);
  if (measure != Measure::outcome) {
    words += fmt::format(" --value {}", measure_names[std::to_underlying(measure)]);
  }
  return where ? words + " --where " + shell_word(where->text) : words;
}

std::string arguments_of(const Question& question) {
  const Bounds& bounds = question.bounds;
  std::string words = fmt::format("--piles {} --max-size {}", bounds.piles, bounds.max_size);
  if (bounds.max_total != std::int64_t{bounds.piles} * bounds.max_size) {
    words += fmt::format(" --max-total {}", bounds.max_total);
  }
  words += game_arguments(question.rules, question.measure, question.where);
  words += " --claim " + shell_word(question.claim.text);
  if (question.engine == Engine::automatic) return words;
  return fmt::format("{} --engine {}", words, to_string(question.engine));
}

std::string replay_command(const Rules& rules, const Position& position, Measure measure) {
  return fmt::format("cairn solve {}{}{}", position.pile_count() == 0 ? "0" : "",
                     fmt::join(position.sizes(), " "), game_arguments(rules, measure));
}

std::string name_of_claim(const Claim& claim) {
  return claim.text == "paired" ? "\"all sizes paired\"" : "the claim";
}

std::string describe_mistake(const Counterexample& counterexample, Measure measure) {
  const std::string position = to_string(counterexample.position);
  if (measure == Measure::outcome) {
    return fmt::format("{} is a {}, claimed a {}", position, to_string(counterexample.outcome),
                       counterexample.outcome == Outcome::win ? "loss" : "win");
  }
  return fmt::format("{} has {} {}, claimed {}", position,
                     measure == Measure::grundy ? "Grundy value" : "distance", counterexample.value,
                     counterexample.claimed);
}

std::string caution_of_numbers(const Game& game, std::span<const Bounds> checked) {
  int largest = 0;
  for (const Bounds& box : checked) largest = std::max(largest, box.tightened().max_size);
  const std::vector<std::int64_t> numbers = game.numbers();
  if (numbers.empty() || numbers.back() < largest) return "";
  return fmt::format("the rules mention {}, and no larger pile was checked",
                     with_commas(numbers.back()));
}

std::string labelled_row(std::string_view label, std::string_view text) {
  std::string row = fmt::format("  {:<8} {}", label, text);
  std::ranges::replace_if(row, [](unsigned char c) { return c < ' '; }, ' ');
  return row + "\n";
}

std::string question_rows(const Question& question) {
  std::string rows = labelled_row("game", describe(question.rules));
  if (question.measure != Measure::outcome) {
    rows += labelled_row("value", measure_names[std::to_underlying(question.measure)]);
  }
  rows += labelled_row("claim", question.claim.text);
  return question.where ? rows + labelled_row("where", question.where->text) : rows;
}

}  // namespace cairn
