#include "verifier/guess/joins.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <boost/container/static_vector.hpp>

namespace cairn::guessing {
namespace {

constexpr int most_cases = 3;  // before the last answer
constexpr std::size_t lists_of_a_cost = 10;
constexpr double work_of_a_step = 3;
constexpr int cheapest_answer = 1;
// A piece must account for a row for each unit of its cost past this, or it is a special case.
constexpr int cost_of_an_exception = 4;
constexpr int short_claim = 8;
constexpr int short_filter = 4;

struct Choice {
  int index = 0;
  bool is_negated = false;
  int cost = 0;
};

struct Case {
  Choice test;
  Choice answer;
};

struct CaseList {
  boost::container::static_vector<Case, most_cases> cases;
  Rows open = fitted_rows;
  int open_count = 0;
  int cost = 0;
};

// The first of `answers` that is right on `rows` and costs at most `most_cost`, or their end.
const Piece* first_right(std::span<const Piece> answers, const Rows& rows, bool may_negate,
                         int most_cost, double& steps) {
  const Piece* const end = answers.data() + answers.size();
  const Piece* answer = answers.data();
  for (; answer != end && answer->cost <= most_cost; ++answer) {
    const Rows right = answer->rows & rows;
    if ((right ^ rows).is_empty() || (may_negate && right.is_empty())) break;
  }
  steps += static_cast<double>(answer - answers.data() + 1);
  return answer != end && answer->cost <= most_cost ? answer : nullptr;
}

Choice choice_of(const Piece& answer, const Rows& rows) {
  return {answer.index, !rows.is_within(answer.rows), answer.cost};
}

// How many of these rows have another value than the commonest.
int variety(const Column& values, const Rows& rows) {
  std::map<int, int> counts;
  int commonest = 0;
  for (int row = 0; row < sample_rows; ++row) {
    if (rows.has(row)) commonest = std::max(commonest, ++counts[values[row]]);
  }
  return rows.count() - commonest;
}

class Joiner {
 public:
  Joiner(const Pieces& pieces, int most_cost, const FitVisitor& visit, const Budget& budget)
      : pieces_(pieces), most_cost_(most_cost), visit_(visit), budget_(budget) {}

  double run(double most_work) {
    const auto has_time = [&] { return work_of_a_step * steps_ < most_work; };
    std::vector<CaseList> lists(1);
    finish(lists.front());
    pieces_.has_outcomes() ? pair_tests() : pair_terms();
    for (int cases = 1; cases <= most_cases; ++cases) {
      best_.clear();
      for (const CaseList& list : lists) {
        if (has_time()) extend(list);
      }
      lists.clear();
      for (const auto& [cost, best] : best_) lists.insert(lists.end(), best.begin(), best.end());
      for (const CaseList& list : lists) {
        if (has_time()) finish(list);
      }
    }
    return work_of_a_step * steps_;
  }

 private:
  void offer(const Phrase& phrase, int cost) { most_cost_ = visit_({phrase, cost}); }

  void pair_tests() {
    const auto& tests = pieces_.tests();
    for (const Piece& first :
         std::span(tests).first(std::min(tests.size(), tests.size() / 8 + 500))) {
      if (2 * first.cost + 2 > most_cost_) return;
      steps_ += 50;
      const Rows wanted = first.rows ^ pieces_.losses();
      for (const Rows& rows : {wanted, wanted ^ ~fitted_rows}) {
        const std::optional<Piece> second = pieces_.find_test(rows);
        if (!second || first.cost + second->cost + 2 > most_cost_) continue;
        offer(pieces_.difference_phrase(first.index, second->index, second->rows != rows),
              first.cost + second->cost + 2);
      }
    }
  }

  void pair_terms() {
    const Terms& terms = pieces_.terms();
    Column wanted(sample_rows);
    for (int cost = 1; cost < pieces_.cost_reached() && 2 * cost + 1 <= most_cost_; ++cost) {
      budget_.check();
      for (const Terms::Operand& known : terms.operands(cost)) {
        const auto look_for = [&](auto undo, const char* symbol, Binding binding, bool is_second) {
          std::ranges::transform(pieces_.values(), known.column, wanted.begin(), undo);
          steps_ += sample_rows / 3.0;
          const std::optional<int> other = terms.find(wanted);
          if (!other || known.magnitude == 0) return;
          const int sum = cost + terms.node(*other).cost + (binding == Binding::bits ? 4 : 2);
          if (sum > most_cost_) return;
          offer(infix(terms.phrase(is_second ? *other : known.term), symbol, binding,
                      terms.phrase(is_second ? known.term : *other)),
                sum);
        };
        look_for(std::minus(), "+", Binding::sum, true);
        look_for(std::plus(), "-", Binding::sum, true);
        look_for([](int value, int cell) { return cell - value; }, "-", Binding::sum, false);
        look_for(std::bit_xor(), "^", Binding::bits, true);
      }
    }
  }

  // Offers the list with each of the first few last answers that complete it.
  void finish(const CaseList& list) {
    budget_.check();
    std::span answers(pieces_.answers());
    const int earned = list.cases.empty()
                           ? most_cost_
                           : variety(pieces_.values(), list.open) + cost_of_an_exception;
    for (int tries = 0; tries < 3; ++tries) {
      const Piece* last = first_right(answers, list.open, pieces_.has_outcomes(),
                                      std::min(earned, most_cost_ - list.cost), steps_);
      // After a constant, a constant would only restate the last test.
      if (last == nullptr || (last->index == Pieces::always && !list.cases.empty() &&
                              list.cases.back().answer.index == Pieces::always))
        return;
      offer(phrase_of(list, choice_of(*last, list.open)), list.cost + last->cost);
      answers = answers.subspan(last - answers.data() + 1);
    }
  }

