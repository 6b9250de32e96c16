#include "verifier/proof/deciders/sets.hpp"

#include <algorithm>
#include <bit>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cairn::logic {
namespace {

constexpr std::string_view low_first_prelude =
    R"(# A number is the places of its ones, the lowest at 0.
pred Sum(var2 A, var2 B, var2 S) = ex2 C: 0 notin C & all1 p:
  (p + 1 in C <=> (p in A & p in B) | (p in C & (p in A | p in B))) &
  (p in S <=> (p in A <=> (p in B <=> p in C)));
pred AtMost(var2 A, var2 B) = all1 p: (p in A & p notin B) => ex1 q: p < q & q in B & q notin A;
pred Twice(var2 A, var2 S) = 0 notin S & all1 p: p in A <=> p + 1 in S;
)";

constexpr std::string_view high_first_prelude =
    R"(# A number is the places of its ones, the lowest at last.
var1 last;
pred Sum(var2 A, var2 B, var2 S) = ex2 C: 0 notin C & all1 p:
  (p in C <=> (p in A & p in B) | (p + 1 in C & (p in A | p in B))) &
  (p in S <=> (p in A <=> (p in B <=> p + 1 in C)));
pred AtMost(var2 A, var2 B) = all1 p: (p in A & p notin B) => ex1 q: q < p & q in B & q notin A;
pred Twice(var2 A, var2 S) = 0 notin A & all1 p: p + 1 in A <=> p in S;
pred Whole(var2 A) = all1 p: p in A => p <= last;
)";

constexpr std::string_view bits_prelude =
    R"(pred And(var2 A, var2 B, var2 S) = all1 p: p in S <=> p in A & p in B;
pred Or(var2 A, var2 B, var2 S) = all1 p: p in S <=> p in A | p in B;
pred Xor(var2 A, var2 B, var2 S) = all1 p: p in S <=> ~(p in A <=> p in B);
)";

// One relation, through sets that hold what lies between.
class SetArithmetic {
 public:
  explicit SetArithmetic(Digits digits) : digits_(digits) {}

  Piece relation(Kind kind, const Number& difference) && {
    Number above = std::max<std::int64_t>(difference.constant, 0);
    for (const auto& part : difference.parts) {
      if (part.second > 0) above.parts.push_back(part);
    }
    const std::string a = natural(above);
    const std::string b = natural(above - difference);
    if (kind == Kind::is_zero) pieces_.push_back({fmt::format("({} = {})", a, b), {a, b}});
    if (kind != Kind::is_zero) relate("AtMost", {a, b});
    return projected(pieces_, between_);
  }

  Piece bits(std::string_view operation, const Number& left, const Number& right, Ref atom) && {
    const std::string a = natural(left);
    relate(operation, {a, natural(right), set_name(atom)});
    return projected(pieces_, between_);
  }

  // number == divisor * quotient + remainder. The atom is one of the two, and Q the other.
  Piece division(Ref atom) && {
    const bool is_remainder = atom->kind == Kind::remainder;
    const std::string quotient = is_remainder ? "Q" : set_name(atom);
    const std::string remainder = is_remainder ? set_name(atom) : "Q";
    if (digits_ == Digits::high_first) relate("Whole", {quotient});
    const std::string number = natural(atom->numbers[0]);
    const bool is_between = std::erase(between_, number) > 0;
    const std::string multiple = times(quotient, atom->value);
    relate("AtMost", {remainder, constant(atom->value - 1)});
    relate("Sum", {multiple, remainder, number});
    between_.emplace_back("Q");
    if (is_between) between_.push_back(number);
    return projected(pieces_, between_);
  }

 private:
  std::string fresh() { return between_.emplace_back(fmt::format("T{}", made_++)); }

  void relate(std::string_view predicate, const std::vector<std::string>& sets) {
    pieces_.push_back(
        {fmt::format("{}({})", predicate, fmt::join(sets, ", ")), {sets.begin(), sets.end()}});
  }

  std::string result_of(std::string_view predicate, std::vector<std::string> sets) {
    sets.push_back(fresh());
    relate(predicate, sets);
    return sets.back();
  }

  std::string times(const std::string& set, std::int64_t factor) {
    if (factor == 1) return set;
    const std::string doubled = result_of("Twice", {times(set, factor / 2)});
    return factor % 2 == 0 ? doubled : result_of("Sum", {doubled, set});
  }

  std::string constant(std::int64_t natural) {
    if (natural == 0) return "empty";
    if (digits_ == Digits::high_first) return times("{last}", natural);
    std::vector<int> places;
    for (int place = 0; natural >> place != 0; ++place) {
      if ((natural >> place & 1) != 0) places.push_back(place);
    }
    return fmt::format("{{{}}}", fmt::join(places, ","));
  }

  // Of a number that is never negative.
  std::string natural(const Number& number) {
    Number taken = std::max<std::int64_t>(-number.constant, 0);
    std::string sum = number.constant > 0 ? constant(number.constant) : "";
    for (const auto& [atom, factor] : number.parts) {
      if (factor < 0) taken.parts.emplace_back(atom, -factor);
      if (factor < 0) continue;
      const std::string term = times(set_name(atom), factor);
      sum = sum.empty() ? term : result_of("Sum", {sum, term});
    }
    if (sum.empty()) sum = constant(0);
    if (taken == 0) return sum;
    const std::string subtrahend = natural(taken);
    relate("Sum", {fresh(), subtrahend, sum});
    return between_.back();
  }

  Digits digits_;
  std::vector<Piece> pieces_;
  std::vector<std::string> between_;
  int made_ = 0;
};

}  // namespace

std::string set_prelude(Digits digits) {
  return fmt::format("ws1s;\n{}{}",
                     digits == Digits::low_first ? low_first_prelude : high_first_prelude,
                     bits_prelude);
}

Piece joined(const std::vector<Piece>& pieces, std::string_view connective) {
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

std::string set_name(Ref atom) {
  return atom->kind == Kind::variable ? atom->name : fmt::format("A{}", atom->age);
}

Piece set_relation(Digits digits, Kind kind, const Number& left, const Number& right) {
  return SetArithmetic(digits).relation(kind, left - right);
}

Piece set_operation(Digits digits, Ref atom) {
  const std::vector<Number>& operands = atom->numbers;
  if (atom->kind == Kind::remainder &&
      std::has_single_bit(static_cast<std::uint64_t>(atom->value))) {
    return SetArithmetic(digits).bits("And", operands[0], atom->value - 1, atom);
  }
  if (operands.size() == 1) return SetArithmetic(digits).division(atom);
  const char* name = atom->kind == Kind::bit_and  ? "And"
                     : atom->kind == Kind::bit_or ? "Or"
                                                  : "Xor";
  return SetArithmetic(digits).bits(name, operands[0], operands[1], atom);
}

}  // namespace cairn::logic
