// CLI11 interprets what it is given: it splits "[1,2]", drops "[]" and "{}", and takes a word that
// names a command for that command. So each value travels behind a shield, one byte that means
// nothing to CLI11, which a transform on every option takes off again.

#include "verifier/cli/arguments.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/budget/errors.hpp"

namespace cairn {
namespace {

constexpr char value_shield = '\x1f';

std::string unshielded(const std::string& word) {
  return word.substr(word.starts_with(value_shield) ? 1 : 0);
}

// For "--name" and "--name=value".
const CLI::Option* option_in(const CLI::App& command, const std::string& word) {
  if (!word.starts_with("--") || word == "--") return nullptr;
  return command.get_option_no_throw(word.substr(0, word.find('=')));
}

// `words` start with the command's name.
std::vector<std::string> shielded(const CLI::App& command, const std::vector<std::string>& words) {
  std::vector<std::string> safe = {words.front()};
  bool is_past_dashes = false;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::string& word = words[at];
    const CLI::Option* option = option_in(command, word);
    if (is_past_dashes || !word.starts_with('-')) {
      safe.push_back(value_shield + word);
    } else if (word == "--") {
      is_past_dashes = true;
    } else if (option == nullptr || option->get_items_expected_max() == 0) {
      safe.push_back(word);
    } else if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      safe.push_back(word.substr(0, equals + 1) + value_shield + word.substr(equals + 1));
    } else if (++at; at == words.size() || words[at] == "--" ||
                     option_in(command, words[at]) != nullptr) {
      throw CLI::ArgumentMismatch(fmt::format("{}: read {}, but expected {}", word,
                                              at == words.size() ? "nothing" : excerpt(words[at]),
                                              option->get_type_name()));
    } else {
      safe.push_back(word + '=' + value_shield + words[at]);
    }
  }
  return safe;
}

}  // namespace

void parse_arguments(CLI::App& parser, const std::vector<std::string>& words) {
  std::vector<std::string> safe = words;
  for (CLI::App* command : parser.get_subcommands({})) {
    if (words.empty() || command->get_name() != words.front()) continue;
    safe = shielded(*command, words);
    for (CLI::Option* option : command->get_options()) {
      if (option->get_items_expected_max() > 0) option->transform(unshielded);
    }
  }
  std::ranges::reverse(safe);
  try {
    parser.parse(safe);
  } catch (const CLI::ExtrasError&) {
    std::vector<std::string> unknown = parser.remaining(/*recurse=*/true);
    const bool names_a_game = std::ranges::any_of(
        unknown, [](const std::string& word) { return word.ends_with(".toml"); });
    for (std::string& word : unknown) word = excerpt(unshielded(word));
    throw CLI::ExtrasError(
        fmt::format("{} not expected: {}{}", unknown.size() == 1 ? "this was" : "these were",
                    fmt::join(unknown, " "), names_a_game ? ". A game file goes after --game" : ""),
        CLI::ExitCodes::ExtrasError);
  }
}

}  // namespace cairn
