#include "verifier/proof/deciders/term.hpp"

#include <array>
#include <unordered_map>

#include "solver/budget/errors.hpp"

namespace cairn::proof {
namespace {

Term compound(Operation operation, std::vector<Term> operands) {
  return Term(Term::Node{operation, std::move(operands)});
}

class Evaluation {
 public:
  explicit Evaluation(const Model& model) : model_(model) {}

  std::int64_t value_of(const Term::Node& node) {
    if (const auto known = values_.find(&node); known != values_.end()) return known->second;
    Operands operands{};
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      operands.at(i) = value_of(node.operands[i].node());
    }
    return values_[&node] = compute(node, operands);
  }

 private:
  using Operands = std::array<std::int64_t, 3>;

  std::int64_t compute(const Term::Node& node, const Operands& operands) const {
    const auto [first, second, third] = operands;
    std::int64_t result = 0;
    switch (node.operation) {
      case Operation::number:
      case Operation::truth:
        return node.value;
      case Operation::variable:
        if (model_.contains(node.name)) return model_.at(node.name);
        throw Inconclusive("the solver's example gives no value to " + node.name);
      case Operation::plus:
        if (!__builtin_add_overflow(first, second, &result)) return result;
        break;
      case Operation::minus:
        if (!__builtin_sub_overflow(first, second, &result)) return result;
        break;
      case Operation::less:
        return first < second;
      case Operation::at_most:
        return first <= second;
      case Operation::equal:
        return first == second;
      case Operation::both:
        return first & second;
      case Operation::either:
        return first | second;
      case Operation::differ:
        return first ^ second;
      case Operation::negation:
        return first == 0;
      case Operation::choice:
        return first != 0 ? second : third;
    }
    throw Inconclusive("the solver's example is too large to check");
  }

  const Model& model_;
  std::unordered_map<const Term::Node*, std::int64_t> values_;
};

}  // namespace

Term variable(std::string name) {
  return Term(Term::Node{.operation = Operation::variable, .name = std::move(name)});
}

Term operator+(const Term& left, const Term& right) {
  return compound(Operation::plus, {left, right});
}

Term operator-(const Term& left, const Term& right) {
  return compound(Operation::minus, {left, right});
}

Term operator<(const Term& left, const Term& right) {
  return compound(Operation::less, {left, right});
}

Term operator<=(const Term& left, const Term& right) {
  return compound(Operation::at_most, {left, right});
}

Term operator==(const Term& left, const Term& right) {
  return compound(Operation::equal, {left, right});
}

Term operator&&(const Term& left, const Term& right) {
  return compound(Operation::both, {left, right});
}

Term operator||(const Term& left, const Term& right) {
  return compound(Operation::either, {left, right});
}

Term operator!(const Term& term) { return compound(Operation::negation, {term}); }

Term differ(const Term& left, const Term& right) {
  return compound(Operation::differ, {left, right});
}

Term choose(const Term& condition, const Term& yes, const Term& no) {
  return compound(Operation::choice, {condition, yes, no});
}

std::int64_t evaluate(const Term& term, const Model& model) {
  return Evaluation(model).value_of(term.node());
}

}  // namespace cairn::proof
