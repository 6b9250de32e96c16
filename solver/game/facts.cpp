// A term becomes a linear form. Each part that is not linear is an unknown, with the few
// inequalities that its operation guarantees.
#include "solver/game/facts.hpp"

#include <algorithm>

#include "solver/expression/gather.hpp"
#include "solver/expression/intervals.hpp"
#include "solver/game/bounds.hpp"
#include "solver/game/inequalities.hpp"

namespace cairn {
namespace {

// Past this, a rule is taken to have no facts, since deriving them would be slow.
constexpr std::size_t most_derived_operations = 200;

// What is known of a legal move of one rule.
class Knowledge {
 public:
  explicit Knowledge(const Rule& rule)
      : rule_(rule),
        terms_(rule.expression.terms),
        next_unknown_(rule.slot_count() + static_cast<int>(terms_.size())) {
    whole_.assume_order(1, slot(Rule::smallest));
    whole_.assume_order(slot(Rule::smallest), slot(Rule::largest));
    whole_.assume_order(slot(Rule::largest), slot(Rule::total));
    whole_.assume_order(1, slot(Rule::distinct));
    whole_.assume_order(slot(Rule::distinct), slot(Rule::pile_count));
    for (int pile = 0; pile < rule.picked; ++pile) assume_pile(picked(pile), whole_);
    for (; choices_made_ < std::ssize(rule.choices); ++choices_made_) {
      if (!rule.choices[choices_made_].is_each) assume_choice(choices_made_, whole_);
    }
    if (rule.guard) assume_true(*rule.guard);
    for (const Rule::Result& result : rule.results) {
      whole_.assume_order(0, linear(result.copies.value_or(result.size), whole_));
    }
  }

  Facts facts() {
    Facts facts;
    Linear gain;
    bool is_gain_known = true;
    for (int pile = 0; pile < rule_.picked; ++pile) gain = gain - picked(pile);
    for (const Rule::Result& result : rule_.results) {
      const std::optional<Linear> stones = stones_in(result);
      is_gain_known = is_gain_known && stones;
      gain = gain + stones.value_or(0);

      Inequalities known = whole_;
      known.assume_order(0, slot(Rule::copy));
      known.assume_order(slot(Rule::copy) + 1, result.copies ? linear(*result.copies, known) : 1);
      const Linear size = linear(result.size, known);
      facts.no_pile_grows = facts.no_pile_grows && known.shows_order(size, slot(Rule::largest));
      bool shrinks = false;
      for (int pile = 0; pile < rule_.picked; ++pile) {
        shrinks = shrinks || known.shows_order(size + 1, picked(pile));
      }
      facts.piles_shrink = facts.piles_shrink && shrinks;
    }
    if (rule_.rest) {
      Inequalities known = at_another_pile();
      const Linear size = linear(*rule_.rest, known);
      known.assume_order(0, size);
      facts.no_pile_grows = facts.no_pile_grows && known.shows_order(size, slot(Rule::largest));
      facts.piles_shrink = false;
      gain = gain + sum_of(size - slot(Rule::other), known, whole_);
    }
    facts.most_piles_added_to = most_piles;  // before the move, so far
    for (int piles = most_picked; piles >= 1 && whole_.shows_order(slot(Rule::pile_count), piles);
         --piles) {
      facts.most_piles_added_to = piles;
    }
    facts.total_falls = is_gain_known && whole_.shows_order(gain, -1);
    facts.total_never_rises = is_gain_known && whole_.shows_order(gain, 0);
    return facts;
  }

 private:
  static Linear slot(int variable) { return Linear::unknown(variable); }
  static Linear picked(int pile) { return slot(Rule::first_picked + pile); }

  static void assume_pile(const Linear& size, Inequalities& known) {
    known.assume_order(slot(Rule::smallest), size);
    known.assume_order(size, slot(Rule::largest));
  }

  // There may be no other pile, so what holds at one is kept apart from what holds of the whole.
  Inequalities at_another_pile() {
    Inequalities known = whole_;
    assume_pile(slot(Rule::other), known);
    // A set reads only the choices before it.
    const int made = choices_made_;
    for (choices_made_ = 0; choices_made_ < made; ++choices_made_) {
      if (rule_.choices[choices_made_].is_each) assume_choice(choices_made_, known);
    }
    return known;
  }

