#include "solver/game/rule_moves.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "solver/expression/factors.hpp"
#include "solver/expression/gather.hpp"
#include "solver/game/count.hpp"
#include "solver/game/facts.hpp"

namespace cairn {
namespace {

[[noreturn]] void refuse_move(const Rule& rule, Piles piles, std::string_view problem) {
  throw BadInput(
      fmt::format("at {}, the rule {} {}", to_string(piles), excerpt(rule.text), problem));
}

[[noreturn]] void refuse_growth(const Rule& rule, Piles piles) {
  refuse_move(rule, piles,
              fmt::format("leaves the positions that can be solved, those of {}. If the game "
                          "ends, bound its growth with an `if`",
                          describe(Domain{most_piles, most_stones})));
}

}  // namespace

RuleMoves::RuleMoves(const Rule& rule, const Budget& budget, Pruning pruning, int pile_limit)
    : rule_(rule),
      pulse_(budget),
      pruning_(pruning),
      never_faults_(pruning == Pruning::on && never_faults(rule)),
      pile_limit_(pile_limit),
      variables_(rule.slot_count()),
      for_each_(rule.choices.size()),
      known_(rule.expression.terms.size()),
      scratch_(known_.size()) {}

bool RuleMoves::any_move(Piles piles, Twins twins, const AcceptMove& accept) {
  const Position position(piles);
  const Piles sizes = position.sizes();
  if (sizes.empty()) return false;
  variables_[Rule::pile_count] = position.pile_count();
  variables_[Rule::total] = position.total_stones();
  variables_[Rule::smallest] = sizes.front();
  variables_[Rule::largest] = sizes.back();
  variables_[Rule::distinct] = 1;
  for (std::size_t at = 1; at < sizes.size(); ++at) {
    variables_[Rule::distinct] += sizes[at] != sizes[at - 1] ? 1 : 0;
  }
  piles_ = piles;
  is_free_.clear();
  for (const int size : piles) is_free_.push_back(size > 0);
  twins_ = twins;
  accept_ = &accept;
  tries_ = 0;
  return pick(0);
}

// Picks the piles after the first `count`, from the last on the table to the first.
bool RuleMoves::pick(int count) {
  if (count == rule_.picked) {
    others_.resize(piles_.size(), boost::container::default_init);
    std::size_t others = 0;
    for (int pile = 0; pile < std::ssize(piles_); ++pile) {
      others_[others] = pile;
      others += is_free_[pile] ? 1 : 0;
    }
    others_.resize(others);
    for (auto& values : for_each_) values.resize(others_.size());
    return choose({});
  }
  for (int pile = static_cast<int>(piles_.size()) - 1, last_size = 0; pile >= 0; --pile) {
    if (!is_free_[pile] || (twins_ == Twins::once && piles_[pile] == last_size)) continue;
    picked_[count] = pile;
    variables_[Rule::first_picked + count] = last_size = piles_[pile];
    is_free_[pile] = false;
    if (pick(count + 1)) return true;
    is_free_[pile] = true;
  }
  return false;
}

bool RuleMoves::choose(Step step) {
  if (step.choice == std::ssize(rule_.choices)) return finish();
  const auto& [is_each, set] = rule_.choices[step.choice];
  if (step.other == (is_each ? std::ssize(others_) : 1)) return choose({step.choice + 1});
  other_ = step.other;
  ByPile<std::int64_t> values;
  for (const int term : set.terms) values.push_back(value_of(term));
  if (set.kind == Set::Kind::range) {
    return values[0] <= values[1] && choose_between(step, {values[0], values[1]});
  }
  if (set.kind == Set::Kind::divisors) {
    if (values[0] > most_tries * most_tries)
      refuse_move(rule_, piles_, "divides too large a number");
    const std::vector<std::int64_t> divisors = divisors_of(values[0]);
    values.assign(divisors.begin(), divisors.end());
  }
  return std::ranges::any_of(values, [&](std::int64_t value) { return choose_one(step, value); });
}

bool RuleMoves::choose_between(Step step, Interval values) {
  const bool is_last = step.choice + 1 == std::ssize(rule_.choices) &&
                       (!rule_.choices.back().is_each || step.other + 1 == std::ssize(others_));
  const __int128_t count = __int128_t{values.most} - values.least + 1;
  if (count == 1) return choose_one(step, values.least);
  // Looking costs about as much as a few tries.
  if (is_last && count <= 32) {
    for (int offset = 0; offset < count; ++offset) {
      if (choose_one(step, values.least + offset)) return true;
    }
    return false;
  }
  if (pruning_ == Pruning::on && is_hopeless(step, values)) return false;
  const auto middle = static_cast<std::int64_t>(values.least + (count - 1) / 2);
  return choose_between(step, {values.least, middle}) ||
         choose_between(step, {middle + 1, values.most});
}

bool RuleMoves::choose_one(Step step, std::int64_t value) {
  pulse_.step();
  if (++tries_ > most_tries) {
    throw Inconclusive(fmt::format("at {}, the rule {} has over {} to try", to_string(piles_),
                                   excerpt(rule_.text), counted(most_tries, "choice")));
  }
  (rule_.choices[step.choice].is_each ? for_each_[step.choice][step.other]
                                      : variables_[rule_.slot_of_choice(step.choice)]) = value;
  return choose({step.choice, step.other + 1});
}

// Every result is evaluated, so a fault counts even where another result is negative.
bool RuleMoves::finish() {
  if (rule_.guard && value_of(*rule_.guard) == 0) return false;
  sizes_.assign(piles_.begin(), piles_.end());
  for (int pile = 0; pile < rule_.picked; ++pile) sizes_[picked_[pile]] = 0;
  bool is_legal = true;
  for (const Rule::Result& result : rule_.results) {
    const std::int64_t copies = result.copies ? value_of(*result.copies) : 1;
    is_legal = is_legal && copies >= 0;
    if (copies > most_stones) refuse_growth(rule_, piles_);
    for (std::int64_t& copy = variables_[Rule::copy] = 0; copy < copies; ++copy) {
      const std::int64_t size = value_of(result.size);
      if (copy == 0 && result.place) {
        sizes_[picked_[*result.place]] = size;
      } else if (size != 0) {
        sizes_.push_back(size);
      }
    }
  }
  for (other_ = 0; rule_.rest && other_ < std::ssize(others_); ++other_) {
    sizes_[others_[other_]] = value_of(*rule_.rest);
  }

  __int128_t total = 0;
  int piles = 0;
  for (const std::int64_t size : sizes_) {
    is_legal = is_legal && size >= 0;
    total += size;
    piles += size > 0 ? 1 : 0;
  }
  if (!is_legal) return false;
  if (total > most_stones || piles > pile_limit_) refuse_growth(rule_, piles_);
  move_.pile = rule_.picked > 0 ? picked_[0] : Move::no_pile;
  move_.discarded = static_cast<int>(variables_[Rule::total] - total);
  move_.result.assign(sizes_.begin(), sizes_.end());
  return (*accept_)(move_);
}

std::int64_t RuleMoves::value_of(int term) {
  const Value value = evaluate(rule_.expression, term, *this);
  if (value.fault == Fault::none) return value.number;
  refuse_move(rule_, piles_, fmt::format("has no value: {}", describe(value.fault)));
}

std::int64_t RuleMoves::variable(int slot) const {
  if (slot == Rule::other) return piles_[others_[other_]];
  const int choice = slot - rule_.slot_of_choice(0);
  return choice >= 0 && rule_.choices[choice].is_each ? for_each_[choice][other_]
                                                      : variables_[slot];
}

Value RuleMoves::aggregate(int index) {
  const Aggregate& wanted = rule_.expression.aggregates[index];
  Gatherer gatherer(wanted);
  const int outer = other_;
  // Nested aggregates multiply the work.
  for (other_ = 0; other_ < std::ssize(others_); ++other_, pulse_.step()) {
    gatherer.add(evaluate(rule_.expression, wanted.body, *this));
    if (never_faults_ && gatherer.is_settled()) break;
  }
  other_ = outer;
  return gatherer.result();
}

}  // namespace cairn
