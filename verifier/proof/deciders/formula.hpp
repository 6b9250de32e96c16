// Formulas about unbounded integers, with quantifiers: what a user's claim is translated into.
//
// A Number is a constant plus multiples of atoms, and every atom is a natural number. So a decider
// that knows only naturals needs no signs: `x - y <= 3` is `x <= y + 3`. A variable carries its own
// bounds, which whatever binds it must impose, and which every simplification may rely on.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/budget/budget.hpp"

namespace cairn::logic {

struct Node;
class Store;

// Nothing stands for no bound.
struct Span {
  std::optional<std::int64_t> least = {};
  std::optional<std::int64_t> most = {};

  bool is_at_least(std::int64_t bound) const { return least && *least >= bound; }
  bool is_at_most(std::int64_t bound) const { return most && *most <= bound; }
  bool is_within(std::int64_t width) const {
    return least && most && __int128_t{*most} - *least <= width;
  }
};

// Equal nodes are one node. They are ordered by age, so each comes after all that it reads.
class Ref {
 public:
  Ref(const Node* node) : node_(node) {}
  const Node* operator->() const { return node_; }
  const Node& operator*() const { return *node_; }
  bool operator==(const Ref&) const = default;
  std::strong_ordering operator<=>(const Ref& other) const;

 private:
  const Node* node_;
};

struct Number {
  Number(std::int64_t value = 0) : constant(value) {}
  explicit Number(Ref atom) : parts{{atom, 1}} {}

  auto operator<=>(const Number&) const = default;
  bool is_constant() const { return parts.empty(); }
  Span span() const;

  std::int64_t constant = 0;
  std::vector<std::pair<Ref, std::int64_t>> parts;  // atoms in order, with factors other than 0
};

struct Truth {
  Truth(bool value);
  explicit Truth(Ref formula) : node(formula) {}

  bool operator==(const Truth&) const = default;

  Ref node;
};

enum class Kind {
  // Atoms.
  variable,
  choice,     // nodes[0] ? numbers[0] : numbers[1], or 0 if that is negative
  quotient,   // of a natural by `value`
  remainder,  // the same
  bit_and,    // of two naturals
  bit_or,
  bit_xor,
  // Truths.
  constant,  // `value`
  is_zero,
  at_most_zero,
  negation,
  conjunction,
  branch,  // nodes[0] ? nodes[1] : nodes[2]
  exists,  // nodes[0] holds for some values of the variables nodes[1], nodes[2], ...
};

struct Shape {
  Kind kind;
  std::vector<Number> numbers = {};
  std::vector<Ref> nodes = {};
  std::int64_t value = 0;

  auto operator<=>(const Shape&) const = default;
};

struct Node : Shape {
  std::size_t age = 0;
  Store* store = nullptr;
  std::vector<Ref> free = {};  // the variables that it reads, in order
  Span span = {};              // of an atom
  bool is_table = false;       // a choice whose every branch ends in a constant
  // Of a variable.
  std::string name = {};
  std::optional<Ref> floor = {};  // a variable that it is no less than

  bool is_atom() const { return kind < Kind::constant; }

  template <class Visit>
  void for_each_operand(Visit visit) const {
    for (const Ref& node : nodes) visit(node);
    for (const Number& number : numbers) {
      for (const auto& part : number.parts) visit(part.first);
    }
  }
};

inline std::strong_ordering Ref::operator<=>(const Ref& other) const {
  return node_->age <=> other->age;
}

// Owns the nodes of one question. Throws Inconclusive when they outgrow the budget.
class Store {
 public:
  explicit Store(const Budget& budget) : budget_(budget) {}
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  // A natural within `span`, whose name must be new. `floor` is a variable plus a constant.
  Number variable(std::string name, Span span, const std::optional<Number>& floor = {});
  std::string fresh_name(std::string_view stem) const {
    return std::string(stem) + std::to_string(age_);
  }

  Ref node(Shape shape, Span span = {});

  // What a test or a remainder of tables came to, case by case.
  std::map<Shape, Ref> tests;
  std::map<Shape, Number> remainders;

 private:
  const Budget& budget_;
  std::map<Shape, std::unique_ptr<Node>> nodes_;
  std::size_t age_ = 2;  // false and true are older
};

// Can the formula hold, for some values of these variables? It reads no others.
struct Query {
  std::vector<Ref> variables;
  Truth formula;
};
using Example = std::map<std::string, std::int64_t>;

// All of these throw BadInput if a constant or a factor passes 64 bits.
Number operator+(const Number& left, const Number& right);
Number operator*(const Number& number, std::int64_t factor);
inline Number operator-(const Number& number) { return number * -1; }
inline Number operator-(const Number& left, const Number& right) { return left + -right; }

// Rounded down, so the remainder is never negative. The divisor is positive.
Number floor_quotient(const Number& number, std::int64_t divisor);
Number floor_remainder(const Number& number, std::int64_t divisor);

// In two's complement of endless width.
Number bitwise(Kind kind, const Number& left, const Number& right);

Number choose(Truth condition, const Number& yes, const Number& no);
inline Number indicator(Truth truth) { return choose(truth, 1, 0); }
Number magnitude(const Number& number);
Number smaller(const Number& left, const Number& right);
Number larger(const Number& left, const Number& right);

Truth equal(const Number& left, const Number& right);
Truth at_most(const Number& left, const Number& right);
inline Truth below(const Number& left, const Number& right) { return at_most(left + 1, right); }

Truth operator!(Truth truth);
Truth all_of(const std::vector<Truth>& truths);
Truth any_of(std::vector<Truth> truths);
inline Truth operator&&(Truth left, Truth right) { return all_of({left, right}); }
inline Truth operator||(Truth left, Truth right) { return any_of({left, right}); }
Truth branch(Truth condition, Truth yes, Truth no);

// No variable may be bound twice, and the body may hold no other quantifier.
Truth exists(const std::vector<Ref>& variables, Truth body);

// The nodes that `roots` reach without passing through one that `is_closed`, oldest first.
std::vector<Ref> nodes_below(const std::vector<Ref>& roots,
                             const std::function<bool(Ref)>& is_closed);

}  // namespace cairn::logic
