#include "solver/table/rows/slides.hpp"

#include <algorithm>
#include <set>

#include "solver/expression/evaluate.hpp"
#include "solver/game/inequalities.hpp"
#include "solver/game/position.hpp"
#include "solver/table/conditions.hpp"

namespace cairn {
namespace {

constexpr std::int64_t most_fixed_choices = 4096;

bool reads_slots(const Rule& rule, int at, int first, int end) {
  return rule.expression.reads(at, [&](const Term& term) {
    return term.operation == Operation::variable && term.value >= first && term.value < end;
  });
}

bool suits_a_mask(const Rule& rule, int condition) {
  return !rule.expression.reads_variable(condition, Rule::distinct) &&
         !reads_slots(rule, condition, rule.slot_of_choice(0), INT32_MAX);
}

class SlideFinder {
 public:
  SlideFinder(const Rule& rule, int max_size)
      : rule_(rule),
        expression_(rule.expression),
        max_size_(max_size),
        values_(rule.slot_count()) {}

  std::optional<SlidingRule> find() {
    if (rule_.rest || !expression_.aggregates.empty() ||
        std::ssize(rule_.results) != rule_.picked) {
      return std::nullopt;
    }
    SlidingRule sliding{&rule_, {}, {}};
    for (const int condition : conditions_of(rule_)) {
      if (reads_a_pile(condition) && !suits_a_mask(rule_, condition)) return std::nullopt;
      (reads_a_pile(condition) ? sliding.conditions : filters_).push_back(condition);
    }
    if (!read_results() || !read_choices() || !fix_choices(0)) return std::nullopt;
    sliding.slides.assign(slides_.begin(), slides_.end());
    return sliding;
  }

  // What expressions read. The picked piles stay at 0, so a result is minus its amount.
  std::int64_t variable(int slot) const { return values_[slot]; }
  static Value aggregate(int /*index*/) { return {}; }
  static Value pile(std::int64_t /*index*/) { return {}; }

 private:
  static constexpr std::int64_t endless = INT64_MAX;

  bool reads_a_pile(int at) const { return reads_slots(rule_, at, 0, rule_.slot_of_choice(0)); }
  bool is_constant(int at) const { return !reads_slots(rule_, at, 0, INT32_MAX); }
  std::int64_t value_of(int at) { return evaluate(expression_, at, *this).number; }

  // A part that is not linear is an unknown, numbered after the slots.
  Linear linear(int at) {
    const Term& term = expression_.terms[at];
    if (is_constant(at)) return value_of(at);
    if (term.operation == Operation::variable) return Linear::unknown(static_cast<int>(term.value));
    if (term.operation == Operation::add) return linear(term.first) + linear(term.second);
    if (term.operation == Operation::subtract) return linear(term.first) - linear(term.second);
    if (term.operation == Operation::multiply) {
      for (const auto& [factor, other] :
           {std::pair(term.first, term.second), {term.second, term.first}}) {
        if (!is_constant(factor)) continue;
        const Linear form = linear(other);
        if (form.is_modest() && Linear(value_of(factor)).is_modest())
          return form * value_of(factor);
      }
    }
    return Linear::unknown(rule_.slot_count() + at);
  }

  // Each must be its own pile, less something that reads only choices.
  bool read_results() {
    taken_.resize(rule_.picked);
    for (const Rule::Result& result : rule_.results) {
      if (result.copies || !result.place) return false;
      const Linear pile = Linear::unknown(Rule::first_picked + *result.place);
      const Linear& taken = taken_[*result.place] = pile - linear(result.size);
      if (!taken.is_modest()) return false;
      for (const auto& [unknown, factor] : taken.factors) {
        if (unknown < rule_.slot_of_choice(0)) return false;
        if (unknown < rule_.slot_count()) continue;
        curved_.push_back(unknown - rule_.slot_count());
        if (reads_a_pile(curved_.back())) return false;
      }
      legal_.assume_order(taken, pile);
      legal_.assume_order(pile, max_size_);
    }
    return true;
  }

  // The upper end `at` of a range as a number, given that the move is legal.
  std::optional<std::int64_t> highest(const Linear& chosen, int at) {
    const Term& term = expression_.terms[at];
    if (term.operation == Operation::minimum) {
      const auto first = highest(chosen, term.first);
      const auto second = highest(chosen, term.second);
      return first && second ? std::min(first, second) : std::nullopt;
    }
    if (legal_.shows_order(chosen, linear(at))) return endless;
    if (is_constant(at)) return value_of(at);
    if (term.operation != Operation::divide || !is_constant(term.second)) return std::nullopt;
    // Rounding towards zero gives no less than rounding down.
    const std::int64_t divisor = value_of(term.second);
    const bool is_implied = divisor >= 1 && divisor <= most_stones &&
                            legal_.shows_order(chosen * divisor, linear(term.first));
    return is_implied ? std::optional(endless) : std::nullopt;
  }

  // What one more of a choice takes, if that is the same every time and takes something.
  std::optional<Amounts> step_of(int slot) const {
    Amounts step{};
    for (int pile = 0; pile < rule_.picked; ++pile) {
      const auto factor = taken_[pile].factors.find(slot);
      if (factor == taken_[pile].factors.end()) continue;
      if (factor->second < 0 || factor->second > most_stones) return std::nullopt;
      step[pile] = static_cast<int>(factor->second);
    }
    return step == Amounts{} || any_reads(curved_, slot) ? std::nullopt : std::optional(step);
  }

  bool any_reads(const std::vector<int>& terms, int slot) const {
    return std::ranges::any_of(terms, [&](int at) { return expression_.reads_variable(at, slot); });
  }