  void assume_choice(int choice, Inequalities& known) {
    const Linear chosen = slot(rule_.slot_of_choice(choice));
    const Set& set = rule_.choices[choice].set;
    if (set.kind != Set::Kind::list) {
      known.assume_order(set.kind == Set::Kind::range ? linear(set.terms[0], known) : 1, chosen);
      return known.assume_order(chosen, linear(set.terms.back(), known));
    }
    std::vector<Linear> members;
    for (const int term : set.terms) members.push_back(linear(term, known));
    bound_by_cases(chosen, members, known);
  }

  // `value` equals one of `cases`, so it lies above a case that lies below all, and the reverse.
  static void bound_by_cases(const Linear& value, std::vector<Linear> cases, Inequalities& known) {
    if (std::ranges::all_of(cases, &Linear::is_number)) {
      const auto [least, most] = std::ranges::minmax(cases, {}, &Linear::number);
      cases = {least, most};
    }
    for (const Linear& one : cases) {
      const auto is_above = [&](const Linear& other) { return known.shows_order(one, other); };
      const auto is_below = [&](const Linear& other) { return known.shows_order(other, one); };
      if (std::ranges::all_of(cases, is_above)) known.assume_order(one, value);
      if (std::ranges::all_of(cases, is_below)) known.assume_order(value, one);
    }
    for (const int least : {0, 1}) {
      const auto is_above = [&](const Linear& other) { return known.shows_order(least, other); };
      if (std::ranges::all_of(cases, is_above)) known.assume_order(least, value);
    }
  }

  void assume_true(int at) {
    const Term& term = terms_[at];
    if (term.operation == Operation::logical_and) {
      assume_true(term.first);
      return assume_true(term.second);
    }
    const auto operand = [&](int index) { return linear(index, whole_); };
    const auto assume_unequal = [&](const Linear& a, const Linear& b) {
      if (whole_.shows_order(a, b)) return whole_.assume_order(a + 1, b);
      if (whole_.shows_order(b, a)) whole_.assume_order(b + 1, a);
    };
    switch (term.operation) {
      case Operation::less:
        return whole_.assume_order(operand(term.first) + 1, operand(term.second));
      case Operation::greater:
        return whole_.assume_order(operand(term.second) + 1, operand(term.first));
      case Operation::equal:
        whole_.assume_order(operand(term.second), operand(term.first));
        [[fallthrough]];
      case Operation::at_most:
        return whole_.assume_order(operand(term.first), operand(term.second));
      case Operation::within:
        whole_.assume_order(operand(term.first), operand(term.third));
        [[fallthrough]];
      case Operation::at_least:
        return whole_.assume_order(operand(term.second), operand(term.first));
      case Operation::unequal:
        return assume_unequal(operand(term.first), operand(term.second));
      default:
        return assume_unequal(operand(at), 0);
    }
  }

  // At least as many stones as a result holds, if a form for that is known.
  std::optional<Linear> stones_in(const Rule::Result& result) {
    if (!result.copies) return linear(result.size, whole_);
    if (rule_.expression.reads_variable(result.size, Rule::copy)) return std::nullopt;
    const Term& copies = terms_[*result.copies];
    const Term& size = terms_[result.size];
    if (copies.operation == Operation::number && copies.value >= 1 && copies.value <= most_piles) {
      return linear(result.size, whole_) * copies.value;
    }
    // k copies of a / k, or a / k copies of k
    for (const auto& [quotient, divisor] :
         {std::pair(size, *result.copies), {copies, result.size}}) {
      if (quotient.operation != Operation::divide || quotient.second != divisor) continue;
      const Linear whole = linear(quotient.first, whole_);
      if (whole_.shows_order(0, whole)) return whole;
    }
    return std::nullopt;
  }

  // The sum of a form over the other piles, at each of which `at_pile` holds.
  Linear sum_of(const Linear& form, const Inequalities& at_pile, Inequalities& known) {
    if (form == 0) return 0;
    Linear sum;
    for (const auto& [earlier, its_sum] : sums_) {
      if (earlier == form) sum = its_sum;
      if (earlier == form * -1) sum = its_sum * -1;
    }
    if (sum == 0) sum = sums_.emplace_back(form, Linear::unknown(next_unknown_++)).second;
    for (const int sign : {1, -1}) {
      if (at_pile.shows_order(0, form * sign)) known.assume_order(0, sum * sign);
      // With nothing picked there is another pile, since the empty position has no move.
      if (rule_.picked == 0 && at_pile.shows_order(1, form * sign))
        known.assume_order(1, sum * sign);
    }
    return sum;
  }

