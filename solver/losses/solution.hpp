// What an engine hands back: the losing positions of a domain. All its other positions win.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solver/game/bounds.hpp"
#include "solver/game/count.hpp"
#include "solver/game/moves.hpp"
#include "solver/losses/digest.hpp"
#include "solver/run/budget.hpp"

namespace cairn {

struct Tally {
  Count losses;
  Digest digest;

  bool operator==(const Tally&) const = default;
};

// Returns a uniform random number in [0, 1).
using RandomFraction = std::function<double()>;

// Every query must lie inside domain(). All are safe from several threads at once.
class Solution {
 public:
  virtual ~Solution() = default;

  const Rules& rules() const { return rules_; }
  Domain domain() const { return domain_; }

  // Why the engine stopped short of the domain it was given, or "". A solution is complete for its
  // own domain() either way.
  const std::string& stopped() const { return stopped_; }

  Outcome outcome(const Position& position) const;

  // The move from a win to the smallest loss in reach, checked against the literal rules. There is
  // none from a loss, or where the game is over.
  std::optional<Move> winning_move(Piles piles, const Budget& budget) const;

  virtual Tally tally(Domain part, const Budget& budget) const = 0;

  // Visits a layer's losses with no pile above `max_size`, in order. False if the visitor stopped.
  virtual bool for_each_loss(Layer layer, int max_size, const PositionVisitor& visit) const = 0;

  // `count` losses within `bounds`, or none if only the empty position loses. Each has a pile count
  // drawn uniformly from those that have losses, and is uniform among the losses of that count.
  // One fraction goes to the count and one to each pile, so every engine draws the same losses.
  virtual std::vector<Position> draw_losses(std::size_t count, const Bounds& bounds,
                                            const RandomFraction& fraction,
                                            const Budget& budget) const = 0;

 protected:
  Solution(Rules rules, Domain domain, std::string stopped)
      : rules_(std::move(rules)), domain_(domain), stopped_(std::move(stopped)) {}

  virtual bool is_loss(const Position& position) const = 0;
  virtual std::optional<Position> smallest_loss_in_reach(const Position& from,
                                                         const Budget& budget) const = 0;

 private:
  Rules rules_;
  Domain domain_;
  std::string stopped_;
};

}  // namespace cairn
