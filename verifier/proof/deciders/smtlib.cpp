#include "verifier/proof/deciders/smtlib.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>
#include <unordered_map>

namespace cairn::proof {
namespace {

using Names = std::set<std::string>;

// The symbol of an operation, or a constant or variable in full.
std::string symbol_of(const Term::Node& node) {
  switch (node.operation) {
    case Operation::number:
      return numeral(node.value);
    case Operation::truth:
      return node.value != 0 ? "true" : "false";
    case Operation::plus:
      return "+";
    case Operation::minus:
      return "-";
    case Operation::less:
      return "<";
    case Operation::at_most:
      return "<=";
    case Operation::equal:
      return "=";
    case Operation::both:
      return "and";
    case Operation::either:
      return "or";
    case Operation::differ:
      return "xor";
    case Operation::negation:
      return "not";
    case Operation::choice:
      return "ite";
    case Operation::variable:
      break;
  }
  return node.name;
}

// Writes one formula, in which each part that is used twice is named by a `let`. Parts that do not
// depend on each other share a `let`, because parsers recurse on the nesting.
class FormulaWriter {
 public:
  // Adds the formula's variables to `variables`.
  static std::string write(const Term& formula, Names& variables) {
    FormulaWriter writer;
    writer.count_uses(formula.node(), variables);
    const std::string body = writer.text_of(formula.node()).text;
    std::string text;
    for (const std::string& bindings : writer.lets_) text += fmt::format("\n (let ({})", bindings);
    return fmt::format("{}\n {}{}", text, body, std::string(writer.lets_.size(), ')'));
  }

 private:
  struct Text {
    std::string text;
    std::size_t lets_needed = 0;
  };

  void count_uses(const Term::Node& node, Names& variables) {
    if (node.operation == Operation::variable) variables.insert(node.name);
    if (node.operands.empty() || ++uses_[&node] > 1) return;
    for (const Term& operand : node.operands) count_uses(operand.node(), variables);
  }

  Text text_of(const Term::Node& node) {
    if (node.operands.empty()) return {symbol_of(node)};
    if (const auto named = names_.find(&node); named != names_.end()) return named->second;
    Text whole{"(" + symbol_of(node)};
    append_operands(node, whole);
    whole.text += ')';
    if (uses_.at(&node) == 1) return whole;

    const std::string name = fmt::format("?{}", names_.size());
    lets_.resize(std::max(lets_.size(), whole.lets_needed + 1));
    lets_[whole.lets_needed] += fmt::format("\n  ({} {})", name, whole.text);
    return names_[&node] = {name, whole.lets_needed + 1};
  }

  // (and (and a b) c) is written (and a b c), and likewise a sum.
  void append_operands(const Term::Node& node, Text& whole) {
    const bool chains = node.operation == Operation::both || node.operation == Operation::plus;
    for (const Term& operand : node.operands) {
      const Term::Node& inner = operand.node();
      if (chains && inner.operation == node.operation && uses_.at(&inner) == 1) {
        append_operands(inner, whole);
      } else {
        const Text part = text_of(inner);
        whole.text += ' ' + part.text;
        whole.lets_needed = std::max(whole.lets_needed, part.lets_needed);
      }
    }
  }

  std::unordered_map<const Term::Node*, int> uses_;
  std::unordered_map<const Term::Node*, Text> names_;
  std::vector<std::string> lets_;  // outermost first
};

std::string script(const Query& query, std::string_view opening, bool with_model) {
  Names variables;
  std::string assertions;
  for (const Fact& fact : query) {
    assertions += fmt::format("; {}\n(assert{})\n", fact.words,
                              FormulaWriter::write(fact.formula, variables));
  }
  // The formulas lie within QF_LIA, but z3 is quicker under the name of this wider logic.
  std::string text = fmt::format("{}{}(set-logic QF_AUFLIA)\n", smt_opening, opening);
  for (const std::string& name : variables) text += fmt::format("(declare-const {} Int)\n", name);
  text += assertions + "(check-sat)\n";
  if (with_model) text += fmt::format("(get-value ({}))\n", fmt::join(variables, " "));
  return text + "(exit)\n";
}

// Splits an output into parentheses and words.
class Tokens {
 public:
  // A solver may acknowledge the very command that silences it.
  explicit Tokens(std::string_view text) : rest_(text) {
    if (next() != "success") rest_ = text;
  }

  // Empty at the end.
  std::string_view next() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n")));
    const std::string_view token =
        rest_.substr(0, std::max<std::size_t>(1, rest_.find_first_of(" \t\r\n()")));
    rest_.remove_prefix(token.size());
    return token;
  }

 private:
  std::string_view rest_;
};

std::optional<std::int64_t> read_numeral(std::string_view token) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), value);
  if (error != std::errc() || end != token.end() || token.front() == '-') return std::nullopt;
  return value;
}

// "7" or "(- 7)"
std::optional<std::int64_t> read_value(Tokens& tokens) {
  if (const std::string_view token = tokens.next(); token != "(") return read_numeral(token);
  if (tokens.next() != "-") return std::nullopt;
  const std::optional<std::int64_t> magnitude = read_numeral(tokens.next());
  if (!magnitude || tokens.next() != ")") return std::nullopt;
  return -*magnitude;
}

}  // namespace

std::string numeral(std::int64_t value) {
  return value < 0 ? fmt::format("(- {})", std::to_string(value).substr(1)) : std::to_string(value);
}

std::string script_for_answer(const Query& query) { return script(query, "", false); }

std::string script_for_model(const Query& query) {
  return script(query, "(set-option :produce-models true)\n", true);
}

std::string script_with_status(const Query& query, std::string_view title, bool satisfiable) {
  const std::string opening =
      fmt::format("; {}\n(set-info :smt-lib-version 2.6)\n(set-info :status {})\n", title,
                  satisfiable ? "sat" : "unsat");
  return script(query, opening, false);
}

std::optional<bool> read_answer(std::string_view output) {
  Tokens tokens(output);
  const std::string_view answer = tokens.next();
  if ((answer != "sat" && answer != "unsat") || !tokens.next().empty()) return std::nullopt;
  return answer == "sat";
}

std::optional<Model> read_model(std::string_view output) {
  Tokens tokens(output);
  if (tokens.next() != "sat" || tokens.next() != "(") return std::nullopt;
  Model model;
  std::string_view token = tokens.next();
  for (; token == "("; token = tokens.next()) {
    const std::string_view name = tokens.next();
    const std::optional<std::int64_t> value = read_value(tokens);
    if (!value || tokens.next() != ")" || !model.emplace(name, *value).second) return std::nullopt;
  }
  if (token != ")" || !tokens.next().empty()) return std::nullopt;
  return model;
}

}  // namespace cairn::proof