  Linear aggregate(const Aggregate& wanted, const Linear& value, Inequalities& known) {
    using Kind = Aggregate::Kind;
    if (wanted.kind != Kind::sum && wanted.kind != Kind::bit_xor) known.assume_order(0, value);
    const bool is_counting = wanted.kind == Kind::count || wanted.kind == Kind::any;
    if ((wanted.kind != Kind::sum && !is_counting) ||
        ++aggregates_seen_ > most_derived_operations ||
        rule_.expression.reads_variable(wanted.body, Rule::copy)) {
      return value;
    }
    Inequalities at_pile = at_another_pile();
    const Linear body = linear(wanted.body, at_pile);
    Linear sum = sum_of(body, at_pile, known);
    if (!is_counting) return sum;
    if (at_pile.shows_order(0, body)) known.assume_order(value, sum);
    return value;
  }

  Linear linear(int at, Inequalities& known) {
    const Term& term = terms_[at];
    Linear value = Linear::unknown(rule_.slot_count() + at);
    if (term.operation == Operation::number) return term.value;
    if (term.operation == Operation::variable) return slot(static_cast<int>(term.value));
    if (term.operation == Operation::aggregate) {
      return aggregate(rule_.expression.aggregates[term.value], value, known);
    }
    if (term.operation == Operation::choose || term.operation == Operation::entry) {
      std::vector<Linear> cases;
      rule_.expression.for_each_operand(at, [&](int one) { cases.push_back(linear(one, known)); });
      cases.erase(cases.begin());
      bound_by_cases(value, std::move(cases), known);
      return value;
    }
    const Linear a = linear(term.first, known);
    const Linear b = operand_count(term.operation) > 1 ? linear(term.second, known) : 0;
    if (!a.is_modest() || !b.is_modest()) return value;
    switch (term.operation) {
      case Operation::negate:
        return a * -1;
      case Operation::add:
        return a + b;
      case Operation::subtract:
        return a - b;
      case Operation::multiply:
        if (a.is_number() || b.is_number()) {
          Linear product = a.is_number() ? b * a.number : a * b.number;
          return product.is_modest() ? product : value;
        }
        [[fallthrough]];
      default:
        bound(term.operation, a, b, value, known);
        return value;
    }
  }

  // What an operation guarantees of its value. Each premise also rules out a fault.
  static void bound(Operation operation, const Linear& a, const Linear& b, const Linear& value,
                    Inequalities& known) {
    const auto at_least = [&](int least, const Linear& form) {
      return known.shows_order(least, form);
    };
    const auto lies_in = [&](const Linear& least, const Linear& most) {
      known.assume_order(least, value);
      known.assume_order(value, most);
    };
    switch (operation) {
      case Operation::multiply:
        if (!at_least(0, a) || !at_least(0, b)) return;
        known.assume_order(at_least(1, a) ? b : 0, value);
        return known.assume_order(at_least(1, b) ? a : 0, value);
      case Operation::divide:
        if (!at_least(0, a) || !at_least(1, b)) return;
        lies_in(known.shows_order(b, a) ? 1 : 0, a);
        if (at_least(2, b)) known.assume_order(value * 2, a);
        if (!b.is_number()) return;
        known.assume_order(value * b.number, a);
        return known.assume_order(a + 1, (value + 1) * b.number);
      case Operation::remainder:
        if (!at_least(0, a) || !at_least(1, b)) return;
        known.assume_order(value, a);
        return lies_in(0, b - 1);
      case Operation::shift_right:
        if (!at_least(0, a) || !at_least(0, b)) return;
        if (at_least(1, b)) known.assume_order(value * 2, a);
        return lies_in(0, a);
      case Operation::shift_left:
      case Operation::power:
        if (at_least(1, a) && at_least(0, b)) known.assume_order(1, value);
        return;
      case Operation::minimum:
      case Operation::maximum:
        for (const Linear& one : {a, b}) {
          operation == Operation::minimum ? known.assume_order(value, one)
                                          : known.assume_order(one, value);
        }
        return bound_by_cases(value, {a, b}, known);
      case Operation::absolute:
        known.assume_order(0, value);
        return bound_by_cases(value, {a, a * -1}, known);
      case Operation::square_root:
      case Operation::popcount:
        if (at_least(0, a)) lies_in(at_least(1, a) ? 1 : 0, a);
        return;
      case Operation::gcd:
      case Operation::bit_and:
        for (const Linear& one : {a, b}) {
          const int least = operation == Operation::gcd ? 1 : 0;
          if (at_least(least, one)) lies_in(least, one);
        }
        return;
      default:
        if (operation >= Operation::equal && operation <= Operation::at_least) lies_in(0, 1);
    }
  }

