#include "verifier/cli/game_file.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include <boost/algorithm/string.hpp>
#include <toml++/toml.h>

#include "solver/budget/errors.hpp"
#include "solver/expression/spelling.hpp"
#include "verifier/system/files.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_game_file_bytes = 1 << 20;

// What describes a problem. A file that is passed around can neither run a program nor name a path.
const std::vector<std::string_view> file_options = {
    "move",      "let",    "transfer", "misere", "lost-at", "piles",          "max-size",
    "max-total", "claim",  "where",    "value",  "engine",  "with",           "format",
    "framing",   "layout", "win",      "loss",   "by-rule", "counterexamples"};

class GameFile {
 public:
  GameFile(std::string path, CLI::App& parser) : path_(std::move(path)), parser_(parser) {}

  void read() {
    toml::table table;
    try {
      table = toml::parse(read_file(path_, most_game_file_bytes));
    } catch (const toml::parse_error& error) {
      throw BadInput(
          fmt::format("{}, line {}: this is not TOML in UTF-8, such as move = \"x -> x - 1\": {}",
                      path_, error.source().begin.line, error.description()));
    }
    if (table.empty()) throw BadInput(path_ + " gives no options, so it describes no game");
    const bool has_moves = is_given("move") || is_given("transfer");
    const bool has_size = is_given("max-size") || is_given("max-total");
    const CLI::Option* value = parser_.get_option_no_throw("--value");
    const bool has_other_value =
        is_given("value") &&
        value->results().back() != table["value"].value_or(std::string("outcome"));
    if (table.contains("move") && table.contains("transfer")) {
      refuse(*table.get("transfer"), "move replaces transfer, so give only one");
    }
    // A judge's bounds that only a rule can answer are no use to a search or a proof. A game that
    // is played on a few piles still is.
    const bool is_for_a_judge =
        (table["by-rule"].value_or(false) || table["by_rule"].value_or(false)) &&
        parser_.get_option_no_throw("--by-rule") == nullptr;
    const bool has_many_piles = table["piles"].value_or(INT64_MAX) > 10;
    std::set<std::string> seen;
    for (const auto& [key, node] : table) {
      const std::string name = boost::replace_all_copy(std::string(key.str()), "_", "-");
      if (!std::ranges::contains(file_options, name)) {
        const std::string_view nearest = nearest_name(name, file_options);
        refuse(node, fmt::format("{} is no option of a game file; {}", excerpt(key.str()),
                                 nearest.empty()
                                     ? fmt::format("those are {}", fmt::join(file_options, ", "))
                                     : fmt::format("did you mean '{}'?", nearest)));
      }
      if (!seen.insert(name).second) refuse(node, name + " is given twice");
      // What the command line replaces, or leaves without meaning.
      if ((has_moves && (name == "move" || name == "transfer")) ||
          ((has_size || is_for_a_judge) && (name == "max-size" || name == "max-total")) ||
          (is_for_a_judge && has_many_piles && name == "piles") ||
          (has_other_value && name == "claim")) {
        continue;
      }
      apply(name, node);
    }
  }

 private:
  bool is_given(const std::string& name) const {
    const CLI::Option* option = parser_.get_option_no_throw("--" + name);
    return option != nullptr && option->count() > 0;
  }

  [[noreturn]] void refuse(const toml::node& node, const std::string& problem) const {
    throw BadInput(fmt::format("{}, line {}: {}", path_, node.source().begin.line, problem));
  }

  // As it would be typed. A list of numbers is one value: "1, 2, 4".
  std::string text_of(const toml::node& node) const {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (node.is_floating_point()) return fmt::format("{}", node.as_floating_point()->get());
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    if (!node.is_array() || !std::ranges::all_of(*node.as_array(), &toml::node::is_integer)) {
      refuse(node, "expected text in quotes, a whole number, true, false, or a list");
    }
    std::vector<std::string> numbers;
    for (const toml::node& number : *node.as_array()) numbers.push_back(text_of(number));
    return fmt::format("{}", fmt::join(numbers, ", "));
  }

  std::vector<std::string> texts_of(const toml::node& node) const {
    std::vector<std::string> texts;
    if (const toml::table* table = node.as_table()) {
      for (const auto& [key, value] : *table)
        texts.push_back(fmt::format("{}={}", key.str(), text_of(value)));
    } else if (node.is_array() && !node.is_homogeneous(toml::node_type::integer)) {
      for (const toml::node& item : *node.as_array()) texts.push_back(text_of(item));
    } else {
      texts.push_back(text_of(node));
    }
    return texts;
  }

  // An option that this command does not have is for another, and is passed over.
  void apply(const std::string& name, const toml::node& node) {
    CLI::Option* option = parser_.get_option_no_throw("--" + name);
    std::vector<std::string> texts = texts_of(node);
    if (name == "move" && texts.empty()) refuse(node, "move lists no rule");
    if (option == nullptr || (name != "let" && option->count() > 0)) return;
    // Constants are replaced one by one.
    const auto constant = [](const std::string& text) {
      return boost::trim_copy(text.substr(0, text.find('=')));
    };
    for (const std::string& given : option->results()) {
      std::erase_if(texts,
                    [&](const std::string& text) { return constant(text) == constant(given); });
    }
    if (texts.empty()) return;
    try {
      option->clear();
      for (const std::string& text : texts) option->add_result(text);
      option->run_callback();
    } catch (const std::runtime_error& error) {
      refuse(node, error.what());
    }
  }

  std::string path_;
  CLI::App& parser_;
};

}  // namespace

void add_game_file_option(CLI::App& parser) {
  const CLI::Option* option =
      parser.add_option("--game", "Read options from a TOML file; the command line wins")
          ->type_name("FILE");
  parser.final_callback([option, &parser] {
    if (option->count() > 0) GameFile(option->results().back(), parser).read();
  });
}

}  // namespace cairn
