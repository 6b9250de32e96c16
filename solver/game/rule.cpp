#include "solver/game/rule.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "solver/expression/parser.hpp"

namespace cairn {
namespace {

class RuleParser {
 public:
  RuleParser(std::string_view text, const Constants& constants)
      : rule_{std::string(text)}, parser_(text, "rule", constants, rule_.expression) {
    parser_.define_variable("n", Rule::pile_count);
    parser_.define_variable("total", Rule::total);
    parser_.define_variable("min", Rule::smallest);
    parser_.define_variable("max", Rule::largest);
    parser_.define_variable("distinct", Rule::distinct);
    parser_.define_variable("r", Rule::other, home_of_a_pile);
  }

  // The results read names that are given after them, so they are parsed last.
  Rule parse() && {
    read_picked();
    const std::size_t results = parser_.place();
    skip_results();
    const std::size_t after_results = parser_.place();
    if (parser_.take_word("for")) read_choices();
    if (parser_.take_word("if")) rule_.guard = parser_.read_expression();
    if (!parser_.rest().empty()) {
      parser_.fail_expecting(rule_.guard ? "an operator or the end" : "an operator, ',' or 'if'");
    }
    parser_.go_to(results);
    do {
      read_result();
    } while (parser_.take(","));
    if (parser_.place() != after_results) parser_.fail_expecting("an operator, ',', 'for' or 'if'");
    refuse_powers();
    place_results();
    return std::move(rule_);
  }

 private:
  static constexpr const char* home_of_a_pile =
      "rest(), an aggregate such as sum(), or an each set";

  std::string_view read_new_name(std::string_view wanted) {
    const std::string_view word = parser_.next_word();
    if (!is_name(word)) parser_.fail_expecting(wanted);
    if (is_reserved(word) || parser_.is_defined(word)) {
      parser_.fail(parser_.place(), excerpt(word) + " already has a meaning; choose another name");
    }
    parser_.take(word);
    return word;
  }

  void require_at_most(std::size_t count, std::size_t most, const char* things) {
    if (count <= most) return;
    parser_.fail(parser_.place(), fmt::format("a rule may have at most {} {}", most, things));
  }

  void read_picked() {
    if (parser_.take("->")) return;
    do {
      require_at_most(rule_.picked + 1, most_picked, "picked piles");
      parser_.define_variable(read_new_name("a pile's name, as in x -> x - 1"),
                              Rule::first_picked + rule_.picked++);
    } while (parser_.take(","));
    if (!parser_.take("->")) parser_.fail_expecting("'->', as in x -> x - 1");
  }

  void skip_results() {
    for (;;) {
      const std::string_view word = parser_.next_word();
      if (word == "for" || word == "if" || parser_.rest().empty()) return;
      parser_.go_to(parser_.place() + std::max<std::size_t>(word.size(), 1));
    }
  }

  void read_choices() {
    do {
      require_at_most(rule_.choices.size() + 1, most_choices, "choices");
      const bool is_each = parser_.take_word("each");
      const std::string_view word = read_new_name("a name to choose, as in d in 1..x");
      if (!parser_.take_word("in")) parser_.fail_expecting("'in'");
      const int slot = rule_.slot_count();
      rule_.choices.push_back({is_each, parser_.read_set(is_each)});
      parser_.define_variable(word, slot, is_each ? home_of_a_pile : "");
    } while (parser_.take(","));
  }

  void read_result() {
    require_at_most(rule_.results.size() + 1, most_results, "results");
    const std::size_t start = parser_.place();
    if (parser_.take_word("rest")) {
      if (rule_.rest) parser_.fail(start, "a rule may have only one rest()");
      parser_.expect("(");
      rule_.rest = parser_.read_expression(true);
      parser_.expect(")");
    } else if (parser_.take_word("copies")) {
      parser_.expect("(");
      const int copies = parser_.read_expression();
      parser_.expect(",");
      parser_.define_variable("j", Rule::copy);
      rule_.results.push_back({parser_.read_expression(), copies});
      parser_.forget("j");
      parser_.expect(")");
    } else {
      rule_.results.push_back({parser_.read_expression()});
    }
  }

  // Taking `2^k` or `d^2` for an xor would silently solve another game.
  void refuse_powers() const {
    const std::string& text = rule_.text;
    const auto is_digit = [&](std::size_t at) {
      return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
    };
    for (std::size_t at = 0; (at = text.find('^', at + 1)) != std::string::npos;) {
      if (is_digit(at - 1) || (is_digit(at + 1) && text[at + 1] > '1')) {
        parser_.fail(at, "'^' is xor; write a power as pow(2, k), or for xor put spaces around it");
      }
    }
  }

  // Shows a result where the pile that it reads lay, and failing that in any place left free.
  void place_results() {
    std::vector<bool> is_taken(rule_.picked);
    for (const bool must_read : {true, false}) {
      for (Rule::Result& result : rule_.results) {
        for (int pile = 0; pile < rule_.picked && !result.place; ++pile) {
          const bool reads =
              rule_.expression.reads_variable(result.size, Rule::first_picked + pile);
          if (is_taken[pile] || (must_read && !reads)) continue;
          is_taken[pile] = true;
          result.place = pile;
        }
      }
    }
  }

  Rule rule_;
  Parser parser_;
};

}  // namespace

bool Rule::is_local() const {
  return !rest && expression.aggregates.empty() &&
         std::ranges::none_of(choices, &Choice::is_each) &&
         std::ranges::none_of(expression.terms, [](const Term& term) {
           return term.operation == Operation::variable && term.value < copy;
         });
}

Rule parse_rule(std::string_view text, const Constants& constants) {
  return RuleParser(text, constants).parse();
}

}  // namespace cairn
