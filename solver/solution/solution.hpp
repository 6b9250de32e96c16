// What an engine hands back: the outcome of every position within some bounds.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/budget/budget.hpp"
#include "solver/budget/errors.hpp"
#include "solver/game/count.hpp"
#include "solver/solution/digest.hpp"
#include "solver/solution/job.hpp"

namespace cairn {

struct LossColumns;

struct Tally {
  Count losses;
  Digest digest;

  bool operator==(const Tally&) const = default;
};

// Returns a uniform random number in [0, 1).
using RandomFraction = std::function<double()>;

// Safe from several threads at once. The virtual functions work for any engine as they stand, by
// listing positions or moves, and an engine overrides those that it can do faster.
class Solution {
 public:
  virtual ~Solution() = default;

  const Game& game() const { return game_; }
  const Rules& rules() const { return game_.rules(); }
  Measure measure() const { return measure_; }

  // All these positions are decided, and so is each that one move reaches from them.
  const Bounds& bounds() const { return bounds_; }
  Domain domain() const { return bounds_.domain(); }

  // Why the engine stopped short of the bounds it was given, or "". A solution is complete for its
  // own bounds() either way.
  const std::string& stopped() const { return stopped_; }

  // These throw Inconclusive at a position that was not decided.
  Outcome outcome(const Position& position) const;
  int value(const Position& position) const;  // by measure()

  // The move from a win to the smallest loss in reach, checked against the literal rules. There is
  // none from a loss, or where the game is over. When distances are measured, it is the smallest of
  // the nearest losses.
  std::optional<Move> winning_move(Piles piles, const Budget& budget) const;

  // Every winning move that leaves different piles, smallest result first.
  std::vector<Move> winning_moves(Piles piles, const Budget& budget) const;

  // The queries from here on throw Inconclusive unless they lie inside bounds().

  Tally tally(const Bounds& part, const Budget& budget) const;

  // Visits a layer's losses with no pile above `max_size`, in order. False if the visitor stopped.
  bool for_each_loss(Layer layer, int max_size, const PositionVisitor& visit) const;

  // `count` losses within `bounds`, or none if only the empty position loses. Each has a pile count
  // drawn uniformly from those that have losses, and is uniform among the losses of that count.
  // One fraction goes to the count and one to each pile, so every engine draws the same losses.
  // The exception is a sum of piles with too many losses to count, where draws are only near
  // uniform.
  std::vector<Position> draw_losses(std::size_t count, const Bounds& bounds,
                                    const RandomFraction& fraction, const Budget& budget) const;

  // The next two serve the checks, which keep inside bounds() themselves.

  // Sets a bit for each loss among the positions that continue `prefix` (ascending, maybe empty)
  // with `piles` more piles, at least one, each from `least` (at least 1, and no less than the
  // prefix) to `most`. They are numbered from bit 0 in lexicographic order of ascending sizes, and
  // `bits` comes zeroed, with a word to spare. Always false if the engine has no quick way.
  virtual bool read_losses(Piles /*prefix*/, int /*piles*/, int /*least*/, int /*most*/,
                           std::span<std::uint64_t> /*bits*/) const {
    return false;
  }

  // The losses as a diagram, if the engine has one: it is right about the positions of `part`.
  virtual std::shared_ptr<const LossColumns> columns(const Bounds& /*part*/,
                                                     const Budget& /*budget*/) const {
    return nullptr;
  }

 protected:
  Solution(const Job& solved, std::string stopped)
      : game_(solved.game),
        bounds_(solved.bounds),
        measure_(solved.measure),
        stopped_(std::move(stopped)) {}

  virtual bool is_decided(const Position& position) const { return bounds_.contains(position); }

  // Of a decided position.
  virtual bool is_loss(const Position& position) const = 0;
  virtual int value_of(const Position& position) const { return is_loss(position) ? 1 : 0; }

  // These get tight bounds, or a layer that holds a position.
  virtual Tally tally_of(const Bounds& part, const Budget& budget) const;
  virtual bool visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const;
  virtual std::vector<Position> pick_losses(std::size_t count, const Bounds& bounds,
                                            const RandomFraction& fraction,
                                            const Budget& budget) const;

  // Literal moves in their order, from which some that reach no loss may be left out.
  virtual Game::Moves promising_moves(const Budget& budget) const { return game_.moves(budget); }

  virtual std::optional<Position> smallest_loss_in_reach(const Position& from,
                                                         const Budget& budget) const;

 private:
  void require_decided(const Position& position) const;
  Bounds inside_bounds(const Bounds& part) const;

  Game game_;
  Bounds bounds_;
  Measure measure_;
  std::string stopped_;
};

}  // namespace cairn
