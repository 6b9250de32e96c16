// The numbers and the functions of one argument that guesses are built from, each with its cost.
//
// They are the same for every game, except that the numbers in its rules, and their neighbours,
// sums and products, come cheap.
#pragma once

#include <string>
#include <vector>

#include "solver/game/game.hpp"
#include "verifier/claim/claim.hpp"
#include "verifier/guess/phrase.hpp"

namespace cairn::guessing {

struct Number {
  int value;
  int cost;
};

// Defined by its text alone: its values come from the claim evaluator, and are kept in a table.
class Function {
 public:
  static constexpr int largest_argument = 1 << 13;

  // `pattern` has {0} for the argument as it stands, and {1} for it as an operand.
  Function(std::string pattern, Binding binding, int cost, bool is_bounded = false);

  int cost() const { return cost_; }
  bool is_bounded() const { return is_bounded_; }
  bool takes_zero() const { return takes_zero_; }
  Phrase of(const Phrase& argument) const;

  // The values at 0 ... `most`, or further. Where it has none, 0.
  const std::vector<int>& values(int most);

 private:
  Value at(int argument) const;

  std::string pattern_;
  Binding binding_;
  int cost_;
  bool is_bounded_;
  Claim claim_;
  bool takes_zero_;
  std::vector<int> values_;
};

struct Vocabulary {
  explicit Vocabulary(const Game& game);

  std::vector<Number> numbers;  // ascending
  std::vector<Function> functions;
  // Formulas in x that are known to matter, such as a pile's value in normal play.
  std::vector<Fit> known = {};
};

// Those of Game::numbers() that search can reach past.
std::vector<int> numbers_in(const Game& game);

}  // namespace cairn::guessing
