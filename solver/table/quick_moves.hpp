// The moves of a rule that cannot fault, without their order, their places or their repeats.
//
// With no faults to keep apart, each term can be worked out as soon as the names that it reads are
// chosen, and only then. So can each condition of the guard and each result, which ends a hopeless
// line of choices early. The `each` choices come last, one other pile at a time.
//
// RuleMoves is the plain twin, and takes over for the rules and positions that do not suit this.
#pragma once

#include <array>
#include <vector>

#include "solver/game/rule_moves.hpp"
#include "solver/table/loss_parts.hpp"
#include "solver/table/own_vector.hpp"

namespace cairn {

// Each thread needs its own. The game's facts must show that the total never rises.
class QuickMoves {
 public:
  // Refers to something that is given the ascending sizes after a move, and returns true to stop.
  // It is not a std::function, which passes the sizes through memory and slows each move.
  class Accept {
   public:
    template <class Callable>
    Accept(const Callable& callable)
        : callable_(&callable), call_([](const void* at, Piles sizes) {
            return (*static_cast<const Callable*>(at))(sizes);
          }) {}

    bool operator()(Piles sizes) const { return call_(callable_, sizes); }

   private:
    const void* callable_;
    bool (*call_)(const void*, Piles);
  };

  QuickMoves(const Rule& rule, const Budget& budget);

  // Offers each move from the ascending `sizes`, and says whether one was accepted. With `parts`,
  // it may leave out those that reach none of its losses.
  bool any_move(Piles sizes, const Accept& accept, const LossParts* parts = nullptr);

 private:
  // Works out one term. Its operands are registers: the rule's slots, and then its terms.
  struct Step {
    Term term;
    int target;
  };
  using Steps = std::vector<Step>;

  // What can be done once the piles are picked, a choice is made, or all `each` choices are.
  struct Stage {
    Steps steps;
    std::vector<int> conditions;
    std::vector<int> results;
  };

  // The piles that the move is so far known to leave.
  struct Left {
    int count = 0;
    int total = LossParts::unknown_total;  // of all that it will leave
    std::int64_t room = 0;                 // for more stones
    std::uint64_t key = 0;
  };

  bool compile();
  int register_of(int term) const;
  Step step_of(int term) const;
  Steps steps_at_a_pile(const std::vector<int>& roots) const;

  void run(const Steps& steps);
  std::int64_t value_of(const Term& term, std::int64_t a, std::int64_t b);
  std::int64_t gather(int aggregate);
  void turn_to(int other);
  bool foresee_total(Left& left) const;
  bool leave(std::int64_t size, Left& left);
  bool leave_other(int other, Left& left);
  template <class Visit>
  bool any_member(int choice, std::int64_t least, Visit visit);

  bool pick(int count);
  bool enter(int stage, Left left);
  bool hand_out(int other, int each, Left left);
  bool finish(Left left);

  const Rule& rule_;
  RuleMoves literal_;
  Pulse pulse_;
  std::vector<int> once_;         // the choices that are made once
  std::vector<int> each_;         // those made for each other pile
  std::vector<bool> is_by_pile_;  // by term: it differs from one other pile to the next
  std::vector<Stage> stages_;
  std::vector<Steps> set_steps_;   // by choice
  std::vector<Steps> body_steps_;  // by aggregate
  Steps rest_steps_;
  int rest_register_ = 0;
  bool is_compiled_ = false;

  Piles sizes_;
  const Accept* accept_ = nullptr;
  const LossParts* parts_ = nullptr;
  bool gave_up_ = false;
  OwnVector<std::int64_t> registers_;
  std::array<int, most_picked> picked_{};  // indexes of piles
  OwnVector<int> others_;                  // their sizes, ascending
  OwnVector<std::int64_t> handed_;         // by other pile, then `each` choice
  OwnVector<int> left_;
  OwnVector<int> sorted_;
};

}  // namespace cairn
