// The options of a rule that takes an amount which does not depend on the pile. Each choice is
// evaluated once, at the first pile that offers it, and its amount is kept for all larger piles.
#include "solver/budget/dense_map.hpp"
#include "solver/game/rule_moves.hpp"
#include "solver/heap/options.hpp"

namespace cairn::heap {

// False, with nothing added, if the choices must be tried after all.
bool RuleOptions::add_amounts() {
  const Set& set = rule_.choices[0].set;
  const bool is_list = set.kind == Set::Kind::list;
  const std::int64_t first = is_list ? 0 : program_[set.terms[0]];
  const std::int64_t last = is_list ? std::ssize(set.terms) - 1 : program_[set.terms[1]];
  if (first == doubtful || last == doubtful) return false;
  const std::int64_t choices = std::max<std::int64_t>(last - first + 1, 0);
  if (choices < choices_learnt_ || choices > most_tries) return false;
  for (; choices_learnt_ < choices; ++choices_learnt_) {
    if (!learn_amount(is_list ? program_[set.terms[choices_learnt_]] : first + choices_learnt_)) {
      return false;
    }
  }
  for (; !larger_amounts_.empty() && larger_amounts_.top() <= size_; larger_amounts_.pop()) {
    make_room(amounts_, 1, budget_);
    amounts_.push_back(larger_amounts_.top());
  }
  for (const Shape::Test& test : shape_.tests) {
    if (test.kind != Shape::Test::Kind::fixed) continue;
    if (program_[test.term] == doubtful || program_[test.term] == 0)
      return program_[test.term] == 0;
  }
  options_->amounts.emplace_back(amounts_);
  return true;
}

bool RuleOptions::learn_amount(std::int64_t choice) {
  pulse_.step();
  if (choice == doubtful) return false;
  set_choice(0, choice);
  for (const Shape::Test& test : shape_.tests) {
    if (test.kind == Shape::Test::Kind::fixed) continue;
    // A fixed test that comes first could fault, but add_amounts() looks at those.
    if (program_[test.term] == doubtful || program_[test.term] == 0)
      return program_[test.term] == 0;
  }
  const std::int64_t left = program_[rule_.results[0].size];
  if (left == doubtful || left >= size_) return false;
  if (size_ - left <= most_stones) larger_amounts_.push(static_cast<int>(size_ - left));
  return true;
}

}  // namespace cairn::heap
