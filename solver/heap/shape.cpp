#include "solver/heap/shape.hpp"

#include <algorithm>
#include <numeric>

namespace cairn::heap {
namespace {

constexpr int longest_guard_period = 64;
constexpr int pile_slot = Rule::first_picked;

class ShapeFinder {
 public:
  explicit ShapeFinder(const Rule& rule) : rule_(rule), terms_(rule.expression.terms) {
    for (int at = 0; at < std::ssize(terms_); ++at) {
      slots_.push_back(terms_[at].operation == Operation::variable ? 1U << terms_[at].value : 0);
      rule.expression.for_each_operand(at, [&](int operand) { slots_[at] |= slots_[operand]; });
    }
  }

  Shape find() && {
    order_loops();
    if (shape_.loops.empty()) return std::move(shape_);
    inner_ = rule_.slot_of_choice(shape_.loops.back());
    classify_terms();
    if (rule_.guard) add_tests(*rule_.guard);
    const bool is_range = inner_set().kind == Set::Kind::range;
    if (is_range && has_runs()) {
      shape_.kind = Shape::Kind::runs;
    } else if (has_amounts()) {
      shape_.kind = Shape::Kind::amounts;
    } else if (is_range && has_quotients()) {
      shape_.kind = Shape::Kind::quotients;
    }
    return std::move(shape_);
  }

 private:
  bool reads(int term, int slot) const { return (slots_[term] >> slot & 1) != 0; }
  bool reads(const Set& set, int slot) const {
    return std::ranges::any_of(set.terms, [&](int term) { return reads(term, slot); });
  }
  const Set& inner_set() const { return rule_.choices[shape_.loops.back()].set; }

  // The last range that grows with the pile goes inside, if no other set reads it.
  void order_loops() {
    std::vector<int>& loops = shape_.loops;
    loops.resize(rule_.choices.size());
    std::iota(loops.begin(), loops.end(), 0);
    for (int choice = static_cast<int>(loops.size()) - 1; choice >= 0; --choice) {
      const Set& set = rule_.choices[choice].set;
      const auto reads_it = [&](const Rule::Choice& other) {
        return reads(other.set, rule_.slot_of_choice(choice));
      };
      if (set.kind != Set::Kind::range || !reads(set, pile_slot)) continue;
      if (std::ranges::any_of(rule_.choices, reads_it)) continue;
      std::rotate(loops.begin() + choice, loops.begin() + choice + 1, loops.end());
      break;
    }
    for (int at = 0; at < std::ssize(terms_); ++at) {
      auto depth = static_cast<int>(loops.size());
      while (depth > 0 && !reads(at, rule_.slot_of_choice(loops[depth - 1]))) --depth;
      shape_.depths.push_back(reads(at, Rule::copy) ? static_cast<int>(loops.size()) + 1 : depth);
    }
  }

  void classify_terms() {
    for (int at = 0; at < std::ssize(terms_); ++at) {
      const auto& [operation, first, second, third, value] = terms_[at];
      bool linear = !reads(at, inner_) || operation == Operation::variable;
      if (!linear && operation == Operation::negate) linear = is_linear_[first];
      if (!linear && (operation == Operation::add || operation == Operation::subtract ||
                      (operation == Operation::multiply &&
                       !(reads(first, inner_) && reads(second, inner_))))) {
        linear = is_linear_[first] && is_linear_[second];
      }
      is_linear_.push_back(linear);

      std::int64_t period = operation == Operation::variable && value == inner_ ? 0 : 1;
      rule_.expression.for_each_operand(at, [&](int operand) {
        period = std::lcm(period, periods_[operand]);
        if (period > longest_guard_period) period = 0;
      });
      if (period == 0 && operation == Operation::remainder && is_linear_[first] &&
          terms_[second].operation == Operation::number && terms_[second].value >= 1 &&
          terms_[second].value <= longest_guard_period) {
        period = terms_[second].value;
        shape_.dividends.push_back(first);
      }
      periods_.push_back(period);
    }
  }

  void add_tests(int at) {
    const Term& term = terms_[at];
    if (term.operation == Operation::logical_and) {
      add_tests(term.first);
      return add_tests(term.second);
    }
    using enum Shape::Test::Kind;
    Shape::Test::Kind kind = other;
    if (!reads(at, inner_)) {
      kind = fixed;
    } else if (term.operation >= Operation::equal && term.operation <= Operation::at_least &&
               is_linear_[term.first] && is_linear_[term.second]) {
      kind = linear;
    } else if (const std::int64_t period = std::lcm(periods_[at], shape_.period);
               period != 0 && period <= longest_guard_period) {
      kind = periodic;
      shape_.period = static_cast<int>(period);
    }
    shape_.tests.push_back({kind, at, reads(at, pile_slot)});
  }

  bool has_runs() const {
    return !std::ranges::contains(shape_.tests, Shape::Test::Kind::other, &Shape::Test::kind) &&
           std::ranges::all_of(rule_.results, [&](const Rule::Result& result) {
             return !result.copies && is_linear_[result.size];
           });
  }

  // Whether a term is x, with terms that do not read x added or taken away.
  bool is_shifted_pile(int at) const {
    const Term& term = terms_[at];
    if (term.operation != Operation::add && term.operation != Operation::subtract) {
      return term.is_variable(pile_slot);
    }
    if (!reads(term.second, pile_slot)) return is_shifted_pile(term.first);
    return term.operation == Operation::add && !reads(term.first, pile_slot) &&
           is_shifted_pile(term.second);
  }

  bool has_amounts() const {
    const Set& set = inner_set();
    const bool only_grows = set.kind == Set::Kind::range
                                ? !reads(set.terms[0], pile_slot)
                                : set.kind == Set::Kind::list && !reads(set, pile_slot);
    return only_grows && shape_.loops.size() == 1 && rule_.results.size() == 1 &&
           !rule_.results[0].copies && is_shifted_pile(rule_.results[0].size) &&
           std::ranges::none_of(shape_.tests, [](const Shape::Test& test) {
             return test.reads_pile && test.kind != Shape::Test::Kind::fixed;
           });
  }

  bool has_quotients() {
    const auto is_inner = [&](int at) { return terms_[at].is_variable(inner_); };
    bool is_read_otherwise = rule_.guard && is_inner(*rule_.guard);
    for (const Rule::Result& result : rule_.results) {
      is_read_otherwise |= is_inner(result.size) || is_inner(result.copies.value_or(result.size));
    }
    std::vector<int> dividends;
    for (int at = 0; at < std::ssize(terms_); ++at) {
      const Term& term = terms_[at];
      if (term.operation == Operation::divide && is_inner(term.second) &&
          shape_.depths[term.first] < std::ssize(shape_.loops)) {
        dividends.push_back(term.first);
      } else {
        rule_.expression.for_each_operand(at, [&](int one) { is_read_otherwise |= is_inner(one); });
      }
    }
    if (!is_read_otherwise) shape_.dividends = dividends;
    return !is_read_otherwise;
  }

  const Rule& rule_;
  const std::vector<Term>& terms_;
  int inner_ = 0;                      // its slot
  std::vector<std::uint32_t> slots_;   // by term: a bit for each variable that it reads
  std::vector<bool> is_linear_;        // by term
  std::vector<std::int64_t> periods_;  // by term, in the inner choice; 0 for none
  Shape shape_;
};

}  // namespace

Shape shape_of(const Rule& rule) { return ShapeFinder(rule).find(); }

}  // namespace cairn::heap
