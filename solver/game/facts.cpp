// A term becomes a linear form. Each part that is not linear is an unknown, with the few
// inequalities that its operation guarantees.
#include "solver/game/facts.hpp"

#include <algorithm>

#include "solver/game/bounds.hpp"
#include "solver/game/gain.hpp"
#include "solver/game/guarantees.hpp"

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

  // At least what a move adds to the total, and exactly that if no result has copies.
  std::optional<Linear> most_gain() {
    Linear gain;
    for (int pile = 0; pile < rule_.picked; ++pile) gain = gain - picked(pile);
    for (const Rule::Result& result : rule_.results) {
      const std::optional<Linear> stones = stones_in(result);
      if (!stones) return std::nullopt;
      gain = gain + *stones;
    }
    if (!rule_.rest) return gain;
    Inequalities known = at_another_pile();
    const Linear size = linear(*rule_.rest, known);
    known.assume_order(0, size);
    return gain + sum_of(size - slot(Rule::other), known, whole_);
  }

  Facts facts() {
    Facts facts;
    const std::optional<Linear> gain = most_gain();
    for (const Rule::Result& result : rule_.results) {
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
    }
    facts.most_piles_added_to = most_piles;  // before the move, so far
    for (int piles = most_picked; piles >= 1 && whole_.shows_order(slot(Rule::pile_count), piles);
         --piles) {
      facts.most_piles_added_to = piles;
    }
    facts.distinct_rises = brings_a_new_size();
    facts.total_falls = gain && whole_.shows_order(*gain, -1);
    facts.total_never_rises = gain && whole_.shows_order(*gain, 0);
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
    members.reserve(set.terms.size());
    for (const int term : set.terms) members.push_back(linear(term, known));
    bound_by_cases(chosen, members, known);
  }

  void assume_true(int at) {
    const Term& term = terms_[at];
    if (term.operation == Operation::logical_and) {
      assume_true(term.first);
      return assume_true(term.second);
    }
    const auto operand = [&](int index) { return linear(index, whole_); };
    const auto assume_unequal = [&](const Linear& a, const Linear& b) {
      not_zero_.insert(not_zero_.end(), {a - b, b - a});
      if (whole_.shows_order(a, b)) return whole_.assume_order(a + 1, b);
      if (whole_.shows_order(b, a)) whole_.assume_order(b + 1, a);
    };
    note_absent_size(term);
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

  // From !any(r == e) or all(r != e).
  void note_absent_size(const Term& test) {
    const bool is_negated = test.operation == Operation::logical_not;
    const Term& inner = is_negated ? terms_[test.first] : test;
    if (inner.operation != Operation::aggregate) return;
    const Aggregate& wanted = rule_.expression.aggregates[inner.value];
    const Term& body = terms_[wanted.body];
    if (wanted.kind != (is_negated ? Aggregate::Kind::any : Aggregate::Kind::all) ||
        body.operation != (is_negated ? Operation::equal : Operation::unequal)) {
      return;
    }
    Inequalities known = at_another_pile();
    const Linear gap = linear(body.first, known) - linear(body.second, known);
    absent_.insert(absent_.end(), {slot(Rule::other) - gap, slot(Rule::other) + gap});
  }

  bool brings_a_new_size() {
    std::vector<Linear> sizes;
    for (const Rule::Result& result : rule_.results) {
      if (!result.copies) sizes.push_back(linear(result.size, whole_));
    }
    std::vector<Linear> old = {0};
    for (int pile = 0; pile < rule_.picked; ++pile) {
      if (!std::ranges::contains(sizes, old.emplace_back(picked(pile)))) return false;
    }
    return !rule_.rest && std::ranges::any_of(sizes, [&](const Linear& size) {
      return std::ranges::contains(absent_, size) &&
             std::ranges::all_of(old, [&](const Linear& other) {
               return std::ranges::contains(not_zero_, size - other) ||
                      whole_.shows_order(size + 1, other) || whole_.shows_order(other + 1, size);
             });
    });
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
      Linear whole = linear(quotient.first, whole_);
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
        bound_operation(term.operation, a, b, value, known);
        return value;
    }
  }

  const Rule& rule_;
  const std::vector<Term>& terms_;
  int next_unknown_;
  int choices_made_ = 0;
  std::size_t aggregates_seen_ = 0;
  Inequalities whole_;
  std::vector<Linear> not_zero_;
  std::vector<Linear> absent_;  // sizes that no other pile has
  std::vector<std::pair<Linear, Linear>> sums_;
};

bool is_derivable(const Rule& rule) {
  const std::size_t operations = std::ranges::count_if(
      rule.expression.terms, [](const Term& term) { return term.operation != Operation::number; });
  return operations <= most_derived_operations;
}

Facts facts_of(const Rule& rule) {
  Facts facts{false, false, false, false, false, false, false, false, most_piles};
  if (is_derivable(rule)) facts = Knowledge(rule).facts();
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

std::optional<Linear> exact_gain(const Rule& rule) {
  const auto has_copies = [](const Rule::Result& result) { return result.copies.has_value(); };
  if (!is_derivable(rule) || std::ranges::any_of(rule.results, has_copies)) return std::nullopt;
  std::optional<Linear> gain = Knowledge(rule).most_gain();
  // Outside an aggregate or `rest`, no term reads a slot that differs from pile to pile.
  const auto is_a_slot = [&](const auto& factor) { return factor.first < rule.slot_count(); };
  if (gain && gain->is_modest() && std::ranges::all_of(gain->factors, is_a_slot)) return gain;
  return std::nullopt;
}

Facts derive_facts(std::span<const Rule> rules) {
  Facts all;
  for (const Rule& rule : rules) {
    const Facts one = facts_of(rule);
    for (bool Facts::* fact : {&Facts::total_falls, &Facts::total_never_rises,
                               &Facts::no_pile_grows, &Facts::no_pile_added, &Facts::piles_shrink,
                               &Facts::is_sum, &Facts::never_faults, &Facts::distinct_rises}) {
      all.*fact = all.*fact && one.*fact;
    }
    all.most_piles_added_to = std::max(all.most_piles_added_to, one.most_piles_added_to);
  }
  return all;
}

}  // namespace cairn
