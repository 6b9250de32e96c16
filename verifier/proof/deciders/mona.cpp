#include "verifier/proof/deciders/mona.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>
#include <sstream>

#include <boost/algorithm/string/trim.hpp>

namespace cairn::logic {
namespace {

constexpr std::string_view mona_prelude = R"(ws1s;
# A number is the set of the places where it has a binary 1.
pred Sum(var2 A, var2 B, var2 S) = ex2 C: 0 notin C & all1 p:
  (p + 1 in C <=> (p in A & p in B) | (p in C & (p in A | p in B))) &
  (p in S <=> (p in A <=> (p in B <=> p in C)));
pred AtMost(var2 A, var2 B) = all1 p: (p in A & p notin B) => ex1 q: p < q & q in B & q notin A;
pred Twice(var2 A, var2 S) = 0 notin S & all1 p: p in A <=> p + 1 in S;
pred And(var2 A, var2 B, var2 S) = all1 p: p in S <=> p in A & p in B;
pred Or(var2 A, var2 B, var2 S) = all1 p: p in S <=> p in A | p in B;
pred Xor(var2 A, var2 B, var2 S) = all1 p: p in S <=> ~(p in A <=> p in B);
)";

using SetNames = std::set<std::string>;

// A formula, with the names that may yet be quantified in it.
struct Piece {
  std::string text;
  SetNames names = {};
};

Piece joined(const std::vector<Piece>& pieces, std::string_view connective = "&") {
  Piece whole{pieces.empty() ? "true" : std::string(pieces.size() - 1, '(')};
  for (const Piece& piece : pieces) {
    whole.text +=
        &piece == pieces.data() ? piece.text : fmt::format(" {} {})", connective, piece.text);
    whole.names.insert(piece.names.begin(), piece.names.end());
  }
  return whole;
}

// Each quantifier covers only the pieces that need it, which keeps the automata small.
Piece projected(std::vector<Piece> pieces, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const auto reads = std::stable_partition(pieces.begin(), pieces.end(), [&](const Piece& piece) {
      return !piece.names.contains(name);
    });
    Piece scope = joined({reads, pieces.end()});
    scope.names.erase(name);
    scope.text = fmt::format("(ex2 {}: {})", name, scope.text);
    pieces.erase(reads, pieces.end());
    pieces.push_back(std::move(scope));
  }
  return joined(pieces);
}

std::string set_of(std::int64_t natural) {
  std::vector<int> places;
  for (int place = 0; natural >> place != 0; ++place) {
    if ((natural >> place & 1) != 0) places.push_back(place);
  }
  return places.empty() ? "empty" : fmt::format("{{{}}}", fmt::join(places, ","));
}

std::string set_name(Ref atom) {
  return atom->kind == Kind::variable ? atom->name : fmt::format("A{}", atom->age);
}

// Arithmetic on sets, through sets that hold what lies between.
class SetArithmetic {
 public:
  // left == right, or left <= right
  static Piece relation(Kind kind, const Number& left, const Number& right) {
    const Number difference = left - right;
    Number above = std::max<std::int64_t>(difference.constant, 0);
    for (const auto& part : difference.parts) {
      if (part.second > 0) above.parts.push_back(part);
    }
    SetArithmetic sets;
    const std::string a = sets.natural(above);
    const std::string b = sets.natural(above - difference);
    sets.pieces_.push_back({kind == Kind::is_zero ? fmt::format("({} = {})", a, b)
                                                  : fmt::format("AtMost({}, {})", a, b),
                            {a, b}});
    return projected(sets.pieces_, sets.between_);
  }

  static Piece bits(std::string_view operation, const Number& left, const Number& right, Ref atom) {
    SetArithmetic sets;
    const std::string a = sets.natural(left);
    sets.relate(operation, {a, sets.natural(right), set_name(atom)});
    return projected(sets.pieces_, sets.between_);
  }

