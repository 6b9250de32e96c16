// Sets of positions: the ones a user asks about, and the ones an engine must solve to answer.
#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "solver/game/position.hpp"

namespace cairn {

// The largest bounds accepted. They keep a pile count times a total inside 64 bits, any total
// inside 32, and recursion over the piles inside a worker's stack.
inline constexpr int most_piles = 1'000;
inline constexpr int most_stones = 10'000'000;

// The positions with exactly this many piles and stones.
struct Layer {
  int piles = 0;
  int total = 0;
};

// The positions with at most this many piles and stones. No move leaves a domain.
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

// The positions of a domain whose piles are capped. Moves do leave this set: (100, 100) can become
// (199). So engines solve the domain, and checks look at the bounds.
struct Bounds {
  int piles = 0;
  int max_size = 0;
  int max_total = 0;

  // Up to `piles` piles of up to `max_size` stones.
  static Bounds box(int piles, int max_size) { return {piles, max_size, piles * max_size}; }

  auto operator<=>(const Bounds&) const = default;
  Domain domain() const { return {piles, max_total}; }
  bool contains(const Position& position) const {
    return domain().contains(position) && position.largest_pile() <= max_size;
  }
  // The same positions, with each bound as low as the other two allow.
  Bounds tightened() const;
};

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
