#include "verifier/proof/deciders/quantified.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>
#include <span>

#include "verifier/proof/deciders/smtlib.hpp"

namespace cairn::logic {
namespace {

std::string smt_name(Ref node) {
  if (node->kind == Kind::constant) return node->value != 0 ? "true" : "false";
  return node->kind == Kind::variable ? node->name : fmt::format("?{}", node->age);
}

std::string smt_number(const Number& number) {
  std::vector<std::string> terms;
  terms.reserve(number.parts.size() + 1);
  for (const auto& [atom, factor] : number.parts) {
    terms.push_back(factor == 1 ? smt_name(atom)
                                : fmt::format("(* {} {})", proof::numeral(factor), smt_name(atom)));
  }
  if (number.constant != 0 || terms.empty()) terms.push_back(proof::numeral(number.constant));
  return terms.size() == 1 ? terms[0] : fmt::format("(+ {})", fmt::join(terms, " "));
}

std::string smt_domain(Ref variable) {
  const auto& [least, most] = variable->span;
  std::string text = fmt::format("(<= {} {})", *least, variable->name);
  if (most) text += fmt::format(" (<= {} {})", variable->name, *most);
  if (variable->floor) text += fmt::format(" (<= {} {})", (*variable->floor)->name, variable->name);
  return text;
}

std::span<const Ref> bound_by(Ref quantifier) { return std::span(quantifier->nodes).subspan(1); }

// A quantifier that is only ever asserted, never denied, needs no quantifier: its variables can be
// declared beside the others, and the solver is far quicker for it.
class SmtWriter {
 public:
  explicit SmtWriter(Ref formula) {
    std::set<Ref> asserted = {formula};
    const std::vector<Ref> nodes = nodes_below({formula}, [](Ref /*node*/) { return false; });
    for (std::size_t at = nodes.size(); at-- > 0;) {
      const Ref node = nodes[at];
      const bool keeps = node->kind == Kind::conjunction;
      const bool flips = node->kind == Kind::negation;
      node->for_each_operand([&](Ref part) {
        if (!(keeps || flips) || (flips ? denied_ : asserted).contains(node)) asserted.insert(part);
        if (!(keeps || flips) || (flips ? asserted : denied_).contains(node)) denied_.insert(part);
      });
      if (node->kind != Kind::exists || denied_.contains(node)) continue;
      declared.insert(declared.end(), bound_by(node).begin(), bound_by(node).end());
    }
  }

  // Parts that do not depend on each other share a `let`, because parsers recurse on the nesting.
  std::string formula(Ref root) const {
    const auto is_quantified = [&](Ref node) {
      return node->kind == Kind::exists && denied_.contains(node);
    };
    std::map<Ref, std::size_t> depths;
    std::vector<std::string> lets;
    for (const Ref& node : nodes_below({root}, is_quantified)) {
      if (node->kind == Kind::variable || node->kind == Kind::constant) continue;
      std::size_t depth = 0;
      if (!is_quantified(node)) {
        node->for_each_operand([&](Ref part) { depth = std::max(depth, depths[part]); });
      }
      depths[node] = depth + 1;
      lets.resize(std::max(lets.size(), depth + 1));
      lets[depth] += fmt::format("\n  ({} {})", smt_name(node), term(node));
    }
    std::string text;
    for (const std::string& bindings : lets) text += fmt::format("\n (let ({})", bindings);
    return fmt::format("{} {}{}", text, smt_name(root), std::string(lets.size(), ')'));
  }

  std::vector<Ref> declared;

 private:
  std::string term(Ref node) const {
    std::vector<std::string> words;
    std::ranges::transform(node->nodes, std::back_inserter(words), smt_name);
    for (const Number& number : node->numbers) {
      const std::string text = smt_number(number);
      const bool clips = node->kind == Kind::choice && !number.span().is_at_least(0);
      words.push_back(clips ? fmt::format("(ite (< {0} 0) 0 {0})", text) : text);
    }
    switch (node->kind) {
      case Kind::quotient:
        return fmt::format("(div {} {})", words[0], node->value);
      case Kind::remainder:
        return fmt::format("(mod {} {})", words[0], node->value);
      case Kind::is_zero:
        return fmt::format("(= {} 0)", words[0]);
      case Kind::at_most_zero:
        return fmt::format("(<= {} 0)", words[0]);
      case Kind::negation:
        return fmt::format("(not {})", words[0]);
      case Kind::conjunction:
        return fmt::format("(and {})", fmt::join(words, " "));
      case Kind::exists:
        return denied_.contains(node) ? quantifier(node) : words[0];
      default:
        return fmt::format("(ite {} {} {})", words.at(0), words.at(1), words.at(2));
    }
  }

  std::string quantifier(Ref node) const {
    std::string sorts;
    std::string domains;
    for (const Ref& variable : bound_by(node)) {
      sorts += fmt::format("({} Int)", variable->name);
      domains += " " + smt_domain(variable);
    }
    return fmt::format("(exists ({}) (and{}{}))", sorts, domains, formula(node->nodes[0]));
  }

  std::set<Ref> denied_;
};

}  // namespace

bool has_bit_operations(const Query& query) {
  return std::ranges::any_of(
      nodes_below({query.formula.node}, [](Ref /*node*/) { return false; }),
      [](Ref node) { return node->kind >= Kind::bit_and && node->kind <= Kind::bit_xor; });
}

std::string smt_script(const Query& query, std::string_view title, bool wants_example) {
  const SmtWriter writer(query.formula.node);
  std::string text = fmt::format("; {}\n{}{}(set-logic LIA)\n", title, proof::smt_opening,
                                 wants_example ? "(set-option :produce-models true)\n" : "");
  std::vector<std::string> names;
  names.reserve(query.variables.size());
  for (const Ref& variable : query.variables) names.push_back(variable->name);
  for (const std::vector<Ref>* variables : {&query.variables, &writer.declared}) {
    for (const Ref& variable : *variables) {
      text += fmt::format("(declare-const {} Int) (assert (and true {}))\n", variable->name,
                          smt_domain(variable));
    }
  }
  text += fmt::format("(assert{})\n(check-sat)\n", writer.formula(query.formula.node));
  if (wants_example) text += fmt::format("(get-value ({}))\n", fmt::join(names, " "));
  return text + "(exit)\n";
}

}  // namespace cairn::logic
