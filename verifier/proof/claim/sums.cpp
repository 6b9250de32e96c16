#include "verifier/proof/claim/sums.hpp"

namespace cairn {
namespace {

class SumForms {
 public:
  explicit SumForms(const Expression& expression) : expression_(expression) {}

  bool is_number(int at, std::int64_t value) const {
    return expression_.terms[at] == Term{.value = value};
  }

  // Its value at a position is the xor of its values at the piles.
  bool is_xor(int at) const {
    const Term& term = expression_.terms[at];
    if (term.operation == Operation::bit_xor) return is_xor(term.first) && is_xor(term.second);
    if (term.operation == Operation::bit_and)
      return is_number(term.second, 1) && is_sum(term.first);
    return gathers(term, Aggregate::Kind::bit_xor);
  }

  // The same but for the sign, which is that of the sum.
  bool is_parity(int at) const {
    const Term& term = expression_.terms[at];
    return term.operation == Operation::remainder && is_number(term.second, 2) &&
           is_sum(term.first);
  }

 private:
  bool gathers(const Term& term, Aggregate::Kind kind) const {
    if (term.operation != Operation::aggregate) return false;
    const Aggregate& aggregate = expression_.aggregates[term.value];
    return aggregate.kind == kind && !expression_.reads(aggregate.body, [](const Term& read) {
      return read.operation == Operation::aggregate || read.operation == Operation::pile ||
             (read.operation == Operation::variable && read.value != Claim::size);
    });
  }

  // Its value at a position is the sum of its values at the piles.
  bool is_sum(int at) const {
    const Term& term = expression_.terms[at];
    const auto is_constant = [&](int operand) {
      return expression_.terms[operand].operation == Operation::number;
    };
    if (term.operation == Operation::add || term.operation == Operation::subtract) {
      return is_sum(term.first) && is_sum(term.second);
    }
    if (term.operation == Operation::multiply) {
      return is_constant(term.first) ? is_sum(term.second)
                                     : is_constant(term.second) && is_sum(term.first);
    }
    return term.is_variable(Claim::pile_count) || gathers(term, Aggregate::Kind::sum) ||
           gathers(term, Aggregate::Kind::count);
  }

  const Expression& expression_;
};

}  // namespace

std::optional<Conjecture> about_one_pile(const Conjecture& conjecture) {
  const Game& game = conjecture.game;
  if (!game.is_sum_of_piles()) return {};
  Claim value = conjecture.claim;
  const SumForms forms(conjecture.claim.expression);
  const auto add = [&](Term term) {
    value.expression.terms.push_back(term);
    return static_cast<int>(value.expression.terms.size()) - 1;
  };
  const auto is_value = [&](int at) { return forms.is_xor(at) || forms.is_parity(at); };

  const Term root = value.expression.terms[value.root];
  if (conjecture.measure == Measure::grundy) {
    if (!is_value(value.root)) return {};
    // A sum of naturals has the parity of an xor. Any other pile gets a value that cannot be right.
    if (forms.is_parity(value.root)) {
      const int is_natural = add({Operation::at_least, root.first, add({})});
      value.root = add({Operation::choose, is_natural, value.root, add({.value = -1})});
    }
  } else {
    const bool compares = root.operation == Operation::equal &&
                          (forms.is_number(root.first, 0) || forms.is_number(root.second, 0));
    if (!compares && root.operation != Operation::logical_not) return {};
    value.root = compares && forms.is_number(root.first, 0) ? root.second : root.first;
    if (!is_value(value.root)) return {};
    if (forms.is_parity(value.root)) value.root = add({Operation::absolute, value.root});
  }
  return Conjecture{game, std::move(value), std::nullopt, Measure::grundy, 1};
}

}  // namespace cairn
