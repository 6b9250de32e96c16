#include "solver/expression/reader.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "solver/expression/spelling.hpp"

namespace cairn {
namespace {

bool is_word_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

}  // namespace

bool is_name(std::string_view word) {
  return !word.empty() && (word[0] < '0' || word[0] > '9') &&
         std::ranges::all_of(word, is_word_character);
}

Reader::Reader(std::string_view text, std::string_view what) : text_(text), what_(what) {
  static_assert(longest_expression == 10'000);
  if (text.size() > longest_expression) {
    throw BadInput(
        fmt::format("{}: read {} characters, but at most 10,000 are allowed", what, text.size()));
  }
}

std::size_t Reader::place() {
  return at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
}

std::string_view Reader::next_word() {
  const std::string_view text = rest();
  return {text.begin(), std::ranges::find_if_not(text, is_word_character)};
}

bool Reader::take(std::string_view symbol) {
  if (!rest().starts_with(symbol)) return false;
  at_ += symbol.size();
  return true;
}

bool Reader::take_word(std::string_view word) { return next_word() == word && take(word); }

void Reader::expect(std::string_view symbol) {
  if (!take(symbol)) fail_expecting(fmt::format("'{}'", symbol));
}

void Reader::fail_expecting(std::string_view wanted) {
  std::string_view found = next_word();
  if (found.empty()) found = rest().substr(0, 1);
  for (const std::string_view pair : {"||", "&&", "==", "!=", "<=", ">=", "<<", ">>", "..", "->"}) {
    if (rest().starts_with(pair)) found = pair;
  }
  if (!found.empty() && static_cast<unsigned char>(found[0]) > '~') {
    fail(at_, "this character is not ASCII; type operators as in C, such as != and <=");
  }
  std::string problem = fmt::format("expected {}, but {}", wanted,
                                    found.empty() ? "the text ends" : "read " + excerpt(found));
  if (const auto symbol = symbol_for(found); !symbol.empty()) {
    problem += fmt::format("; did you mean '{}'?", symbol);
  }
  fail(at_, problem);
}

void Reader::fail(std::size_t place, std::string_view problem) const {
  const std::size_t from = place - std::min<std::size_t>(place, 60);
  std::string shown(text_.substr(from, 76));
  std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, ' ');
  throw BadInput(fmt::format("{}, column {}: {}\n  {}\n  {:>{}}", what_, place + 1, problem, shown,
                             '^', place - from + 1));
}

}  // namespace cairn
