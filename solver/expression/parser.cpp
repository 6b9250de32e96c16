#include "solver/expression/parser.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <fmt/format.h>
#include <utility>

#include "solver/budget/errors.hpp"
#include "solver/expression/evaluate.hpp"
#include "solver/expression/spelling.hpp"

namespace cairn {
namespace {

struct Infix {
  std::string_view symbol;
  int binding;
  Operation operation;
};
constexpr int equality_binding = 3;
constexpr int order_binding = 4;
// Longer symbols first, so that "<=" is not read as "<".
constexpr std::array<Infix, 19> infixes = {{
    {"||", 1, Operation::logical_or},
    {"&&", 2, Operation::logical_and},
    {"==", equality_binding, Operation::equal},
    {"!=", equality_binding, Operation::unequal},
    {"<=", order_binding, Operation::at_most},
    {">=", order_binding, Operation::at_least},
    {"<<", 8, Operation::shift_left},
    {">>", 8, Operation::shift_right},
    {"<", order_binding, Operation::less},
    {">", order_binding, Operation::greater},
    {"in", order_binding, Operation::member},
    {"|", 5, Operation::bit_or},
    {"^", 6, Operation::bit_xor},
    {"&", 7, Operation::bit_and},
    {"+", 9, Operation::add},
    {"-", 9, Operation::subtract},
    {"*", 10, Operation::multiply},
    {"/", 10, Operation::divide},
    {"%", 10, Operation::remainder},
}};

template <class Meaning, std::size_t count>
using Words = std::array<std::pair<std::string_view, Meaning>, count>;

constexpr Words<Aggregate::Kind, 8> aggregate_words = {{{"sum", Aggregate::Kind::sum},
                                                        {"xor", Aggregate::Kind::bit_xor},
                                                        {"count", Aggregate::Kind::count},
                                                        {"all", Aggregate::Kind::all},
                                                        {"any", Aggregate::Kind::any},
                                                        {"gcd", Aggregate::Kind::gcd},
                                                        {"mex", Aggregate::Kind::mex},
                                                        {"bitsum", Aggregate::Kind::bitsum}}};
constexpr Words<Operation, 9> function_words = {{{"abs", Operation::absolute},
                                                 {"isqrt", Operation::square_root},
                                                 {"popcount", Operation::popcount},
                                                 {"omega", Operation::omega},
                                                 {"min", Operation::minimum},
                                                 {"max", Operation::maximum},
                                                 {"gcd", Operation::gcd},
                                                 {"pow", Operation::power},
                                                 {"log", Operation::logarithm}}};

template <class Meaning, std::size_t count>
std::optional<Meaning> look_up(const Words<Meaning, count>& words, std::string_view word) {
  const auto found = std::ranges::find(words, word, &std::pair<std::string_view, Meaning>::first);
  return found == words.end() ? std::nullopt : std::optional(found->second);
}

// For terms whose operands are all numbers.
struct NoNames {
  static std::int64_t variable(int /*slot*/) { return 0; }
  static Value aggregate(int /*index*/) { return {}; }
  static Value pile(std::int64_t /*index*/) { return {0, Fault::no_entry}; }
};

}  // namespace

bool is_reserved(std::string_view word) {
  constexpr std::array<std::string_view, 14> others = {
      "n",  "total", "distinct", "paired", "pile",     "r",    "j",
      "in", "for",   "if",       "each",   "divisors", "rest", "copies"};
  return look_up(aggregate_words, word) || look_up(function_words, word) ||
         std::ranges::contains(others, word);
}

void require_valid(const Constants& constants) {
  for (const auto& [word, number] : constants) {
    if (!is_name(word)) {
      throw BadInput(excerpt(word) + " cannot name a constant: use letters, digits and _");
    }
    if (is_reserved(word) || word == "x" || word == "m" || word == "i") {
      throw BadInput(excerpt(word) + " already has a meaning in rules or claims, so it cannot " +
                     "name a constant; capitals are all free");
    }
  }
}

Parser::Parser(std::string_view text, std::string_view what, const Constants& constants,
               Expression& target)
    : Reader(text, what), target_(target) {
  require_valid(constants);
  for (const auto& [word, number] : constants) {
    define(word, {[this, value = number] { return add_number(value); }});
  }
}

void Parser::define_variable(std::string_view word, int slot, std::string home) {
  define(word, {[this, slot] { return add_variable(slot); }, std::move(home)});
}

int Parser::read_expression(bool at_a_pile) {
  at_a_pile_ = at_a_pile;
  return conditional();
}

Set Parser::read_set(bool at_a_pile) {
  at_a_pile_ = at_a_pile;
  return set(0);
}

int Parser::conditional() {
  const int condition = binary(1);
  if (!take("?")) return condition;
  const int then = nested(&Parser::conditional);
  expect(":");
  return add({Operation::choose, condition, then, nested(&Parser::conditional)});
}

int Parser::binary(int weakest) {
  int left = unary();
  for (const Infix* previous = nullptr;;) {
    const Infix* infix = std::ranges::find_if(infixes, [&](const Infix& known) {
      return known.symbol == "in" ? next_word() == "in" : rest().starts_with(known.symbol);
    });
    if (infix == infixes.end() || infix->binding < weakest) return left;
    // C would compare a truth value here, and mathematics would not.
    if (previous != nullptr && previous->binding == infix->binding &&
        (infix->binding == order_binding ||
         (infix == previous && infix->operation == Operation::equal))) {
      fail(place(), "a chain of comparisons is ambiguous; join them with && or add parentheses");
    }
    if (rest().starts_with("**")) fail(place(), "a power is written pow(2, k)");
    take(infix->symbol);
    left = infix->operation == Operation::member
               ? membership(left)
               : add({infix->operation, left, binary(infix->binding + 1)});
    previous = infix;
  }
}

int Parser::unary() {
  if (take("-")) return add({Operation::negate, nested(&Parser::unary)});
  if (take("!")) return add({Operation::logical_not, nested(&Parser::unary)});
  if (take("+")) return nested(&Parser::unary);
  if (take("[")) return table();
  if (take("(")) {
    const int inside = nested(&Parser::conditional);
    expect(")");
    return inside;
  }
  const std::string_view word = next_word();
  if (word.empty() || word == "for" || word == "if") fail_expecting("a number, a name or '('");
  const std::size_t start = place();
  take(word);
  return is_name(word) ? name(word, start) : literal(word, start);
}

int Parser::membership(int element) {
  Set members = set(order_binding + 1);
  switch (members.kind) {
    case Set::Kind::range:
      return add({Operation::within, element, members.terms[0], members.terms[1]});
    case Set::Kind::divisors:
      return add({Operation::divides, element, members.terms[0]});
    default:
      return add_list(Operation::member, element, std::move(members.terms));
  }
}

// The ends of a range bind at least as tightly as `weakest`, or are whole expressions for 0.
Set Parser::set(int weakest) {
  if (take("{")) return {Set::Kind::list, list("}")};
  if (take_word("divisors")) {
    expect("(");
    const int number = nested(&Parser::conditional);
    expect(")");
    return {Set::Kind::divisors, {number}};
  }
  const auto end = [&] { return weakest == 0 ? conditional() : binary(weakest); };
  const int least = end();
  if (!take("..")) fail_expecting("'..': a set is 1..5, {1, 3, 4} or divisors(12)");
  return {Set::Kind::range, {least, end()}};
}

int Parser::table() {
  std::vector<int> entries = list("]");
  if (!rest().starts_with("["))
    fail_expecting("an index, as in [0, 1, 2][x % 3]; a set is written {0, 1, 2}");
  return add_list(Operation::entry, read_index(), std::move(entries));
}

int Parser::read_index() {
  expect("[");
  const int index = nested(&Parser::conditional);
  expect("]");
  return index;
}

int Parser::literal(std::string_view word, std::size_t start) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  if (end != word.end()) fail(start, excerpt(word) + " is not a decimal number");
  if (error != std::errc()) fail(start, excerpt(word) + " does not fit in 64 bits");
  return add_number(value);
}

