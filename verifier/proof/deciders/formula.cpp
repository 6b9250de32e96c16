#include "verifier/proof/deciders/formula.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <numeric>
#include <set>

#include "solver/budget/errors.hpp"

namespace cairn::logic {
namespace {

constexpr std::size_t most_nodes = 1'000'000;
constexpr std::int64_t widest_table = 1024;

std::optional<std::int64_t> if_narrow(__int128_t number) {
  const auto narrow = static_cast<std::int64_t>(number);
  return narrow == number && narrow != INT64_MIN ? std::optional(narrow) : std::nullopt;
}

std::int64_t narrowed(__int128_t number) {
  if (const auto narrow = if_narrow(number)) return *narrow;
  throw BadInput("a constant of the proof would pass 64 bits");
}

Store& store_of(const Number& number) { return *number.parts.front().first->store; }

bool rests_on(Ref high, Ref low) {
  while (high > low && high->floor) high = *high->floor;
  return high == low;
}

// The two atoms of `low - high + c`, if the first is known to be no larger.
std::optional<std::pair<Ref, Ref>> as_ordered_pair(const Number& number) {
  if (number.parts.size() != 2) return std::nullopt;
  const auto& [low, factor] = number.parts[0];
  const auto& [high, other] = number.parts[1];
  if (factor != -other || !rests_on(high, low)) return std::nullopt;
  return std::pair(low, high);
}

bool is_made_of_tables(const Number& number) {
  return std::ranges::all_of(number.parts, [](const auto& part) { return part.first->is_table; });
}

// A count such as [a] + [b] + [c] is tested by cases of a, b and c. Equal cases merge, so parity
// takes two nodes for each term, and no decider has to reason about it as a sum.
struct Cases {
  explicit Cases(const Number& number) : yes(number), no(number) {
    const auto& [atom, factor] = number.parts.back();
    condition = Truth(atom->nodes[0]);
    yes.parts.pop_back();
    no = yes + atom->numbers[1] * factor;
    yes = yes + atom->numbers[0] * factor;
  }
  static bool suit(const Number& number) {
    return is_made_of_tables(number) && number.span().is_within(widest_table);
  }

