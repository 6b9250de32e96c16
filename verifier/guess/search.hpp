// Finds the cheapest claim that is right on all of some examples.
//
// Expressions are told apart on a sample of the examples only. A claim that fits the sample is
// then evaluated on the rest, and where it fails, that example joins the sample for a fresh start.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "verifier/guess/joins.hpp"

namespace cairn::guessing {

enum class Wanted {
  losses,
  values,
  formula_in_x,  // for the values of single piles
};

// The claim that states a phrase of that kind.
Claim claim_of(const Phrase& phrase, Wanted wanted);

bool is_right_at(const Claim& claim, const Example& example, bool has_outcomes);

class Search {
 public:
  // The examples are in order, and not all empty.
  Search(std::vector<Example> examples, Wanted wanted, Vocabulary vocabulary, const Budget& budget);

  // Gives up after about `work` in all its calls, where 1e9 takes about a second.
  std::optional<Fit> best_fit(int most_cost, double work);

  // Later fits are right on this too, and are not that phrase.
  void learn(const Example& example) { telling_.push_back(example); }
  void forbid(const Phrase& phrase) { forbidden_.insert(phrase.text); }

  // Of the last call.
  const Pieces& pieces() const { return *pieces_; }

 private:
  // The fit, mended at the empty position, unless it is wrong on some example.
  std::optional<Fit> examine(Fit fit);

  std::vector<Example> examples_;
  std::vector<Example> telling_;  // those that refuted a fit
  std::set<std::string> forbidden_;
  Wanted wanted_;
  Vocabulary vocabulary_;
  const Budget& budget_;
  std::unique_ptr<Pieces> pieces_;
  double spent_ = 0;
};

}  // namespace cairn::guessing
