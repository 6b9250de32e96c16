#include "solver/table/quick_moves.hpp"

#include <algorithm>

#include "solver/expression/factors.hpp"
#include "solver/expression/gather.hpp"
#include "solver/game/facts.hpp"
#include "solver/table/conditions.hpp"

namespace cairn {

QuickMoves::QuickMoves(const Rule& rule, const Budget& budget)
    : rule_(rule), literal_(rule, budget), pulse_(budget) {
  is_compiled_ = never_faults(rule) && compile();
}

int QuickMoves::register_of(int term) const {
  const Term& wanted = rule_.expression.terms[term];
  return wanted.operation == Operation::variable ? static_cast<int>(wanted.value)
                                                 : rule_.slot_count() + term;
}

QuickMoves::Step QuickMoves::step_of(int term) const {
  const auto& [operation, first, second, third, value] = rule_.expression.terms[term];
  return {{operation, register_of(first), register_of(second), register_of(third), value},
          register_of(term)};
}

// What must be worked out again at each other pile, for these terms to have their values.
QuickMoves::Steps QuickMoves::steps_at_a_pile(const std::vector<int>& roots) const {
  const Expression& expression = rule_.expression;
  std::vector<bool> is_needed(expression.terms.size());
  for (const int root : roots) is_needed[root] = true;
  Steps steps;
  for (auto term = static_cast<int>(is_needed.size()) - 1; term >= 0; --term) {
    if (!is_needed[term] || !is_by_pile_[term]) continue;
    if (expression.terms[term].operation != Operation::variable) steps.push_back(step_of(term));
    expression.for_each_operand(term, [&](int operand) { is_needed[operand] = true; });
  }
  std::ranges::reverse(steps);
  return steps;
}

bool QuickMoves::compile() {
  const Expression& expression = rule_.expression;
  std::vector<int> slot_stages(rule_.slot_count());
  for (int choice = 0; choice < std::ssize(rule_.choices); ++choice) {
    (rule_.choices[choice].is_each ? each_ : once_).push_back(choice);
    slot_stages[rule_.slot_of_choice(choice)] = static_cast<int>(once_.size());
  }
  const int last_stage = static_cast<int>(once_.size()) + 1;
  stages_.resize(last_stage + 1);
  registers_.resize(rule_.slot_count() + expression.terms.size());

  // A term that differs by pile has the stage of what else it reads.
  std::vector<int> stages(expression.terms.size());
  std::vector<bool> reads_each(stages.size());
  is_by_pile_.resize(stages.size());
  for (int at = 0; at < std::ssize(stages); ++at) {
    const Term& term = expression.terms[at];
    if (term.operation == Operation::number) {
      registers_[register_of(at)] = term.value;
    } else if (term.operation == Operation::variable) {
      reads_each[at] = std::ranges::contains(each_, term.value - rule_.slot_of_choice(0));
      is_by_pile_[at] = reads_each[at] || term.value == Rule::other;
      stages[at] = slot_stages[term.value];
    } else {
      expression.for_each_operand(at, [&](int operand) {
        stages[at] = std::max(stages[at], stages[operand]);
        reads_each[at] = reads_each[at] || reads_each[operand];
        is_by_pile_[at] = is_by_pile_[at] || is_by_pile_[operand];
      });
      if (term.operation == Operation::aggregate) is_by_pile_[at] = false;
      if (term.operation == Operation::aggregate && reads_each[at]) stages[at] = last_stage;
      if (!is_by_pile_[at]) stages_[stages[at]].steps.push_back(step_of(at));
    }
  }

  const auto is_late = [&](int term) { return stages[term] == last_stage; };
  for (const Rule::Choice& choice : rule_.choices) {
    if (std::ranges::any_of(choice.set.terms, is_late)) return false;
    set_steps_.push_back(steps_at_a_pile(choice.set.terms));
  }
  for (const Aggregate& one : expression.aggregates) {
    body_steps_.push_back(steps_at_a_pile({one.body}));
  }
  for (const int condition : conditions_of(rule_)) {
    stages_[stages[condition]].conditions.push_back(register_of(condition));
  }
  for (const Rule::Result& result : rule_.results) {
    if (result.copies) return false;
    stages_[stages[result.size]].results.push_back(register_of(result.size));
  }
  if (!rule_.rest) return true;
  rest_steps_ = steps_at_a_pile({*rule_.rest});
  rest_register_ = register_of(*rule_.rest);
  return !is_late(*rule_.rest);
}

[[gnu::always_inline]] inline void QuickMoves::run(const Steps& steps) {
  std::int64_t* const values = registers_.data();
  for (const auto& [term, target] : steps) {
    const std::int64_t a = values[term.first];
    const std::int64_t b = values[term.second];
    values[target] = term.operation == Operation::subtract   ? a - b
                     : term.operation == Operation::add      ? a + b
                     : term.operation == Operation::multiply ? a * b
                                                             : value_of(term, a, b);
  }
}

std::int64_t QuickMoves::value_of(const Term& term, std::int64_t a, std::int64_t b) {
  const auto value = [&](int item) { return registers_[register_of(item)]; };
  switch (term.operation) {
    case Operation::aggregate:
      return gather(static_cast<int>(term.value));
    case Operation::choose:
      return a != 0 ? b : registers_[term.third];
    case Operation::within:
      return b <= a && a <= registers_[term.third] ? 1 : 0;
    case Operation::entry:
      return value(rule_.expression.lists[term.value][a]);
    case Operation::member:
      return std::ranges::contains(rule_.expression.lists[term.value], a, value) ? 1 : 0;
    case Operation::logical_and:
      return a != 0 && b != 0 ? 1 : 0;
    case Operation::logical_or:
      return a != 0 || b != 0 ? 1 : 0;
    default:
      return arithmetic(term.operation, a, b).number;
  }
}

inline void QuickMoves::turn_to(int other) {
  registers_[Rule::other] = others_[other];
  for (std::size_t each = 0; each < each_.size(); ++each) {
    registers_[rule_.slot_of_choice(each_[each])] = handed_[other * each_.size() + each];
  }
}

std::int64_t QuickMoves::gather(int aggregate) {
  const Aggregate& wanted = rule_.expression.aggregates[aggregate];
  const int body = register_of(wanted.body);
  Gatherer gatherer(wanted);
  for (int other = 0; other < std::ssize(others_); ++other) {
    turn_to(other);
    run(body_steps_[aggregate]);
    gatherer.add({registers_[body]});
  }
  return gatherer.result().number;
}

// Whether the move can still be legal and wanted, once its choices have settled its total.
bool QuickMoves::foresee_total(Left& left) const {
  if (parts_ == nullptr || !parts_->gain()) return true;
  __int128_t gain = parts_->gain()->number;
  for (const auto& [slot, factor] : parts_->gain()->factors) gain += factor * registers_[slot];
  if (gain > 0 || gain < -left.room) return false;
  left.room += static_cast<std::int64_t>(gain);
  left.total = static_cast<int>(registers_[Rule::total] + gain);
  return parts_->may_hold(left.total, left.key);
}

// Whether the move can still be legal and wanted, once it leaves this pile too.
inline bool QuickMoves::leave(std::int64_t size, Left& left) {
  if (size <= 0) return size == 0;
  if (size > left.room) return false;
  left.room -= size;
  left_[left.count++] = static_cast<int>(size);
  if (parts_ == nullptr) return true;
  return parts_->may_hold(left.total, left.key += LossParts::key_of(size));
}

inline bool QuickMoves::leave_other(int other, Left& left) {
  turn_to(other);
  run(rest_steps_);
  return leave(registers_[rest_register_], left);
}

// Passes over the members below `least`.
template <class Visit>
bool QuickMoves::any_member(int choice, std::int64_t least, Visit visit) {
  const Set& set = rule_.choices[choice].set;
  const std::int64_t first = registers_[register_of(set.terms.front())];
  const std::int64_t last = registers_[register_of(set.terms.back())];
  if (set.kind == Set::Kind::range) {
    // Most of such a range is illegal, and the literal moves can tell so without trying it.
    if (__int128_t{last} - first > 2 * registers_[Rule::total] + 64) return gave_up_ = true;
    const std::int64_t from = std::max(first, least);
    if (from > last) return false;
    pulse_.step(last - from + 1);
    for (std::int64_t offset = 0; offset <= last - from; ++offset) {
      if (visit(from + offset)) return true;
    }
    return false;
  }
  boost::container::small_vector<std::int64_t, 16> members;
  if (set.kind == Set::Kind::list) {
    for (const int term : set.terms) members.push_back(registers_[register_of(term)]);
  } else {
    if (first > most_stones) return gave_up_ = true;
    const std::vector<std::int64_t> divisors = divisors_of(first);
    members.assign(divisors.begin(), divisors.end());
  }
  pulse_.step(members.size());
  return std::ranges::any_of(members,
                             [&](std::int64_t member) { return member >= least && visit(member); });
}

bool QuickMoves::any_move(Piles sizes, const Accept& accept, const LossParts* parts) {
  if (std::ssize(sizes) < std::max(rule_.picked, 1)) return false;
  if (is_compiled_) {
    registers_[Rule::pile_count] = std::ssize(sizes);
    registers_[Rule::smallest] = sizes.front();
    registers_[Rule::largest] = sizes.back();
    registers_[Rule::total] = registers_[Rule::distinct] = 0;
    for (std::size_t at = 0; at < sizes.size(); ++at) {
      registers_[Rule::total] += sizes[at];
      registers_[Rule::distinct] += at == 0 || sizes[at] != sizes[at - 1] ? 1 : 0;
    }
    sizes_ = sizes;
    accept_ = &accept;
    parts_ = parts;
    gave_up_ = false;
    others_.resize(sizes.size() - rule_.picked);
    handed_.resize(others_.size() * each_.size());
    left_.resize(sizes.size() + rule_.results.size());
    sorted_.resize(left_.size());
    const bool is_accepted = pick(0);
    if (!gave_up_) return is_accepted;
  }
  Position result;
  return literal_.any_move(sizes, Twins::once, [&](const Move& move) {
    result.assign(move.result);
    return accept(result.sizes());
  });
}

// The largest piles come first, as they tend to have the winning moves.
bool QuickMoves::pick(int count) {
  const auto is_free = [&](int pile) {
    return std::count(picked_.begin(), picked_.begin() + count, pile) == 0;
  };
  if (count == rule_.picked) {
    for (int pile = 0, other = 0; other < std::ssize(others_); ++pile) {
      if (is_free(pile)) others_[other++] = sizes_[pile];
    }
    return enter(0, {.room = registers_[Rule::total]});
  }
  for (int pile = static_cast<int>(sizes_.size()) - 1, last_size = 0; pile >= 0; --pile) {
    if (sizes_[pile] == last_size || !is_free(pile)) continue;
    picked_[count] = pile;
    registers_[Rule::first_picked + count] = last_size = sizes_[pile];
    if (pick(count + 1)) return true;
  }
  return false;
}

bool QuickMoves::enter(int stage, Left left) {
  const auto& [steps, conditions, results] = stages_[stage];
  run(steps);
  for (const int condition : conditions) {
    if (registers_[condition] == 0) return false;
  }
  for (const int result : results) {
    if (!leave(registers_[result], left)) return false;
  }
  if (stage > std::ssize(once_)) return finish(left);
  if (stage == std::ssize(once_)) {
    if (!foresee_total(left)) return false;
    auto other = static_cast<int>(others_.size()) - 1;
    if (!each_.empty()) return hand_out(other, 0, left);
    for (; rule_.rest && other >= 0; --other) {
      if (!leave_other(other, left)) return false;
    }
    return finish(left);
  }
  std::int64_t& chosen = registers_[rule_.slot_of_choice(once_[stage])];
  return any_member(once_[stage], INT64_MIN, [&](std::int64_t member) {
    chosen = member;
    return enter(stage + 1, left);
  });
}

// Makes the choices from `each` on at one other pile, and then goes on to the smaller piles.
bool QuickMoves::hand_out(int other, int each, Left left) {
  if (other < 0) return enter(static_cast<int>(stages_.size()) - 1, left);
  turn_to(other);
  run(set_steps_[each_[each]]);
  const std::size_t at = other * each_.size() + each;
  // Equal piles may trade their choices, so the first choice need only rise among them.
  const bool has_twin =
      each == 0 && other + 1 < std::ssize(others_) && others_[other + 1] == others_[other];
  const std::int64_t least = has_twin ? handed_[at + each_.size()] : INT64_MIN;
  return any_member(each_[each], least, [&](std::int64_t member) {
    handed_[at] = member;
    if (each + 1 < std::ssize(each_)) return hand_out(other, each + 1, left);
    Left after = left;
    return (!rule_.rest || leave_other(other, after)) && hand_out(other - 1, 0, after);
  });
}

bool QuickMoves::finish(Left left) {
  int count = rule_.rest ? 0 : static_cast<int>(others_.size());
  std::copy_n(others_.begin(), count, sorted_.begin());
  for (int pile = left.count - 1; pile >= 0; --pile) {
    int at = count++;
    for (; at > 0 && sorted_[at - 1] > left_[pile]; --at) sorted_[at] = sorted_[at - 1];
    sorted_[at] = left_[pile];
  }
  return (*accept_)(Piles(sorted_).first(count));
}

}  // namespace cairn
