// For tests: the plain meaning of a formula, with quantifiers tried up to a limit.
#pragma once

#include <algorithm>
#include <map>

#include "verifier/proof/deciders/formula.hpp"

namespace cairn::logic {

class Meaning {
 public:
  explicit Meaning(std::int64_t limit) : limit_(limit) {}

  void set(Ref variable, std::int64_t value) {
    std::erase_if(values_, [&](const auto& known) {
      return std::ranges::contains(known.first->free, variable);
    });
    values_.insert_or_assign(variable, value);
  }

  bool of(Truth truth) { return of(truth.node) != 0; }

  std::int64_t of(const Number& number) {
    std::int64_t sum = number.constant;
    for (const auto& [atom, factor] : number.parts) sum += of(atom) * factor;
    return sum;
  }

  // Whether every atom so far had a value within its span.
  bool spans_held = true;

 private:
  std::int64_t of(Ref node) {
    if (const auto known = values_.find(node); known != values_.end()) return known->second;
    const std::int64_t value = compute(node);
    if (node->is_atom()) {
      spans_held =
          spans_held && *node->span.least <= value && value <= node->span.most.value_or(value);
    }
    return values_[node] = value;
  }

  std::int64_t compute(Ref node) {
    const auto number = [&](int index) { return of(node->numbers.at(index)); };
    const auto holds = [&](Ref part) { return of(part) != 0; };
    switch (node->kind) {
      case Kind::choice:
        return std::max<std::int64_t>(0, number(holds(node->nodes[0]) ? 0 : 1));
      case Kind::quotient:
        return number(0) / node->value;
      case Kind::remainder:
        return number(0) % node->value;
      case Kind::bit_and:
        return number(0) & number(1);
      case Kind::bit_or:
        return number(0) | number(1);
      case Kind::bit_xor:
        return number(0) ^ number(1);
      case Kind::constant:
        return node->value;
      case Kind::is_zero:
        return number(0) == 0;
      case Kind::at_most_zero:
        return number(0) <= 0;
      case Kind::negation:
        return !holds(node->nodes[0]);
      case Kind::conjunction:
        return std::ranges::all_of(node->nodes, holds);
      case Kind::branch:
        return of(node->nodes[holds(node->nodes[0]) ? 1 : 2]);
      case Kind::exists:
        return has_witness(node, 1);
      default:
        return values_.at(node);
    }
  }

  // Gives up on the variables so far as soon as they fail a part that reads no later one.
  bool has_witness(Ref quantifier, std::size_t next) {
    const Ref body = quantifier->nodes[0];
    if (next == quantifier->nodes.size()) return of(body) != 0;
    const Ref variable = quantifier->nodes[next];
    for (const Ref& part : body->kind == Kind::conjunction ? body->nodes : std::vector{body}) {
      if ((part->free.empty() || part->free.back() < variable) && of(part) == 0) return false;
    }
    const auto [least, most] = variable->span;
    for (std::int64_t value = std::max(*least, variable->floor ? of(*variable->floor) : 0);
         value <= most.value_or(limit_); ++value) {
      set(variable, value);
      if (has_witness(quantifier, next + 1)) return true;
    }
    return false;
  }

  std::int64_t limit_;
  std::map<Ref, std::int64_t> values_;
};

}  // namespace cairn::logic
