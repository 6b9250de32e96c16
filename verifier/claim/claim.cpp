// A precedence-climbing parser. Equal subexpressions become one term, so an aggregate that is
// written twice costs the fold no more states than one.
#include "verifier/claim/claim.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <fmt/core.h>
#include <map>

#include "solver/game/count.hpp"
#include "solver/run/errors.hpp"
#include "verifier/claim/spelling.hpp"
#include "verifier/files/text.hpp"

namespace cairn {
namespace {

using Kind = Aggregate::Kind;

struct Infix {
  std::string_view symbol;
  int binding;
  Operation operation;
};
constexpr int equality_binding = 3;
constexpr int order_binding = 4;
// Longer symbols first, so that "<=" is not read as "<".
constexpr std::array<Infix, 18> infixes = {{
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
    {"|", 5, Operation::bit_or},
    {"^", 6, Operation::bit_xor},
    {"&", 7, Operation::bit_and},
    {"+", 9, Operation::add},
    {"-", 9, Operation::subtract},
    {"*", 10, Operation::multiply},
    {"/", 10, Operation::divide},
    {"%", 10, Operation::remainder},
}};

const std::map<std::string_view, Kind> functions = {{"sum", Kind::sum},
                                                    {"xor", Kind::bit_xor},
                                                    {"count", Kind::count},
                                                    {"all", Kind::all},
                                                    {"any", Kind::any}};
const std::map<std::string_view, Operation> names_of_a_pile = {
    {"x", Operation::size}, {"m", Operation::multiplicity}, {"i", Operation::index}};
const std::vector<std::string_view> names_outside = {
    "paired", "total", "min", "max", "distinct", "sum", "xor", "count", "all", "any", "n"};
const std::vector<std::string_view> names_inside = {"x", "m", "i", "n"};

bool is_word_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) { claim_.text = text; }

  Claim parse() && {
    claim_.root = conditional();
    if (!rest().empty()) fail_expecting("an operator or the end of the claim");
    return std::move(claim_);
  }

 private:
  int conditional() {
    const int condition = binary(1);
    if (!take("?")) return condition;
    const int then = nested(&Parser::conditional);
    expect(":");
    return term({Operation::choose, condition, then, nested(&Parser::conditional)});
  }

  int binary(int weakest) {
    int left = unary();
    for (const Infix* previous = nullptr;;) {
      const Infix* infix = next_infix();
      if (infix == infixes.end() || infix->binding < weakest) return left;
      // C would compare a truth value here, and mathematics would not.
      if (previous != nullptr && previous->binding == infix->binding &&
          (infix->binding == order_binding ||
           (infix == previous && infix->operation == Operation::equal))) {
        fail(at_, "a chain of comparisons is ambiguous; join them with && or add parentheses");
      }
      at_ += infix->symbol.size();
      left = term({infix->operation, left, binary(infix->binding + 1)});
      previous = infix;
    }
  }

  int unary() {
    if (take("-")) return term({Operation::negate, nested(&Parser::unary)});
    if (take("!")) return term({Operation::logical_not, nested(&Parser::unary)});
    if (take("+")) return nested(&Parser::unary);
    if (take("(")) return bracketed();
    const std::string_view word = next_word();
    if (word.empty()) fail_expecting("a number, a name or '('");
    const std::size_t start = at_;
    at_ += word.size();
    return std::isdigit(static_cast<unsigned char>(word[0])) != 0 ? literal(word, start)
                                                                  : name(word, start);
  }

  int bracketed() {
    const int inside = nested(&Parser::conditional);
    expect(")");
    return inside;
  }

