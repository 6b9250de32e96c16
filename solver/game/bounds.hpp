// Sets of positions: the ones a user asks about, and the ones an engine must solve to answer.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>

#include "solver/game/position.hpp"

namespace cairn {

// The positions with exactly this many piles and stones.
struct Layer {
  int piles = 0;
  int total = 0;
};

// The positions with at most this many piles and stones.
struct Domain {
  int piles = 0;
  int max_total = 0;

  bool operator==(const Domain&) const = default;
  bool contains(Domain other) const { return other.piles <= piles && other.max_total <= max_total; }
  bool contains(const Position& position) const {
    return contains(Domain{position.pile_count(), position.total_stones()});
  }
  // Every pile holds a stone.
  int reachable_piles() const { return std::min(piles, max_total); }
};

// The positions of a domain whose piles are capped. Moves may leave this set: in the judge's game
// (100, 100) can become (199). So engines solve Game::closure(), and checks look at the bounds.
struct Bounds {
  int piles = 0;
  int max_size = -1;  // none of the three may be left out
  int max_total = -1;

  // Up to `piles` piles of up to `max_size` stones.
  static Bounds box(int piles, int max_size) {
    const std::int64_t total = std::int64_t{piles} * max_size;
    return {piles, max_size, static_cast<int>(std::clamp<std::int64_t>(total, -1, INT32_MAX))};
  }
  static Bounds of(Domain domain) { return {domain.piles, domain.max_total, domain.max_total}; }

  auto operator<=>(const Bounds&) const = default;
  Domain domain() const { return {piles, max_total}; }
  bool contains(const Position& position) const {
    return domain().contains(position) && position.largest_pile() <= max_size;
  }
  bool contains(const Bounds& other) const {
    const Bounds tight = other.tightened();
    return domain().contains(tight.domain()) && tight.max_size <= max_size;
  }
  // The same positions, with each bound as low as the other two allow.
  Bounds tightened() const;
};

// Throws BadInput if a bound is missing, negative or past the limits on positions.
void require_valid(const Bounds& bounds);

// "up to 10 piles of up to 100 stones", "up to 10 piles and 1,000 stones in all"
std::string describe(const Bounds& bounds);
std::string describe(Domain domain);

// Visits ascending sizes, valid only during the call. Returns false to stop.
using PositionVisitor = std::function<bool(Piles)>;

// Visits the positions of a layer in order. Returns false if the visitor stopped it.
bool for_each_position(Layer layer, int max_size, const PositionVisitor& visit);

// Visits the layers that hold a position of `bounds`, in order, until the visitor returns false.
bool for_each_layer(const Bounds& bounds, const std::function<bool(Layer)>& visit);

}  // namespace cairn
