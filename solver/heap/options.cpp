// The loops over a rule's choices, and the options of a single move.
#include "solver/heap/options.hpp"

#include <algorithm>

#include "solver/budget/dense_map.hpp"
#include "solver/expression/factors.hpp"

namespace cairn::heap {

void Options::clear() {
  values.clear();
  amounts.clear();
  slides.clear();
  splits.clear();
  tries = 0;
}

RuleOptions::RuleOptions(const Rule& rule, int number, const PileValues& values,
                         const Budget& budget)
    : rule_(rule),
      shape_(shape_of(rule)),
      program_(rule, shape_),
      inner_(static_cast<int>(shape_.loops.size()) - 1),
      number_(number),
      never_faults_(never_faults(rule)),
      values_(values),
      budget_(budget),
      pulse_(budget),
      divisors_(shape_.loops.size()) {}

std::vector<RuleOptions> RuleOptions::of(const Game& game, const PileValues& values,
                                         const Budget& budget) {
  std::vector<RuleOptions> rules;
  for (const Rule& rule : game.written()) {
    rules.push_back({rule, static_cast<int>(rules.size()), values, budget});
  }
  return rules;
}

bool RuleOptions::add(int size, Options& options) {
  size_ = size;
  options_ = &options;
  stretches_ = 0;
  pulse_.step();
  program_.set(Rule::first_picked, size, 0);
  return (shape_.kind == Shape::Kind::amounts && add_amounts()) || loop(0);
}

bool RuleOptions::loop(int depth) {
  if (depth > inner_) return add_move();
  // The inner loop may have been moved past a loop that turns out empty, and its set may fault.
  for (const int choice : {shape_.loops[depth], shape_.loops[inner_]}) {
    for (const int term : rule_.choices[choice].set.terms) {
      if (shape_.depths[term] <= depth && program_[term] == doubtful) return false;
    }
  }
  const Set& set = rule_.choices[shape_.loops[depth]].set;
  if (set.kind == Set::Kind::divisors) return choose_divisors(depth, program_[set.terms[0]]);
  if (set.kind == Set::Kind::list) {
    return std::ranges::all_of(set.terms, [&](int term) { return choose(depth, program_[term]); });
  }
  const Interval range{program_[set.terms[0]], program_[set.terms[1]]};
  if (depth < inner_ || range.most - range.least < 4) return choose_range(depth, range);
  if (shape_.kind == Shape::Kind::runs) return add_runs(range);
  Few<Interval> stretches;
  Few<Line> unused;
  // A choice that is passed over could hide a fault.
  if (!never_faults_ || !narrow(range, stretches, unused)) return choose_range(depth, range);
  return std::ranges::all_of(stretches, [&](Interval stretch) {
    return choose_range(depth, {range.least + stretch.least, range.least + stretch.most});
  });
}

bool RuleOptions::choose(int depth, std::int64_t choice) {
  pulse_.step();
  ++options_->tries;
  set_choice(depth, choice);
  return depth == inner_ ? add_move() : loop(depth + 1);
}

bool RuleOptions::choose_range(int depth, Interval range) {
  const bool skips = depth == inner_ && shape_.kind == Shape::Kind::quotients;
  // Most of such a range will be illegal, and the literal rules find that out sooner.
  if (range.most - range.least > 16 * std::int64_t{size_} + 4096 && (!skips || range.least <= 0)) {
    return false;
  }
  for (std::int64_t choice = range.least; choice <= range.most; ++choice) {
    if (!choose(depth, choice)) return false;
    if (!skips || choice < 1) continue;
    std::int64_t last_alike = range.most;
    for (const int term : shape_.dividends) {
      if (program_[term] == doubtful) continue;
      const std::int64_t dividend = std::abs(program_[term]);
      if (dividend >= choice) last_alike = std::min(last_alike, dividend / (dividend / choice));
    }
    choice = last_alike;
  }
  return true;
}

bool RuleOptions::choose_divisors(int depth, std::int64_t number) {
  if (number < 1) return true;
  std::vector<std::int64_t>& divisors = divisors_[depth];
  if (number > 4 * std::int64_t{size_} + 64) {
    if (number > std::int64_t{most_stones} * most_stones) return false;
    pulse_.step(square_root(number));
    divisors = divisors_of(number);
  } else {
    if (number >= std::ssize(factors_)) {
      budget_.reserve(4.0 * static_cast<double>(number));
      factors_.assign(2 * number, 0);
      for (std::size_t prime = 2; prime * prime < factors_.size(); ++prime) {
        for (std::size_t at = prime * prime; factors_[prime] == 0 && at < factors_.size();
             at += prime) {
          factors_[at] = static_cast<std::uint16_t>(prime);
        }
      }
    }
    divisors.assign(1, 1);
    for (auto rest = static_cast<std::uint32_t>(number); rest > 1;) {
      const std::uint32_t prime = factors_[rest] == 0 ? rest : factors_[rest];
      const std::size_t coprime = divisors.size();
      for (; rest % prime == 0; rest /= prime) {
        for (std::size_t count = coprime; count > 0; --count) {
          divisors.push_back(divisors[divisors.size() - coprime] * prime);
        }
      }
    }
  }
  return std::ranges::all_of(divisors, [&](std::int64_t one) { return choose(depth, one); });
}

bool RuleOptions::add_move() {
  if (rule_.guard) {
    const std::int64_t guard = program_[*rule_.guard];
    if (guard == doubtful || guard == 0) return guard == 0;
  }
  bool is_legal = true;
  bool shrinks = true;
  std::int64_t stones = 0;
  int value = 0;
  for (const Rule::Result& result : rule_.results) {
    const std::int64_t copies = result.copies ? program_[*result.copies] : 1;
    if (copies == doubtful || copies > most_stones) return false;
    is_legal = is_legal && copies >= 0;
    // Equal piles cancel in pairs, so they are taken all at once.
    const bool differ = result.copies && shape_.depths[result.size] > inner_ + 1;
    const std::int64_t together = differ ? 1 : copies;
    for (std::int64_t copy = 0; copy < copies; copy += together) {
      if (differ) {
        program_.set(Rule::copy, copy, inner_ + 2);
        pulse_.step();
      }
      const std::int64_t size = program_[result.size];
      if (size == doubtful) return false;
      is_legal = is_legal && size >= 0;
      shrinks = shrinks && size < size_;
      if (!is_legal || !shrinks) continue;
      stones += size * together;
      if (together % 2 == 1) value ^= values_[size];
    }
  }
  if (!is_legal) return true;
  make_room(options_->values, 1, budget_);
  options_->values.push_back(value);
  return shrinks && stones <= most_stones;
}

}  // namespace cairn::heap