  const Rule& rule_;
  const std::vector<Term>& terms_;
  int next_unknown_;
  int choices_made_ = 0;
  std::size_t aggregates_seen_ = 0;
  Inequalities whole_;
  std::vector<std::pair<Linear, Linear>> sums_;
};

// By interval arithmetic over every position within the limits.
bool never_faults(const Rule& rule) {
  const Expression& expression = rule.expression;
  std::vector<Range> ranges(expression.terms.size());
  // A set is parsed before any term that reads its name.
  const auto range_of_set = [&](const Set& set) -> Range {
    if (std::ranges::any_of(set.terms, [&](int term) { return !ranges[term]; })) return {};
    Interval all = *ranges[set.terms[0]];
    for (const int term : set.terms) all = hull(all, *ranges[term]);
    if (set.kind == Set::Kind::list) return all;
    const std::int64_t least = set.kind == Set::Kind::range ? ranges[set.terms[0]]->least : 1;
    return Interval{least, std::max(least, all.most)};
  };
  for (std::size_t at = 0; at < ranges.size(); ++at) {
    const Term& term = expression.terms[at];
    if (term.operation == Operation::aggregate) {
      const Aggregate& aggregate = expression.aggregates[term.value];
      if (!ranges[aggregate.body]) return false;
      const Interval none{of_no_piles(aggregate), of_no_piles(aggregate)};
      ranges[at] = aggregate_range(aggregate, none, *ranges[aggregate.body], {0, most_piles});
    } else if (term.operation != Operation::variable) {
      ranges[at] = operation_range(expression, term, ranges);
    } else if (term.value >= rule.slot_of_choice(0)) {
      ranges[at] = range_of_set(rule.choices[term.value - rule.slot_of_choice(0)].set);
    } else {
      ranges[at] = Interval{term.value == Rule::copy ? 0 : 1, most_stones};
    }
  }
  return std::ranges::all_of(ranges, &Range::has_value);
}

Facts facts_of(const Rule& rule) {
  const std::size_t operations = std::ranges::count_if(
      rule.expression.terms, [](const Term& term) { return term.operation != Operation::number; });
  Facts facts{false, false, false, false, false, false, false, most_piles};
  if (operations <= most_derived_operations) facts = Knowledge(rule).facts();
  std::int64_t piles = 0;
  for (const Rule::Result& result : rule.results) {
    const Term copies = result.copies ? rule.expression.terms[*result.copies] : Term{.value = 1};
    piles += copies.operation == Operation::number
                 ? std::clamp<std::int64_t>(copies.value, 0, most_piles)
                 : most_piles;
  }
  facts.no_pile_added = piles <= rule.picked;
  facts.most_piles_added_to =
      facts.no_pile_added ? 0 : facts.most_piles_added_to + static_cast<int>(piles) - rule.picked;
  facts.is_sum = rule.picked == 1 && rule.is_local();
  facts.never_faults = never_faults(rule);
  return facts;
}

}  // namespace

Facts derive_facts(std::span<const Rule> rules) {
  Facts all;
  for (const Rule& rule : rules) {
    const Facts one = facts_of(rule);
    for (bool Facts::*fact :
         {&Facts::total_falls, &Facts::total_never_rises, &Facts::no_pile_grows,
          &Facts::no_pile_added, &Facts::piles_shrink, &Facts::is_sum, &Facts::never_faults}) {
      all.*fact = all.*fact && one.*fact;
    }
    all.most_piles_added_to = std::max(all.most_piles_added_to, one.most_piles_added_to);
  }
  return all;
}

}  // namespace cairn
