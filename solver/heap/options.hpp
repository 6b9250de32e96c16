// The options of a pile, which are the values that its moves reach, in as short a form as the
// rule's shape allows. Nim's pile of a million has one slide, and Grundy's game one split.
#pragma once

#include <queue>
#include <span>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "solver/expression/intervals.hpp"
#include "solver/heap/pile_values.hpp"
#include "solver/heap/program.hpp"

namespace cairn::heap {

// One pile of a size from `least` to `most`, in strides, beside piles whose xor is `beside`.
struct Slide {
  int least;
  int most;
  int stride;
  int beside;
  int source;  // the same for the slide of the next pile that is likely to resemble it
};

// The most slides that are followed from pile to pile.
inline constexpr std::size_t most_windows = 64;

// Two piles that hold `stones`, the smaller from `least` to `most`, beside others likewise.
struct Split {
  int stones;
  int least;
  int most;
  int beside;
};

struct Options {
  std::vector<int> values;
  std::vector<std::span<const int>> amounts;  // that may be taken from the pile
  std::vector<Slide> slides;
  std::vector<Split> splits;
  std::int64_t tries = 0;  // choices that were evaluated

  void clear();
};

// Lists one rule's options, for piles in ascending order.
class RuleOptions {
 public:
  // One for each rule. When a pile's options are asked, the smaller sizes must have their values.
  static std::vector<RuleOptions> of(const Game& game, const PileValues& values,
                                     const Budget& budget);

  // False, with only some options added, if a move may fault or leaves a pile that is no smaller.
  bool add(int size, Options& options);

 private:
  template <class Item>
  using Few = boost::container::small_vector<Item, 4>;

  // A linear term: its value at the first choice of a range, and what each further choice adds.
  struct Line {
    std::int64_t start;
    std::int64_t slope;
  };

  RuleOptions(const Rule& rule, int number, const PileValues& values, const Budget& budget);

  bool loop(int depth);
  bool choose(int depth, std::int64_t choice);
  bool choose_divisors(int depth, std::int64_t number);
  bool choose_range(int depth, Interval range);
  bool add_move();
  void set_choice(int depth, std::int64_t choice) {
    program_.set(rule_.slot_of_choice(shape_.loops[depth]), choice, depth + 1);
  }

  // In runs.cpp.
  bool narrow(Interval range, Few<Interval>& stretches, Few<Line>& results);
  bool add_runs(Interval range);
  bool add_run(const Few<Line>& results, std::int64_t first, std::int64_t count, int stride);

  // In amounts.cpp.
  bool add_amounts();
  bool learn_amount(std::int64_t choice);

  const Rule& rule_;
  Shape shape_;
  Program program_;
  int inner_;  // the depth of the inner loop
  int number_;
  bool never_faults_;
  const PileValues& values_;
  const Budget& budget_;
  Pulse pulse_;

  int size_ = 0;
  Options* options_ = nullptr;
  int stretches_ = 0;  // so far, for this pile

  std::vector<std::uint16_t> factors_;               // by number: a prime factor, or 0 for a prime
  std::vector<std::vector<std::int64_t>> divisors_;  // by depth

  std::int64_t choices_learnt_ = 0;
  std::vector<int> amounts_;
  std::priority_queue<int, std::vector<int>, std::greater<>> larger_amounts_;  // than the pile
};

}  // namespace cairn::heap