  Truth condition = false;
  Number yes;
  Number no;
};

Truth compare_with_zero(Kind kind, Number number) {
  const Span span = number.span();
  if (span.is_at_least(1) || (kind == Kind::is_zero && span.is_at_most(-1))) return false;
  if (span.is_at_most(0) && (kind == Kind::at_most_zero || span.is_at_least(0))) return true;
  std::int64_t common = 0;
  for (const auto& part : number.parts) common = std::gcd(common, part.second);
  if (common == 0) return number.constant == 0 || (kind != Kind::is_zero && number.constant < 0);
  const std::int64_t excess = number.constant % common;
  if (kind == Kind::is_zero && excess != 0) return false;
  if (kind == Kind::is_zero && number.parts[0].second < 0) common = -common;
  for (auto& part : number.parts) part.second /= common;
  number.constant = number.constant / common + (excess > 0 ? 1 : 0);

  Store& store = store_of(number);
  // Ascending piles are equal when all between them are.
  if (const auto pair = as_ordered_pair(number);
      pair && kind == Kind::is_zero && number.constant == 0 && pair->second->floor != pair->first) {
    const Number between(*pair->second->floor);
    return equal(Number(pair->first), between) && equal(between, Number(pair->second));
  }
  Shape shape{kind, {number}};
  if (!Cases::suit(number)) return Truth(store.node(std::move(shape)));
  if (const auto known = store.tests.find(shape); known != store.tests.end()) {
    return Truth(known->second);
  }
  const Cases cases(number);
  const Truth yes = compare_with_zero(kind, cases.yes);
  const Truth result = branch(cases.condition, yes, compare_with_zero(kind, cases.no));
  store.tests.emplace(std::move(shape), result.node);
  return result;
}

Span hull_of(const Span& a, const Span& b) {
  return {a.least && b.least ? std::min(a.least, b.least) : std::nullopt,
          a.most && b.most ? std::max(a.most, b.most) : std::nullopt};
}

// `span` must hold the chosen branch, wherever that is natural.
Number natural_choice(Truth condition, const Number& yes, const Number& no, Span span) {
  if (span.is_at_most(0)) return 0;
  span.least = std::max<std::int64_t>(span.least.value_or(0), 0);
  return Number(condition.node->store->node({Kind::choice, {yes, no}, {condition.node}}, span));
}

Number choose_within(Truth condition, const Number& yes, const Number& no, Span span) {
  if (condition == true || yes == no) return yes;
  if (condition == false) return no;
  if (span.is_at_least(0)) return natural_choice(condition, yes, no, span);
  const auto shifted = [](std::optional<std::int64_t> end, std::int64_t sign, std::int64_t by) {
    return end ? if_narrow(__int128_t{*end} * sign - by) : std::nullopt;
  };
  if (const auto least = span.least) {
    return natural_choice(condition, yes - *least, no - *least,
                          {0, shifted(span.most, 1, *least)}) +
           *least;
  }
  const Number above = natural_choice(condition, yes, no, {0, span.most});
  return above - natural_choice(condition, -yes, -no, {});
}

// The number itself if it is natural, and `if_negative`, which then is, if not.
Number made_natural(const Number& number, const Number& if_negative) {
  const Truth is_natural = at_most(0, number);
  const Span span = hull_of(number.span(), if_negative.span());
  if (is_natural == true && number.span().is_at_least(0)) return number;
  if (is_natural == false && if_negative.span().is_at_least(0)) return if_negative;
  return Number(store_of(number).node({Kind::choice, {number, if_negative}, {is_natural.node}},
                                      {0, span.most}));
}

Number natural_bitwise(Kind kind, Number left, Number right) {
  if (left > right) std::swap(left, right);
  if (left.is_constant() && right.is_constant()) {
    const auto [a, b] = std::pair(left.constant, right.constant);
    return kind == Kind::bit_and ? a & b : kind == Kind::bit_or ? a | b : a ^ b;
  }
  if (left == right) return kind == Kind::bit_xor ? 0 : left;
  if (!left.is_constant() && right.is_constant()) std::swap(left, right);
  if (left == 0) return kind == Kind::bit_and ? 0 : right;
  const auto is_mask = [](std::int64_t bits) {
    return bits < INT64_MAX && (bits & (bits + 1)) == 0;
  };
  if (kind == Kind::bit_and && left.is_constant() && is_mask(left.constant)) {
    return floor_remainder(right, left.constant + 1);
  }
  const auto [a, b] = std::pair(left.span().most, right.span().most);
  Span span{0};
  if (kind == Kind::bit_and) span.most = a && b ? std::min(a, b) : a ? a : b;
  if (kind != Kind::bit_and && a && b) {
    span.most = 0;
    while (*span.most < std::max(*a, *b)) span.most = *span.most * 2 + 1;
  }
  return Number(store_of(right).node({kind, {left, right}}, span));
}

}  // namespace

Span Number::span() const {
  Span sum{constant, constant};
  const auto add = [](std::optional<std::int64_t>& end, std::optional<std::int64_t> amount,
                      std::int64_t factor) {
    end = end && amount ? if_narrow(*end + __int128_t{*amount} * factor) : std::nullopt;
  };
  for (const auto& [atom, factor] : parts) {
    add(sum.least, factor > 0 ? atom->span.least : atom->span.most, factor);
    add(sum.most, factor > 0 ? atom->span.most : atom->span.least, factor);
  }
  if (as_ordered_pair(*this)) (parts[0].second > 0 ? sum.most : sum.least) = constant;
  return sum;
}

Truth::Truth(bool value) : node(nullptr) {
  static const std::array<Node, 2> constants = {Node{{Kind::constant}, 0},
                                                Node{{Kind::constant, {}, {}, 1}, 1}};
  node = &constants[value ? 1 : 0];
}

Number Store::variable(std::string name, Span span, const std::optional<Number>& floor) {
  const Shape shape{.kind = Kind::variable, .value = static_cast<std::int64_t>(age_)};
  const Ref variable = node(shape, span);
  Node& made = *nodes_.at(shape);
  made.name = std::move(name);
  made.free = {variable};
  if (floor) made.floor = floor->parts.at(0).first;
  return Number(variable);
}

Ref Store::node(Shape shape, Span span) {
  budget_.check();
  std::unique_ptr<Node>& known = nodes_[shape];
  if (known) return known.get();
  if (age_ > most_nodes) {
    throw Inconclusive(fmt::format("an obligation has over {} parts", most_nodes));
  }
  Node made{std::move(shape), age_++, this};
  made.span = span;
  made.for_each_operand([&](Ref operand) {
    made.free.insert(made.free.end(), operand->free.begin(), operand->free.end());
  });
  std::sort(made.free.begin(), made.free.end());
  made.free.erase(std::unique(made.free.begin(), made.free.end()), made.free.end());
  if (made.kind == Kind::exists) {
    for (const Ref& bound : made.nodes) std::erase(made.free, bound);
  }
  made.is_table =
      made.kind == Kind::choice && std::ranges::all_of(made.numbers, [](const Number& branch) {
        return is_made_of_tables(branch) && branch.span().is_at_least(0);
      });
  known = std::make_unique<Node>(std::move(made));
  return known.get();
}

Number operator+(const Number& left, const Number& right) {
  Number sum = narrowed(__int128_t{left.constant} + right.constant);
  std::merge(left.parts.begin(), left.parts.end(), right.parts.begin(), right.parts.end(),
             std::back_inserter(sum.parts));
  for (std::size_t at = 1; at < sum.parts.size(); ++at) {
    auto& [atom, factor] = sum.parts[at - 1];
    if (atom != sum.parts[at].first) continue;
    sum.parts[at].second = narrowed(__int128_t{sum.parts[at].second} + factor);
    factor = 0;
  }
  std::erase_if(sum.parts, [](const auto& part) { return part.second == 0; });
  return sum;
}

Number operator*(const Number& number, std::int64_t factor) {
  if (factor == 0) return 0;
  Number product = number;
  product.constant = narrowed(__int128_t{number.constant} * factor);
  for (auto& part : product.parts) part.second = narrowed(__int128_t{part.second} * factor);
  return product;
}

Number floor_quotient(const Number& number, std::int64_t divisor) {
  if (divisor == 1) return number;
  if (number.is_constant()) {
    return number.constant / divisor - (number.constant % divisor < 0 ? 1 : 0);
  }
  // A negative n is ~m for a natural m, and n / d is ~(m / d).
  const Number natural = made_natural(number, -number - 1);
  const Span span = natural.span();
  const Number quotient =
      span.is_at_most(divisor - 1)
          ? Number(0)
          : Number(store_of(number).node(
                {Kind::quotient, {natural}, {}, divisor},
                {*span.least / divisor,
                 span.most ? std::optional(*span.most / divisor) : std::nullopt}));
  return choose(at_most(0, number), quotient, -quotient - 1);
}

Number floor_remainder(const Number& number, std::int64_t divisor) {
  if (number.span().is_at_least(0) && number.span().is_at_most(divisor - 1)) return number;
  const auto reduce = [divisor](std::int64_t& value) {
    value %= divisor;
    value += value < 0 ? divisor : 0;
  };
  Number natural = number;
  reduce(natural.constant);
  for (auto& part : natural.parts) reduce(part.second);
  std::erase_if(natural.parts, [](const auto& part) { return part.second == 0; });
  if (natural.span().is_at_most(divisor - 1)) return natural;

  Store& store = store_of(natural);
  Shape shape{Kind::remainder, {natural}, {}, divisor};
  if (!Cases::suit(natural)) return Number(store.node(std::move(shape), {0, divisor - 1}));
  if (const auto known = store.remainders.find(shape); known != store.remainders.end()) {
    return known->second;
  }
  const Cases cases(natural);
  const Number yes = floor_remainder(cases.yes, divisor);
  return store.remainders[shape] = choose(cases.condition, yes, floor_remainder(cases.no, divisor));
}

// A negative number is ~m for a natural m, and De Morgan's laws do the rest.
Number bitwise(Kind kind, const Number& left, const Number& right) {
  const auto flipped = [](const Number& number) { return -number - 1; };
  const Number a = made_natural(left, flipped(left));
  const Number b = made_natural(right, flipped(right));
  const auto with_signs = [&](bool a_flips, bool b_flips) {
    if (kind == Kind::bit_xor) {
      const Number bits = natural_bitwise(kind, a, b);
      return a_flips == b_flips ? bits : flipped(bits);
    }
    if (!a_flips && !b_flips) return natural_bitwise(kind, a, b);
    if (a_flips && b_flips) {
      return flipped(natural_bitwise(kind == Kind::bit_and ? Kind::bit_or : Kind::bit_and, a, b));
    }
    const Number& kept = a_flips == (kind == Kind::bit_and) ? b : a;
    const Number bits = natural_bitwise(Kind::bit_xor, kept, natural_bitwise(Kind::bit_and, a, b));
    return kind == Kind::bit_and ? bits : flipped(bits);
  };
  const auto by_sign = [](const Number& number, const auto& then) {
    const Truth is_negative = below(number, 0);
    if (is_negative == true || is_negative == false) return then(is_negative == true);
    const Number yes = then(true);
    return choose(is_negative, yes, then(false));
  };
  return by_sign(left, [&](bool a_flips) {
    return by_sign(right, [&](bool b_flips) { return with_signs(a_flips, b_flips); });
  });
}

Number choose(Truth condition, const Number& yes, const Number& no) {
  Span span = hull_of(yes.span(), no.span());
  // As in `x >= 1 ? x - 1 : 0`.
  if (!span.is_at_least(0) && no.span().is_at_least(0) && condition == at_most(0, yes))
    span.least = 0;
  return choose_within(condition, yes, no, span);
}

Number magnitude(const Number& number) { return made_natural(number, -number); }

Number smaller(const Number& left, const Number& right) {
  const auto [a, b] = std::pair(left.span(), right.span());
  Span span = hull_of(a, b);
  span.most = a.most && b.most ? std::min(a.most, b.most) : std::max(a.most, b.most);
  if (at_most(right, left) == true) return right;
  return choose_within(at_most(left, right), left, right, span);
}

Number larger(const Number& left, const Number& right) {
  const auto [a, b] = std::pair(left.span(), right.span());
  if (at_most(right, left) == true) return left;
  return choose_within(at_most(left, right), right, left,
                       {std::max(a.least, b.least), hull_of(a, b).most});
}

Truth equal(const Number& left, const Number& right) {
  return compare_with_zero(Kind::is_zero, left - right);
}

Truth at_most(const Number& left, const Number& right) {
  return compare_with_zero(Kind::at_most_zero, left - right);
}

Truth operator!(Truth truth) {
  if (truth.node->kind == Kind::constant) return truth == false;
  if (truth.node->kind == Kind::negation) return Truth(truth.node->nodes[0]);
  return Truth(truth.node->store->node({Kind::negation, {}, {truth.node}}));
}

Truth all_of(const std::vector<Truth>& truths) {
  std::vector<Ref> parts;
  std::set<Ref> seen;
  for (const Truth& truth : truths) {
    if (truth == false) return false;
    if (truth == true) continue;
    const bool is_nested = truth.node->kind == Kind::conjunction;
    for (const Ref& part : is_nested ? truth.node->nodes : std::vector{truth.node}) {
      if (seen.insert(part).second) parts.push_back(part);
    }
  }
  if (parts.size() < 2) return parts.empty() ? Truth(true) : Truth(parts[0]);
  return Truth(parts[0]->store->node({Kind::conjunction, {}, parts}));
}

Truth any_of(std::vector<Truth> truths) {
  for (Truth& truth : truths) truth = !truth;
  return !all_of(truths);
}

Truth branch(Truth condition, Truth yes, Truth no) {
  if (condition == true || yes == no) return yes;
  if (condition == false) return no;
  if (no.node->kind == Kind::constant) return no == true ? !condition || yes : condition && yes;
  if (yes.node->kind == Kind::constant) return branch(!condition, no, yes);
  return Truth(
      condition.node->store->node({Kind::branch, {}, {condition.node, yes.node, no.node}}));
}

Truth exists(const std::vector<Ref>& variables, Truth body) {
  if (variables.empty() || body.node->kind == Kind::constant) return body;
  Shape shape{Kind::exists, {}, {body.node}};
  shape.nodes.insert(shape.nodes.end(), variables.begin(), variables.end());
  return Truth(body.node->store->node(std::move(shape)));
}

std::vector<Ref> nodes_below(const std::vector<Ref>& roots,
                             const std::function<bool(Ref)>& is_closed) {
  std::set<Ref> seen;
  for (std::vector<Ref> open = roots; !open.empty();) {
    const Ref node = open.back();
    open.pop_back();
    if (!seen.insert(node).second || is_closed(node)) continue;
    node->for_each_operand([&](Ref operand) { open.push_back(operand); });
  }
  return {seen.begin(), seen.end()};
}

}  // namespace cairn::logic