  // number == divisor * quotient + remainder, of which the atom is one.
  static Piece division(Ref atom) {
    const std::int64_t divisor = atom->value;
    const bool is_remainder = atom->kind == Kind::remainder;
    if (is_remainder && std::has_single_bit(static_cast<std::uint64_t>(divisor))) {
      return bits("And", atom->numbers[0], divisor - 1, atom);
    }
    SetArithmetic sets;
    const std::string number = sets.natural(atom->numbers[0]);
    const std::string multiple = sets.times(is_remainder ? "Q" : set_name(atom), divisor);
    const std::string remainder = is_remainder ? set_name(atom) : "Q";
    sets.relate("AtMost", {remainder, set_of(divisor - 1)});
    sets.relate("Sum", {multiple, remainder, number});
    sets.between_.emplace_back("Q");
    if (!atom->numbers[0].is_constant() && std::erase(sets.between_, number) > 0) {
      sets.between_.push_back(number);
    }
    return projected(sets.pieces_, sets.between_);
  }

 private:
  void relate(std::string_view predicate, const std::vector<std::string>& sets) {
    pieces_.push_back(
        {fmt::format("{}({})", predicate, fmt::join(sets, ", ")), {sets.begin(), sets.end()}});
  }

  std::string result_of(std::string_view predicate, std::vector<std::string> sets) {
    sets.push_back(fmt::format("T{}", between_.size()));
    between_.push_back(sets.back());
    relate(predicate, sets);
    return sets.back();
  }

  std::string times(const std::string& set, std::int64_t factor) {
    if (factor == 1) return set;
    const std::string doubled = result_of("Twice", {times(set, factor / 2)});
    return factor % 2 == 0 ? doubled : result_of("Sum", {doubled, set});
  }

  // Of a number that is never negative.
  std::string natural(const Number& number) {
    Number taken = std::max<std::int64_t>(-number.constant, 0);
    std::string sum = number.constant > 0 ? set_of(number.constant) : "";
    for (const auto& [atom, factor] : number.parts) {
      if (factor < 0) taken.parts.emplace_back(atom, -factor);
      if (factor < 0) continue;
      const std::string term = times(set_name(atom), factor);
      sum = sum.empty() ? term : result_of("Sum", {sum, term});
    }
    if (sum.empty()) sum = set_of(0);
    if (taken == 0) return sum;
    const std::string subtrahend = natural(taken);
    between_.push_back(fmt::format("T{}", between_.size()));
    relate("Sum", {between_.back(), subtrahend, sum});
    return between_.back();
  }

  std::vector<Piece> pieces_;
  std::vector<std::string> between_;
};

// Each truth becomes a predicate of the bound variables that it reads.
class MonaWriter {
 public:
  explicit MonaWriter(const Query& query)
      : query_(query), globals_(query.variables.begin(), query.variables.end()) {}

  std::string script(std::string_view title) const {
    std::string text = fmt::format("# {}\n{}", title, mona_prelude);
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
      pieces.push_back(SetArithmetic::relation(Kind::at_most_zero, low, high));
    };
    for (const Ref& variable : variables) {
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
    pieces.push_back(SetArithmetic::relation(node->kind, node->numbers[0], 0));
    return projected(pieces, names);
  }

  Piece definition(Ref atom) const {
    const std::vector<Number>& operands = atom->numbers;
    const auto takes = [&](const Number& branch) {
      Piece same = SetArithmetic::relation(Kind::is_zero, Number(atom), branch);
      if (branch.span().is_at_least(0)) return same;
      return joined({same, joined({SetArithmetic::relation(Kind::is_zero, Number(atom), 0),
                                   SetArithmetic::relation(Kind::at_most_zero, branch, 0)})},
                    "|");
    };
    switch (atom->kind) {
      case Kind::choice:
        return by_cases(atom->nodes[0], takes(operands[0]), takes(operands[1]));
      case Kind::bit_and:
        return SetArithmetic::bits("And", operands[0], operands[1], atom);
      case Kind::bit_or:
        return SetArithmetic::bits("Or", operands[0], operands[1], atom);
      case Kind::bit_xor:
        return SetArithmetic::bits("Xor", operands[0], operands[1], atom);
      default:
        return SetArithmetic::division(atom);
    }
  }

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

std::string mona_script(const Query& query, std::string_view title) {
  return MonaWriter(query).script(title);
}

bool mona_says_unsatisfiable(std::string_view output) {
  return boost::trim_left_copy(std::string(output)).starts_with("Formula is unsatisfiable\n") &&
         output.find("satisfying example") == std::string_view::npos;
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
