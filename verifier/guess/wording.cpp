// Terms and comparisons as a person would write them: `a == b` for `a - b == 0`, and `all(...)`
// for a count of none.
#include <fmt/format.h>

#include "verifier/guess/terms.hpp"

namespace cairn::guessing {
namespace {

Phrase call(std::string_view name, const Phrase& argument) {
  return {fmt::format("{}({})", name, argument.text)};
}

Phrase call(std::string_view name, const Phrase& first, const Phrase& second) {
  return {fmt::format("{}({}, {})", name, first.text, second.text)};
}

bool is_count(Terms::Form form) { return form >= Terms::Form::count_equal; }

// `a - b` against 0, or at most -1.
bool compares_operands(const Terms::Node& node, const Comparison& comparison) {
  return node.form == Terms::Form::subtract &&
         (comparison.number == 0 || (comparison.number == -1 && !comparison.is_equality));
}

}  // namespace

Phrase Terms::phrase(int term) const {
  const Node& node = nodes_[term];
  const auto operation = [&](std::string_view symbol, Binding binding) {
    return infix(phrase(node.first), symbol, binding, phrase(node.second));
  };
  switch (node.form) {
    case Form::name:
    case Form::truth:
      return names_[node.first];
    case Form::number:
      return numeral(node.first);
    case Form::function:
      return vocabulary_.functions[node.second].of(phrase(node.first));
    case Form::add:
      return operation("+", Binding::sum);
    case Form::subtract:
      return operation("-", Binding::sum);
    case Form::remainder:
      return operation("%", Binding::product);
    case Form::divide:
      return operation("/", Binding::product);
    case Form::multiply:
      if (nodes_[node.second].form != Form::number) return operation("*", Binding::product);
      return infix(phrase(node.second), "*", Binding::product, phrase(node.first));
    case Form::bit_xor:
      return operation("^", Binding::bits);
    case Form::bit_and:
      return operation("&", Binding::bits);
    case Form::bit_or:
      return operation("|", Binding::bits);
    case Form::minimum:
      return call("min", phrase(node.first), phrase(node.second));
    case Form::maximum:
      return call("max", phrase(node.first), phrase(node.second));
    case Form::gcd:
      return call("gcd", phrase(node.first), phrase(node.second));
    case Form::sum:
      return call("sum", bodies_->phrase(node.first));
    case Form::xor_over:
      return call("xor", bodies_->phrase(node.first));
    case Form::gcd_over:
      return call("gcd", bodies_->phrase(node.first));
    case Form::mex:
      return call("mex", bodies_->phrase(node.first));
    case Form::bitsum:
      return call("bitsum", bodies_->phrase(node.first), numeral(node.second));
    case Form::alternating_sum:
    case Form::alternate_xor: {
      const Phrase body = bodies_->phrase(node.first);
      const bool is_sum = node.form == Form::alternating_sum;
      return call(is_sum ? "sum" : "xor",
                  conditional({"(n - i) % 2", Binding::product}, body,
                              {is_sum ? "-" + body.inside(Binding::whole) : "0"}));
    }
    default:
      return call("count", phrase_of_count(node, false));
  }
}

Phrase Terms::phrase_of_count(const Node& count, bool is_negated) const {
  const bool is_opposite = count.form == Form::count_unequal || count.form == Form::count_above;
  return bodies_->phrase(Comparison{count.first, count.second, count.form <= Form::count_unequal,
                                    is_opposite != is_negated});
}

Phrase Terms::phrase(const Comparison& comparison) const {
  auto [term, number, is_equality, is_negated] = comparison;
  const Node& node = nodes_[term];
  if (node.form == Form::truth) {
    const bool is_true = (number == 1) != is_negated;
    return {(is_true ? "" : "!") + names_[node.first].text};
  }
  if (is_count(node.form) && number == 0) {
    return call(is_negated ? "any" : "all", phrase_of_count(node, !is_negated));
  }
  if (parity_of(term) && is_negated) {
    number = 1 - number;
    is_equality = true;
    is_negated = false;
  }
  Phrase left = phrase(term);
  Phrase right = numeral(number);
  bool is_strict = false;
  if (compares_operands(node, comparison)) {
    left = phrase(node.first);
    right = phrase(node.second);
    is_strict = number == -1;
  } else if (!is_equality && (number < 0 || is_bounded(term))) {
    right = numeral(number + 1);
    is_strict = true;
  }
  const char* symbol = is_negated ? "!=" : "==";
  if (!is_equality && is_strict) symbol = is_negated ? ">=" : "<";
  if (!is_equality && !is_strict) symbol = is_negated ? ">" : "<=";
  return infix(left, symbol, Binding::comparison, right);
}

int Terms::cost(const Comparison& comparison, int cost_of_number) const {
  const Node& node = nodes_[comparison.term];
  if (node.form == Form::truth || compares_operands(node, comparison) ||
      (is_count(node.form) && comparison.number == 0)) {
    return node.cost;
  }
  // A name such as `max - min` is no cheap way to write `max == min`.
  const bool is_difference = node.form == Form::name && names_[node.first].binding == Binding::sum;
  return node.cost + 1 + (comparison.number == 0 && !is_difference ? 0 : cost_of_number);
}

}  // namespace cairn::guessing
