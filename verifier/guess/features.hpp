// The terms of whole positions: their names, such as `total`, aggregates of the terms of a pile,
// such as `xor(x % 4)`, and all that is built on those.
#pragma once

#include <span>
#include <vector>

#include "verifier/guess/sample.hpp"
#include "verifier/guess/terms.hpp"

namespace cairn::guessing {

class Features {
 public:
  // With `is_of_x`, the sample is of single piles, and the terms are in `x`.
  Features(std::span<const Example> sample, bool is_of_x, Vocabulary& vocabulary,
           Terms::Visitor visit, const Budget& budget);

  // As Terms::grow().
  void grow(int cost, double most_work);

  double work() const { return terms_.work() + bodies_.work() + gathered_cells_; }
  const Terms& terms() const { return terms_; }

 private:
  void name_positions(int cost);
  void name_piles(int cost);
  void gather_all(int cost, double most_work);
  void gather(Terms::Form form, int number, int cost, const Terms::Operand& body);

  std::span<const Example> sample_;
  bool is_of_x_;
  const Vocabulary& vocabulary_;
  // The bodies have a row for each pile of the sample. Those of a position end at its entry here.
  std::vector<int> ends_;
  int most_piles_ = 0;
  Terms bodies_;
  Terms terms_;
  Column running_;
  Column gathered_ = Column(sample_rows);
  double gathered_cells_ = 0;
};

}  // namespace cairn::guessing
