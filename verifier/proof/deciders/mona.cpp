#include "verifier/proof/deciders/mona.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>
#include <sstream>

#include <boost/algorithm/string/trim.hpp>

namespace cairn::logic {
namespace {

// A bound variable may be this many digits longer than the others.
constexpr int longer_when_bound = 6;

// How many leading zeros the free variables need, so that nothing computed from them overflows.
// If they are below 2^w, each atom is below 2^(w + its growth).
int headroom_of(const Query& query) {
  std::map<Ref, int> growth;
  int most = longer_when_bound;
  const auto growth_of = [&](const Number& number) {
    long double scale = std::abs(static_cast<long double>(number.constant)) + number.is_constant();
    for (const auto& [atom, factor] : number.parts) {
      scale += std::ldexp(std::abs(static_cast<long double>(factor)), growth.at(atom));
    }
    const int digits = std::ilogb(scale) + (scale == std::ldexp(1.0L, std::ilogb(scale)) ? 0 : 1);
    most = std::max(most, digits);
    return digits;
  };
  std::vector<Ref> roots = query.variables;
  roots.push_back(query.formula.node);
  for (const Ref& node : nodes_below(roots, [](Ref /*node*/) { return false; })) {
    int& digits = growth[node];
    for (const Number& number : node->numbers) digits = std::max(digits, growth_of(number));
    if (node->kind == Kind::quotient || node->kind == Kind::remainder) growth_of(node->value);
    if (node->kind != Kind::variable) continue;
    growth_of(node->span.most.value_or(*node->span.least));
    if (!std::ranges::contains(query.variables, node)) digits = longer_when_bound;
  }
  // A definition adds an atom to a number, and one more digit allows for rounding.
  return most + 2;
}

// Each truth becomes a predicate of the bound variables that it reads.
class MonaWriter {
 public:
  MonaWriter(const Query& query, Digits digits)
      : digits_(digits),
        headroom_(digits == Digits::high_first ? headroom_of(query) : 0),
        query_(query),
        globals_(query.variables.begin(), query.variables.end()) {}

  std::string script(std::string_view title) const {
    std::string text = fmt::format("# {}\n{}", title, set_prelude(digits_));
    for (const Ref& variable : query_.variables) text += fmt::format("var2 {};\n", variable->name);
    const auto is_closed = [](Ref /*node*/) { return false; };
    const std::vector<Ref> roots = conjuncts(query_.formula.node);
    std::set<Ref> called(roots.begin(), roots.end());
    const std::vector<Ref> nodes = nodes_below(roots, is_closed);
    // The body of a quantifier is written in place, piece by piece.
    for (const Ref& node : nodes) {
      const auto parts = node->kind == Kind::exists ? conjuncts(node->nodes[0]) : node->nodes;
      called.insert(parts.begin(), parts.end());
    }
    for (const Ref& node : nodes) {
      if (node->is_atom() || node->kind == Kind::constant || !called.contains(node)) continue;
      text += fmt::format("pred {} =\n  {};\n", signature(node, "var2 ").text, body(node).text);
    }
    return text + within_domains(query_.variables, query_.formula.node, false).text + ";\n";
  }

 private:
  static std::vector<Ref> conjuncts(Ref node) {
    return node->kind == Kind::conjunction ? node->nodes : std::vector{node};
  }

  Piece signature(Ref node, std::string_view type) const {
    Piece piece;
    std::vector<std::string> names;
    for (const Ref& variable : node->free) {
      if (globals_.contains(variable)) continue;
      names.push_back(std::string(type) + variable->name);
      piece.names.insert(variable->name);
    }
    piece.text = fmt::format("F{}({})", node->age, fmt::join(names, ", "));
    return piece;
  }

  Piece call(Ref node) const {
    if (node->kind == Kind::constant) return {node->value != 0 ? "true" : "false"};
    return signature(node, "");
  }

  Piece negated(Ref node) const {
    Piece piece = call(node);
    return {"~" + piece.text, piece.names};
  }

