// The moves of a written rule, by trying every pick and every choice.
//
// One shortcut keeps that feasible: the rest of a choice is passed over when interval arithmetic
// shows that nothing in it can fault, and that all of it is illegal. Tests compare that with
// Pruning::off, which also makes `any` and `all` look at every pile.
#pragma once

#include <array>
#include <optional>

#include <boost/container/small_vector.hpp>

#include "solver/budget/budget.hpp"
#include "solver/expression/intervals.hpp"
#include "solver/game/moves.hpp"
#include "solver/game/rule.hpp"

namespace cairn {

inline constexpr std::int64_t most_tries = 200'000'000;  // choices at one position

enum class Pruning { on, off };

// Holds its working space, so each thread needs its own, and `accept` must not use it.
class RuleMoves {
 public:
  RuleMoves(const Rule& rule, const Budget& budget, Pruning pruning = Pruning::on,
            int pile_limit = most_piles);

  // Offers each legal move to `accept` until it returns true, and says whether it did. Throws
  // BadInput if an expression has no value, or a move leaves the limits on positions.
  bool any_move(Piles piles, Twins twins, const AcceptMove& accept);

  // What expressions read.
  std::int64_t variable(int slot) const;
  Value aggregate(int index);
  static Value pile(std::int64_t /*index*/) { return {0, Fault::no_entry}; }

 private:
  // Choices are made in order, and an `each` choice for one other pile after another.
  struct Step {
    int choice = 0;
    int other = 0;
  };
  template <class Item>
  using ByPile = boost::container::small_vector<Item, 16>;

  bool pick(int count);
  bool choose(Step step);
  bool choose_between(Step step, Interval values);
  bool choose_one(Step step, std::int64_t value);
  bool finish();
  std::int64_t value_of(int term);

  bool is_hopeless(Step step, Interval values);
  Range range_of(int term, int other);
  Range range_of_choice(int choice, int other);

  const Rule& rule_;
  Pulse pulse_;
  Pruning pruning_;
  bool never_faults_;
  int pile_limit_;

  Piles piles_;
  Twins twins_ = Twins::all;
  const AcceptMove* accept_ = nullptr;
  std::int64_t tries_ = 0;
  std::array<int, most_picked> picked_{};  // indexes of piles
  ByPile<bool> is_free_;                   // neither empty nor picked
  ByPile<int> others_;
  int other_ = 0;                               // the one that `r` and the `each` names refer to
  std::vector<std::int64_t> variables_;         // by slot
  std::vector<ByPile<std::int64_t>> for_each_;  // by choice, then other pile
  ByPile<std::int64_t> sizes_;                  // after the move
  Move move_;

  // While looking for hope: the choice being made, what is left of it, and what is worked out.
  struct Known {
    std::int64_t look = 0;
    int other = 0;
    Range range;
  };
  Step open_step_;
  Interval open_values_{};
  std::int64_t look_ = 0;
  std::vector<Known> known_;  // by term
  std::vector<Range> scratch_;
};

}  // namespace cairn
