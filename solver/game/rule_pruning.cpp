// Shows by interval arithmetic that what is left of a choice leads to no move and to no fault.
#include <algorithm>

#include "solver/expression/gather.hpp"
#include "solver/game/bounds.hpp"
#include "solver/game/rule_moves.hpp"

namespace cairn {

bool RuleMoves::is_hopeless(Step step, Interval values) {
  open_step_ = step;
  open_values_ = values;
  ++look_;
  const auto others = static_cast<int>(others_.size());
  for (int choice = step.choice; choice < std::ssize(rule_.choices); ++choice) {
    for (int other = 0; other < (rule_.choices[choice].is_each ? others : 1); ++other) {
      if (!range_of_choice(choice, other)) return false;
    }
  }
  if (rule_.guard) {
    const Range holds = range_of(*rule_.guard, 0);
    if (!holds) return false;
    if (holds->is_one_value() && holds->most == 0) return true;
  }
  bool is_illegal = false;
  for (const Rule::Result& result : rule_.results) {
    const Range copies = result.copies ? range_of(*result.copies, 0) : Interval{1, 1};
    const Range size = range_of(result.size, 0);
    if (!copies || !size || copies->most > most_stones) return false;
    is_illegal = is_illegal || copies->most < 0 || (copies->least > 0 && size->most < 0);
  }
  for (int other = 0; rule_.rest && other < others; ++other) {
    const Range size = range_of(*rule_.rest, other);
    if (!size) return false;
    is_illegal = is_illegal || size->most < 0;
  }
  return is_illegal;
}

Range RuleMoves::range_of_choice(int choice, int other) {
  const auto& [is_each, set] = rule_.choices[choice];
  const std::pair step(choice, is_each ? other : 0);
  const std::pair open(open_step_.choice, open_step_.other);
  if (step == open) return open_values_;
  if (step < open) {
    const std::int64_t value =
        is_each ? for_each_[choice][other] : variables_[rule_.slot_of_choice(choice)];
    return Interval{value, value};
  }
  Interval all{INT64_MAX, INT64_MIN};
  for (const int term : set.terms) {
    const Range range = range_of(term, other);
    if (!range) return {};
    all = hull(all, *range);
  }
  return set.kind == Set::Kind::divisors ? hull(all, {1, 1}) : all;
}

Range RuleMoves::range_of(int term, int other) {
  const Expression& expression = rule_.expression;
  const Term& wanted = expression.terms[term];
  // An aggregate is the same from every pile.
  const int key = wanted.operation == Operation::aggregate ? 0 : other;
  if (known_[term].look == look_ && known_[term].other == key) return known_[term].range;

  Range range;
  if (wanted.operation == Operation::aggregate) {
    const Aggregate& aggregate = expression.aggregates[wanted.value];
    range = Interval{of_no_piles(aggregate), of_no_piles(aggregate)};
    for (int pile = 0; range && pile < std::ssize(others_); ++pile, pulse_.step()) {
      const Range body = range_of(aggregate.body, pile);
      range = body ? aggregate_range(aggregate, *range, *body, {1, 1}) : body;
    }
  } else if (wanted.operation != Operation::variable) {
    // Working out one operand may overwrite another with its range at a different pile.
    ByPile<std::pair<int, Range>> operands;
    expression.for_each_operand(
        term, [&](int operand) { operands.emplace_back(operand, range_of(operand, other)); });
    for (const auto& [operand, its_range] : operands) scratch_[operand] = its_range;
    range = operation_range(expression, wanted, scratch_);
  } else if (const auto slot = static_cast<int>(wanted.value); slot >= rule_.slot_of_choice(0)) {
    range = range_of_choice(slot - rule_.slot_of_choice(0), other);
  } else if (slot == Rule::copy) {
    range = Interval{0, most_stones};
  } else {
    const std::int64_t value = slot == Rule::other ? piles_[others_[other]] : variables_[slot];
    range = Interval{value, value};
  }
  known_[term] = {look_, key, range};
  return range;
}

}  // namespace cairn
