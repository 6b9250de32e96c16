// What a flat claim about outcomes says of the tails that can follow a prefix, a bit for each.
//
// Prefixes that leave the fold in the same state, with as many piles to lay, share one *stage*. A
// stage's bits for long tails are copied together from those of the stages that it leads to, so the
// claim is evaluated once for each stage and size, however many positions there are.
#pragma once

#include <deque>
#include <vector>

#include "verifier/check/flat/flatten.hpp"
#include "verifier/check/walk/tails.hpp"

namespace cairn {

// Of 64 tails. One with no bit set is a wrong guess, or has not been asked about.
struct SaidBits {
  std::uint64_t compared = 0;
  std::uint64_t loss = 0;
  std::uint64_t filtered = 0;
  std::uint64_t fault = 0;

  static SaidBits of(Said said, std::uint64_t tails) {
    return {said > left_out ? tails : 0, said == 1 ? tails : 0, said == left_out ? tails : 0,
            said == claim_has_no_value ? tails : 0};
  }
  template <class Change>
  SaidBits with(Change change) const {
    return {change(compared), change(loss), change(filtered), change(fault)};
  }
  void operator|=(const SaidBits& other) {
    compared |= other.compared;
    loss |= other.loss;
    filtered |= other.filtered;
    fault |= other.fault;
  }
};

struct Stage {
  int piles = 0;  // still to lay
  std::vector<std::int64_t> state;
  // By Tails::number_of(). They are known for the tails that start with a size from `least` to
  // `most`.
  std::vector<SaidBits> bits;
  int least = 1;
  int most = 0;
  // By size and multiplicity, and by size. Both are empty in a stage that is not remembered.
  std::vector<Stage*> next;
  std::vector<std::optional<std::int8_t>> endings;
};

// Each thread needs its own. Once `room` bytes are used up, a new stage lasts only until the next
// one with as many piles.
class Stages {
 public:
  Stages(const FlatClaim& flat, const Bounds& bounds, const Tails& tails, double room,
         const Budget& budget);

  Stage& start(int guess) { return stage_for(fold_.start(bounds_.piles, guess), bounds_.piles); }
  Stage& follow(Stage& stage, int size, int multiplicity);

  // Of the tail whose piles all have this size.
  Said ending(Stage& stage, int size);

  // Works out the stage's bits for the tails that start with a size from `least` to `most`.
  void ask(Stage& stage, int least, int most) {
    if (least < stage.least || most > stage.most) extend(stage, least, most);
  }

 private:
  struct Remembered {
    StateSet states;
    std::deque<Stage> stages;
    double room;
  };

  Stage& stage_for(State state, int piles);
  void forget_bits(Stage& stage) const;
  void extend(Stage& stage, int least, int most);
  void fill(Stage& stage, int least, int most);

  Bounds bounds_;
  const Tails& tails_;
  const Budget& budget_;
  Pulse pulse_;
  Fold fold_;
  std::vector<Remembered> remembered_;  // by piles still to lay
  std::vector<Stage> passing_;
};

}  // namespace cairn