int Parser::name(std::string_view word, std::size_t start) {
  word_start_ = start;
  if (const std::optional<int> term = call(word)) return *term;
  const auto found = names_.find(word);
  if (found == names_.end()) {
    std::vector<std::string_view> known;
    known.reserve(names_.size() + aggregate_words.size() + function_words.size());
    for (const auto& defined : names_) known.push_back(defined.first);
    for (const auto& listed : aggregate_words) known.push_back(listed.first);
    for (const auto& listed : function_words) known.push_back(listed.first);
    const std::string_view nearest = nearest_name(word, known);
    std::string advice = nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest);
    if (advice.empty() && std::isupper(static_cast<unsigned char>(word[0])) != 0) {
      advice = fmt::format("; a constant needs a value, such as {}=3", word);
    }
    fail(start, fmt::format("unknown name {}{}", excerpt(word), advice));
  }
  if (!found->second.home.empty() && !at_a_pile_) {
    fail(start,
         fmt::format("'{}' belongs to one pile, so it goes inside {}", word, found->second.home));
  }
  if (rest().starts_with("(")) {
    const char* const other = look_up(function_words, word) ? ", or else two arguments" : "";
    fail(place(), fmt::format("'{}' takes no parentheses{}", word, other));
  }
  return found->second.term();
}

