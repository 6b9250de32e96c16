// What claims are put together from: tests, each with the rows where it holds, and answers, each
// with the rows where it is right. Of outcomes, the tests are the answers too.
//
// As with terms, only the cheapest is kept of those that have the same rows.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "verifier/guess/features.hpp"

namespace cairn::guessing {

struct Piece {
  Rows rows;
  int cost = 0;
  int index = 0;
};

class Pieces {
 public:
  // Of the answer that is always true, which is the first of outcomes.
  static constexpr int always = -1;

  Pieces(std::vector<Example> sample, bool has_outcomes, bool is_of_x, Vocabulary& vocabulary,
         const Budget& budget);

  // Takes in the terms of the next cost, as Terms::grow() does.
  void grow(double most_work);

  int cost_reached() const { return cost_reached_; }
  double work() const { return features_.work() + work_; }
  bool has_outcomes() const { return has_outcomes_; }
  const Column& values() const { return values_; }
  const Terms& terms() const { return features_.terms(); }

  // Cheapest first. Of outcomes, an answer that is wrong on some rows has an opposite that is
  // right.
  const std::vector<Piece>& tests() const { return sorted_tests_; }
  const std::vector<Piece>& answers() const { return sorted_answers_; }

  // The test that holds on exactly these rows, or on exactly the others.
  std::optional<Piece> find_test(const Rows& rows) const;
  const Rows& losses() const { return losses_; }

  Phrase test_phrase(int index, bool is_negated) const;
  Phrase answer_phrase(int index, bool is_negated) const;

  // That exactly one of two tests holds, or with `is_negated` both or neither.
  Phrase difference_phrase(int first, int second, bool is_negated) const;

 private:
  struct Test {
    Comparison comparison;
    std::uint64_t members;  // if not 0, the test is that the term is one of these bits
    int cost;
  };
  struct Answer {
    int term;
    int cost;
    int table;  // if not negative, the answer is that table's entry at the term
  };

  void take_tests(int term, const Column& column);
  void take_answers(int term, const Column& column);
  void add_test(Rows rows, Test test);
  bool settles_much(const Rows& rows) const;

  std::vector<Example> sample_;
  bool has_outcomes_;
  const Budget& budget_;
  Column values_;
  Rows losses_;
  std::vector<int> number_costs_;  // by small number
  Features features_;
  DenseMap<Rows, Test> tests_;  // as they fail on row 1
  DenseMap<Rows, Answer> answers_;
  std::vector<std::vector<int>> tables_;
  std::vector<Piece> sorted_tests_;
  std::vector<Piece> sorted_answers_;
  int cost_reached_ = 0;
  double work_ = 0;
};

}  // namespace cairn::guessing