  // The cheaper a test, the more answers it is tried with.
  void extend(const CaseList& list) {
    budget_.check();
    const auto& tests = pieces_.tests();
    const std::span answers(pieces_.answers());
    const bool has_outcomes = pieces_.has_outcomes();
    const std::size_t all = std::max(tests.size(), answers.size());
    const std::size_t reach = list.cases.empty() ? 20 * all + 200'000 : all / 16 + 2000;
    const std::size_t tried = std::min(tests.size(), list.cases.empty() ? all : all / 32 + 2000);
    for (std::size_t rank = 0; rank < tried; ++rank) {
      const Piece& test = tests[rank];
      const int spare = most_cost_ - list.cost - test.cost - cheapest_answer;
      if (spare < 0) return;
      const Rows passing = list.open & test.rows;
      if (passing.is_empty() || passing == list.open) continue;
      const auto some = answers.first(std::min(answers.size(), reach / (rank + 8) + 1));
      for (const bool is_negated : {false, true}) {
        const Rows side = is_negated ? list.open ^ passing : passing;
        const Piece* answer = first_right(some, side, has_outcomes, spare, steps_);
        if (answer == nullptr || test.cost + answer->cost > side.count() + cost_of_an_exception)
          continue;
        const int cost = list.cost + test.cost + answer->cost + (answer->cost == 0 ? 0 : 2);
        keep(list, {{test.index, is_negated, test.cost}, choice_of(*answer, side)},
             list.open ^ side, cost);
      }
    }
    steps_ += 4.0 * static_cast<double>(tried);
  }

  void keep(const CaseList& shorter, const Case& added, const Rows& open, int cost) {
    const int open_count = open.count();
    std::vector<CaseList>& best = best_[cost];
    if (best.size() == lists_of_a_cost && open_count >= best.back().open_count) return;
    if (std::ranges::contains(best, open, &CaseList::open)) return;
    if (best.size() == lists_of_a_cost) best.pop_back();
    CaseList list{shorter.cases, open, open_count, cost};
    list.cases.push_back(added);
    best.insert(std::ranges::upper_bound(best, open_count, {}, &CaseList::open_count), list);
  }

  Phrase phrase_of(const CaseList& list, const Choice& last) const {
    Phrase rest = pieces_.answer_phrase(last.index, last.is_negated);
    for (std::size_t at = list.cases.size(); at-- > 0;) {
      const auto& [test, answer] = list.cases[at];
      if (answer.index != Pieces::always) {
        rest = conditional(pieces_.test_phrase(test.index, test.is_negated),
                           pieces_.answer_phrase(answer.index, answer.is_negated), rest);
      } else if (answer.is_negated) {
        rest = infix(pieces_.test_phrase(test.index, !test.is_negated), "&&", Binding::both, rest);
      } else {
        rest = infix(pieces_.test_phrase(test.index, test.is_negated), "||", Binding::either, rest);
      }
    }
    return rest;
  }

  const Pieces& pieces_;
  int most_cost_;
  const FitVisitor& visit_;
  const Budget& budget_;
  std::map<int, std::vector<CaseList>> best_;  // by cost
  double steps_ = 0;
};

template <class Item>
std::vector<Item> best_few(const std::multimap<int, Item, std::greater<>>& by_merit) {
  std::vector<Item> best;
  for (auto at = by_merit.begin(); at != by_merit.end() && best.size() < 12; ++at) {
    best.push_back(at->second);
  }
  return best;
}

}  // namespace

double join_pieces(const Pieces& pieces, int most_cost, double most_work, const FitVisitor& visit,
                   const Budget& budget) {
  return Joiner(pieces, most_cost, visit, budget).run(most_work);
}

std::vector<PartialFit> partial_fits(const Pieces& pieces) {
  std::multimap<int, PartialFit, std::greater<>> by_merit;
  double steps = 0;
  for (const Piece& test : pieces.tests()) {
    if (test.cost > short_filter) break;
    for (const bool is_negated : {false, true}) {
      const Rows side = (is_negated ? ~test.rows : test.rows) & fitted_rows;
      const int merit = variety(pieces.values(), side);
      if (merit < 8) continue;
      const Piece* answer =
          first_right(pieces.answers(), side, pieces.has_outcomes(), short_claim - 1, steps);
      if (answer == nullptr) continue;
      by_merit.insert({merit - 2 * (answer->cost + test.cost),
                       {pieces.test_phrase(test.index, is_negated),
                        pieces.answer_phrase(answer->index, choice_of(*answer, side).is_negated)}});
    }
  }
  return best_few(by_merit);
}

std::vector<Phrase> near_fits(const Pieces& pieces) {
  std::multimap<int, Phrase, std::greater<>> by_merit;
  // It must halve the errors of the best constant.
  int most_wrong = variety(pieces.values(), fitted_rows) / 2;
  for (const Piece& answer : pieces.answers()) {
    if (answer.cost > short_claim) break;
    const int right = (answer.rows & fitted_rows).count();
    const bool is_negated = pieces.has_outcomes() && 2 * right < sample_rows;
    const int wrong = is_negated ? right : sample_rows - 1 - right;
    if (wrong > most_wrong) continue;
    most_wrong = wrong;
    by_merit.insert({-wrong - 2 * answer.cost, pieces.answer_phrase(answer.index, is_negated)});
  }
  return best_few(by_merit);
}

}  // namespace cairn::guessing