  bool read_choices() {
    for (const auto& [is_each, set] : rule_.choices) {
      if (is_each || set.kind == Set::Kind::divisors) return false;
      std::vector<std::int64_t>& members = members_.emplace_back();
      for (const int term :
           std::span(set.terms).first(set.kind == Set::Kind::list ? set.terms.size() : 1)) {
        if (!is_constant(term) || !Linear(value_of(term)).is_modest()) return false;
        members.push_back(value_of(term));
      }
      const int slot = rule_.slot_of_choice(static_cast<int>(members_.size()) - 1);
      legal_.assume_order(std::ranges::min(members), Linear::unknown(slot));
    }
    std::int64_t ways = 1;
    for (int choice = 0; choice < std::ssize(members_); ++choice) {
      if (rule_.choices[choice].set.kind == Set::Kind::range && !read_range(choice)) return false;
      ways *= std::ssize(members_[choice]);
      if (ways > most_fixed_choices) return false;
    }
    return rays_.size() <= most_rays;
  }

  bool read_range(int choice) {
    const int slot = rule_.slot_of_choice(choice);
    const std::int64_t first = members_[choice][0];
    auto last = highest(Linear::unknown(slot), rule_.choices[choice].set.terms[1]);
    if (last == endless) {
      const std::optional<Amounts> step = step_of(slot);
      if (!step) return false;
      if (!any_reads(filters_, slot)) rays_.push_back(*step);
      last = any_reads(filters_, slot) ? first + max_size_ : first;
    }
    if (!last || *last > first + most_fixed_choices) return false;
    members_[choice].clear();
    for (std::int64_t member = first; member <= *last; ++member) members_[choice].push_back(member);
    return true;
  }

  // False if some move would add stones to a pile.
  bool fix_choices(int choice) {
    if (choice < std::ssize(members_)) {
      return std::ranges::all_of(members_[choice], [&](std::int64_t member) {
        values_[rule_.slot_of_choice(choice)] = member;
        return fix_choices(choice + 1);
      });
    }
    Amounts base{};
    for (const Rule::Result& result : rule_.results) {
      const Value left = evaluate(expression_, result.size, *this);
      if (left.fault != Fault::none || left.number > 0) return false;
      base[*result.place] = static_cast<int>(-std::max<std::int64_t>(left.number, -max_size_ - 1));
    }
    for (const int filter : filters_) {
      const Value holds = evaluate(expression_, filter, *this);
      if (holds.fault != Fault::none || holds.number == 0) return holds.fault == Fault::none;
    }
    return add({base, rays_});
  }

  // A ray that takes from a pile which the base spares is either not used, or used at least once.
  bool add(Slide slide) {
    if (std::ranges::max(slide.base) > max_size_) return true;
    for (auto ray = slide.rays.begin(); ray != slide.rays.end(); ++ray) {
      const auto is_covered = [](int step, int base) { return step == 0 || base > 0; };
      if (std::ranges::equal(*ray, slide.base, is_covered)) continue;
      Slide used = slide;
      std::ranges::transform(slide.base, *ray, used.base.begin(), std::plus());
      slide.rays.erase(ray);
      return add(std::move(used)) && add(std::move(slide));
    }
    std::ranges::sort(slide.rays);
    return slides_.insert(slide).first->base != Amounts{};
  }

  const Rule& rule_;
  const Expression& expression_;
  int max_size_;
  std::vector<std::int64_t> values_;  // by slot
  std::vector<int> filters_;          // the conditions that read only choices
  std::vector<Linear> taken_;         // by picked pile
  std::vector<int> curved_;           // the parts of that which are not linear
  Inequalities legal_;
  std::vector<std::vector<std::int64_t>> members_;  // by choice; of a ray, the first
  std::vector<Amounts> rays_;
  std::set<Slide> slides_;
};

std::optional<SlidingRule> as_listed(const Rule& rule) {
  if (rule.picked != 1 || rule.results.size() != 1 || rule.results[0].copies || rule.rest ||
      !rule.expression.aggregates.empty()) {
    return std::nullopt;
  }
  const auto reads_position = [&](int at) { return reads_slots(rule, at, 0, Rule::other); };
  const auto reads_beside = [&](const Rule::Choice& choice) {
    return choice.is_each || std::ranges::any_of(choice.set.terms, reads_position);
  };
  if (reads_position(rule.results[0].size) || std::ranges::any_of(rule.choices, reads_beside)) {
    return std::nullopt;
  }
  SlidingRule sliding{&rule, {}, {}, rule};
  std::optional<int>& guard = sliding.listed->guard = std::nullopt;
  std::vector<Term>& terms = sliding.listed->expression.terms;
  for (const int condition : conditions_of(rule)) {
    if (reads_position(condition)) {
      if (!suits_a_mask(rule, condition)) return std::nullopt;
      sliding.conditions.push_back(condition);
    } else {
      terms.push_back({Operation::logical_and, guard.value_or(condition), condition});
      guard = static_cast<int>(terms.size()) - 1;
    }
  }
  return sliding;
}

}  // namespace

std::optional<SlidingRule> as_slides(const Rule& rule, int max_size) {
  constexpr std::size_t most_terms = 1000;  // reading a term takes time in proportion to them
  if (rule.picked == 0 || rule.expression.terms.size() > most_terms) return std::nullopt;
  std::optional<SlidingRule> sliding = SlideFinder(rule, max_size).find();
  return sliding ? sliding : as_listed(rule);
}

}  // namespace cairn