  int literal(std::string_view word, std::size_t start) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
    if (end != word.end()) fail(start, excerpt(word) + " is not a decimal number");
    if (error != std::errc()) fail(start, excerpt(word) + " does not fit in 64 bits");
    return number(value);
  }

  int name(std::string_view word, std::size_t start) {
    if (word == "n") return term({Operation::pile_count});
    if (const auto found = names_of_a_pile.find(word); found != names_of_a_pile.end()) {
      if (!in_aggregate_) {
        fail(start, fmt::format("'{}' belongs to one pile, so it goes inside sum(), xor(), "
                                "count(), all() or any()",
                                word));
      }
      reads_index_ = reads_index_ || found->second == Operation::index;
      return term({found->second});
    }
    if (std::ranges::find(names_outside, word) == names_outside.end()) {
      fail(start, fmt::format("unknown name {}; did you mean '{}'?", excerpt(word),
                              nearest_name(word, in_aggregate_ ? names_inside : names_outside)));
    }
    if (in_aggregate_) {
      fail(start, fmt::format("'{}' looks at all the piles, and aggregates do not nest; inside "
                              "one, use x, m, i and n",
                              word));
    }
    if (const auto found = functions.find(word); found != functions.end()) {
      expect("(");
      in_aggregate_ = true;
      const int body = bracketed();
      in_aggregate_ = false;
      return aggregate({found->second, body, std::exchange(reads_index_, false)}, start);
    }
    if (rest().starts_with("(")) fail(at_, fmt::format("'{}' takes no parentheses", word));
    return shorthand(word, start);
  }

  int shorthand(std::string_view word, std::size_t start) {
    if (word == "max") return term({Operation::largest});
    if (word == "min") return aggregate({Kind::smallest, term({Operation::size})}, start);
    if (word == "total") return aggregate({Kind::sum, term({Operation::size})}, start);
    if (word == "distinct") return aggregate({Kind::distinct, number(1)}, start);
    const int odd = term({Operation::remainder, term({Operation::multiplicity}), number(2)});
    return aggregate({Kind::all, term({Operation::equal, odd, number(0)})}, start);
  }

  int aggregate(Aggregate wanted, std::size_t start) {
    std::vector<Aggregate>& known = claim_.aggregates;
    const auto index = std::ranges::find(known, wanted) - known.begin();
    if (index == most_aggregates) {
      fail(start, fmt::format("a claim may hold at most {} different aggregates", most_aggregates));
    }
    if (index == std::ssize(known)) known.push_back(wanted);
    return term({.operation = Operation::aggregate, .value = index});
  }

  int number(std::int64_t value) { return term({.operation = Operation::number, .value = value}); }

  int term(Term wanted) {
    const auto [found, is_new] = indexes_.emplace(wanted, claim_.terms.size());
    if (is_new) claim_.terms.push_back(wanted);
    return found->second;
  }

  int nested(int (Parser::*part)()) {
    if (++depth_ > deepest_claim) {
      fail(at_ - 1, fmt::format("a claim may be nested at most {} deep", deepest_claim));
    }
    const int inside = (this->*part)();
    --depth_;
    return inside;
  }

  // Skips white space.
  std::string_view rest() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return text_.substr(at_);
  }

  std::string_view next_word() {
    const std::string_view text = rest();
    return {text.begin(), std::ranges::find_if_not(text, is_word_character)};
  }

  const Infix* next_infix() {
    return std::ranges::find_if(
        infixes, [&](const Infix& known) { return rest().starts_with(known.symbol); });
  }

  bool take(std::string_view symbol) {
    if (!rest().starts_with(symbol)) return false;
    at_ += symbol.size();
    return true;
  }

  void expect(std::string_view symbol) {
    if (!take(symbol)) fail_expecting(fmt::format("'{}'", symbol));
  }

  [[noreturn]] void fail_expecting(const std::string& wanted) {
    std::string_view found = next_infix() == infixes.end() ? next_word() : next_infix()->symbol;
    if (found.empty()) found = rest().substr(0, 1);
    if (!found.empty() && static_cast<unsigned char>(found[0]) > '~') {
      fail(at_, "this character is not ASCII; type operators as in C, such as != and <=");
    }
    std::string problem = fmt::format("expected {}, but {}", wanted,
                                      found.empty() ? "the claim ends" : "read " + excerpt(found));
    if (const auto symbol = symbol_for(found); !symbol.empty()) {
      problem += fmt::format("; did you mean '{}'?", symbol);
    }
    fail(at_, problem);
  }

  [[noreturn]] void fail(std::size_t at, const std::string& problem) const {
    const std::size_t from = at - std::min<std::size_t>(at, 60);
    std::string shown(text_.substr(from, 76));
    std::ranges::replace_if(
        shown, [](char c) { return c < ' ' || c > '~'; }, ' ');
    throw BadInput(fmt::format("--claim, column {}: {}\n  {}\n  {:>{}}", at + 1, problem, shown,
                               '^', at - from + 1));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
  bool in_aggregate_ = false;
  bool reads_index_ = false;
  std::map<Term, int> indexes_;
  Claim claim_;
};

}  // namespace

Claim parse_claim(std::string_view text) {
  if (text.size() > longest_claim) {
    throw BadInput(fmt::format("--claim: read {}, but a claim may have at most {}",
                               counted(text.size(), "character"), with_commas(longest_claim)));
  }
  return Parser(text).parse();
}

}  // namespace cairn
