#include "verifier/stored/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verifier/system/text.hpp"

namespace cairn {

std::string describe(const Rules& rules) {
  return rules == Rules{} ? "standard" : rule_arguments(rules).substr(1);
}

std::string rule_arguments(const Rules& rules) {
  std::string words;
  if (rules.transfer != Transfer::any) {
    words += fmt::format(" --transfer {}", transfer_names[static_cast<int>(rules.transfer)]);
  }
  for (const std::string& move : rules.moves) {
    // After a space, a rule that starts with "->" would look like an option.
    words += fmt::format(" --move{}{}", move.starts_with('-') ? "=" : " ", shell_word(move));
  }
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

std::string arguments_of(const Question& question) {
  const Bounds& bounds = question.bounds;
  std::string words = fmt::format("--piles {} --max-size {}", bounds.piles, bounds.max_size);
  if (bounds.max_total != std::int64_t{bounds.piles} * bounds.max_size) {
    words += fmt::format(" --max-total {}", bounds.max_total);
  }
  return fmt::format("{}{} --claim {} --engine {}", words, rule_arguments(question.rules),
                     shell_word(question.claim.text),
                     engine_names[static_cast<int>(question.engine)]);
}

std::string replay_command(const Rules& rules, const Position& position) {
  return fmt::format("cairn solve {}{}{}", position.pile_count() == 0 ? "0" : "",
                     fmt::join(position.sizes(), " "), rule_arguments(rules));
}

}  // namespace cairn