// A function or an aggregate. `min`, `max` and `gcd` are functions when they have two arguments.
std::optional<int> Parser::call(std::string_view word) {
  const std::optional<Aggregate::Kind> kind = look_up(aggregate_words, word);
  const std::optional<Operation> operation = look_up(function_words, word);
  if (!operation || ((kind || is_defined(word)) && !has_two_arguments())) {
    return kind ? std::optional(aggregate(*kind)) : std::nullopt;
  }
  expect("(");
  Term term{*operation, nested(&Parser::conditional)};
  if (operand_count(*operation) == 2) {
    expect(",");
    term.second = nested(&Parser::conditional);
  }
  expect(")");
  return add(term);
}

int Parser::aggregate(Aggregate::Kind kind) {
  const std::size_t start = word_start_;
  expect("(");
  const bool was_at_a_pile = std::exchange(at_a_pile_, true);
  Aggregate wanted{kind, nested(&Parser::conditional)};
  at_a_pile_ = was_at_a_pile;
  if (kind == Aggregate::Kind::bitsum) {
    expect(",");
    const std::size_t base_start = place();
    const Term base = target_.terms[nested(&Parser::conditional)];
    if (base.operation != Operation::number || base.value < 2 || base.value > largest_bitsum_base) {
      fail(base_start, "the base of a bitsum must be a constant from 2 to 1,000,000");
    }
    wanted.base = base.value;
  }
  expect(")");
  word_start_ = start;
  return add(wanted);
}

std::vector<int> Parser::list(std::string_view closing) {
  std::vector<int> items;
  do {
    items.push_back(nested(&Parser::conditional));
  } while (take(","));
  expect(closing);
  return items;
}

bool Parser::has_two_arguments() {
  int depth = 0;
  for (const char c : rest()) {
    depth += static_cast<int>(c == '(' || c == '[' || c == '{') -
             static_cast<int>(c == ')' || c == ']' || c == '}');
    if (depth <= 0) break;
    if (depth == 1 && c == ',') return true;
  }
  return false;
}

int Parser::nested(int (Parser::*part)()) {
  if (++depth_ > deepest_expression) {
    fail(place(), fmt::format("an expression may be nested at most {} deep", deepest_expression));
  }
  const int inside = (this->*part)();
  --depth_;
  return inside;
}

int Parser::add_list(Operation operation, int first, std::vector<int> items) {
  const auto index = std::ranges::find(target_.lists, items) - target_.lists.begin();
  if (index == std::ssize(target_.lists)) target_.lists.push_back(std::move(items));
  return add(Term{.operation = operation, .first = first, .value = index});
}

int Parser::add(Aggregate aggregate) {
  std::vector<Aggregate>& known = target_.aggregates;
  const auto index = std::ranges::find(known, aggregate) - known.begin();
  if (index == most_aggregates) {
    fail(word_start_, fmt::format("at most {} different aggregates are allowed", most_aggregates));
  }
  if (index == std::ssize(known)) known.push_back(aggregate);
  return add(Term{.operation = Operation::aggregate, .value = index});
}

int Parser::add(Term term) {
  if (const auto found = indexes_.find(term); found != indexes_.end()) return found->second;
  const auto at = static_cast<int>(target_.terms.size());
  target_.terms.push_back(term);
  bool is_constant = operand_count(term.operation) > 0;
  target_.for_each_operand(at, [&](int operand) {
    is_constant = is_constant && target_.terms[operand].operation == Operation::number;
  });
  if (NoNames none; is_constant) {
    if (const Value value = evaluate(target_, at, none); value.fault == Fault::none) {
      target_.terms.pop_back();
      return add_number(value.number);
    }
  }
  return indexes_[term] = at;
}

}  // namespace cairn