  // The order among the variables comes first, since it prunes. That each is above 0 would double
  // the states for each, so it comes last, when little is left.
  Piece within_domains(const std::vector<Ref>& variables, Ref formula, bool binds) const {
    std::vector<Piece> pieces;
    const auto require = [&](const Number& low, const Number& high) {
      pieces.push_back(set_relation(digits_, Kind::at_most_zero, low, high));
    };
    if (digits_ == Digits::high_first && !binds)
      pieces.push_back({fmt::format("{} <= last", headroom_)});
    for (const Ref& variable : variables) {
      if (digits_ == Digits::high_first) {
        pieces.push_back({fmt::format("(all1 p: p in {} => {} <= p & p <= last)", variable->name,
                                      headroom_ - (binds ? longer_when_bound : 0)),
                          {variable->name}});
      }
      if (variable->floor) require(Number(*variable->floor), Number(variable));
    }
    for (const Ref& part : conjuncts(formula)) pieces.push_back(call(part));
    std::vector<std::string> names;
    for (const Ref& variable : variables) {
      const auto& [least, most] = variable->span;
      if (*least > 0) require(*least, Number(variable));
      if (most) require(Number(variable), *most);
      if (binds) names.push_back(variable->name);
    }
    return projected(pieces, names);
  }

  Piece body(Ref node) const {
    const std::vector<Ref>& parts = node->nodes;
    switch (node->kind) {
      case Kind::negation:
        return negated(parts[0]);
      case Kind::conjunction: {
        std::vector<Piece> pieces;
        pieces.reserve(parts.size());
        for (const Ref& part : parts) pieces.push_back(call(part));
        return joined(pieces);
      }
      case Kind::branch:
        return by_cases(parts[0], call(parts[1]), call(parts[2]));
      case Kind::exists:
        return within_domains({parts.begin() + 1, parts.end()}, parts[0], true);
      default:
        return comparison(node);
    }
  }

  Piece by_cases(Ref condition, const Piece& yes, const Piece& no) const {
    return joined({joined({call(condition), yes}), joined({negated(condition), no})}, "|");
  }

  // Every atom has exactly one value, so "its value passes" is "some value is it and passes".
  Piece comparison(Ref node) const {
    std::vector<Piece> pieces;
    std::vector<std::string> names;
    const auto is_closed = [&](Ref part) { return !part->is_atom() && part != node; };
    for (const Ref& atom : nodes_below({node}, is_closed)) {
      if (!atom->is_atom() || atom->kind == Kind::variable) continue;
      pieces.push_back(definition(atom));
      names.push_back(set_name(atom));
    }
    pieces.push_back(set_relation(digits_, node->kind, node->numbers[0], 0));
    return projected(pieces, names);
  }

  Piece definition(Ref atom) const {
    const std::vector<Number>& operands = atom->numbers;
    const auto takes = [&](const Number& branch) {
      Piece same = set_relation(digits_, Kind::is_zero, Number(atom), branch);
      if (branch.span().is_at_least(0)) return same;
      return joined({same, joined({set_relation(digits_, Kind::is_zero, Number(atom), 0),
                                   set_relation(digits_, Kind::at_most_zero, branch, 0)})},
                    "|");
    };
    if (atom->kind != Kind::choice) return set_operation(digits_, atom);
    return by_cases(atom->nodes[0], takes(operands[0]), takes(operands[1]));
  }

  Digits digits_;
  int headroom_;
  const Query& query_;
  std::set<Ref> globals_;
};

// "{0,2}"
std::optional<std::int64_t> read_set(std::string_view text) {
  if (!text.starts_with('{') || !text.ends_with('}')) return std::nullopt;
  std::int64_t value = 0;
  for (const char* at = text.data() + 1; at < &text.back(); ++at) {
    unsigned place = 0;
    const auto [end, error] = std::from_chars(at, &text.back(), place);
    if (error != std::errc() || place >= 62) return std::nullopt;
    value |= std::int64_t{1} << place;
    at = end;
  }
  return value;
}

}  // namespace

std::string mona_script(const Query& query, Digits digits, std::string_view title) {
  return MonaWriter(query, digits).script(title);
}

bool mona_says_unsatisfiable(std::string_view output) {
  return boost::trim_left_copy(std::string(output)).starts_with("Formula is unsatisfiable\n") &&
         !output.contains("satisfying example");
}

std::optional<Example> read_mona_example(std::string_view output) {
  const std::size_t start = output.find("A satisfying example");
  if (start == std::string_view::npos) return std::nullopt;
  std::istringstream lines{std::string(output.substr(start))};
  Example example;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t sign = line.find(" = ");
    if (sign == std::string::npos) continue;
    const std::optional<std::int64_t> value = read_set(std::string_view(line).substr(sign + 3));
    if (!value) return std::nullopt;
    example[line.substr(0, sign)] = *value;
  }
  return example;
}

}  // namespace cairn::logic
