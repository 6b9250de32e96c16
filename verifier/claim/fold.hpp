// A claim as a fold over a position's runs of equal piles, smallest first.
//
// (1, 3, 3) is start(3), step(size 1, once), step(size 3, twice), finish. The state holds only what
// the claim goes on to read, so many prefixes share a state, and both ways of checking can treat
// those alike. A fault inside an aggregate is part of the state: it counts only if the claim then
// reads that aggregate.
//
// No aggregate may be a mex, or read `max` or another aggregate, and no pile may be read by its
// index. verifier/check/flat/flatten.hpp rewrites claims into that form.
#pragma once

#include <span>
#include <vector>

#include "solver/budget/dense_map.hpp"
#include "solver/game/position.hpp"
#include "verifier/claim/claim.hpp"

namespace cairn {

// What the leaves of a claim stand for, within a fold.
struct Bindings {
  std::array<std::int64_t, Claim::index + 2> variables = {};  // the last is Fold::guess
  std::span<const std::int64_t> aggregates = {};
  std::uint64_t aggregate_faults = 0;  // a bit each; value_at() tells which kind of fault

  std::int64_t variable(int slot) const { return variables[slot]; }
  Value aggregate(int at) const {
    return {aggregates[at], (aggregate_faults >> at & 1) != 0 ? Fault::overflow : Fault::none};
  }
  static Value pile(std::int64_t /*index*/) { return {0, Fault::no_entry}; }
};

using State = std::span<const std::int64_t>;

// Remembers what each run adds, so each thread needs its own.
class Fold {
 public:
  // One more variable, which start() sets and nothing changes.
  static constexpr int guess = Claim::index + 1;
  static constexpr int most_aggregates = 63;

  Fold(const Claim& claim, const Budget& budget);

  const Claim& claim() const { return claim_; }

  // The words in a state.
  std::size_t width() const { return next_.size(); }

  // The states returned are valid until the next call.
  State start(int pile_count, int guessed = 0);
  State step(State state, int size, int multiplicity);
  Value finish(State state, int largest) const;

  // If not, runs of all sizes are alike to the claim.
  bool reads_sizes() const { return any_reads_size_ || reads_largest_; }

  // The aggregates of a state, its guess, and its pile count and next index, or 0 for either that
  // the claim never reads.
  static Bindings bindings_of(State state);

  // Blanks out one aggregate.
  static void forget(std::span<std::int64_t> state, std::size_t aggregate);
  static void forget_guess(std::span<std::int64_t> state);

 private:
  struct Run {
    int size;
    int multiplicity;
    std::int64_t place;

    bool operator==(const Run&) const = default;
    std::uint64_t hash() const { return mix_hash(mix_hash(size, multiplicity), place); }
  };
  // What a run adds to one aggregate. A sum is checked for overflow after each run.
  struct Share {
    __int128_t amount = 0;
    Fault fault = Fault::none;
  };

  std::span<const Share> shares_of(Run run);
  Share share_of(std::size_t aggregate, Run run) const;

  const Claim& claim_;
  const Budget& budget_;
  Pulse pulse_;
  bool reads_pile_count_;
  bool reads_largest_;
  std::vector<bool> reads_index_;  // by aggregate
  bool any_reads_index_ = false;
  bool any_reads_size_ = false;
  std::vector<std::int64_t> next_;
  DenseMap<Run, bool> runs_;
  std::vector<Share> shares_;  // for each run in runs_, one for each aggregate
};

// Numbers the different states of one fold.
class StateSet {
 public:
  explicit StateSet(std::size_t width) : width_(width) {}

  std::uint32_t find(State state) const;  // or HashIndex::absent
  std::uint32_t number_of(State state, const Budget& budget);
  State operator[](std::size_t number) const { return {words_.data() + number * width_, width_}; }
  std::size_t size() const { return size_; }
  std::size_t width() const { return width_; }
  void clear();

 private:
  std::size_t width_;
  std::size_t size_ = 0;
  std::vector<std::int64_t> words_;
  HashIndex index_;
};

}  // namespace cairn
