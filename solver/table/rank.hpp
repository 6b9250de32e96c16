// Numbers the faces of one width densely, in either of two orders.
//
// With two piles and up to five stones:
//   by_sizes   (1,1) (1,2) (1,3) (1,4) (2,2) (2,3)   neighbours differ by a stone in the last pile
//   by_total   (1,1) (1,2) (1,3) (2,2) (1,4) (2,3)   a stone passes between their last two piles
#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "solver/game/position.hpp"

namespace cairn {

class FaceRanks {
 public:
  enum class Order { by_sizes, by_total };

  // The faces that begin with some piles: the rank of the last of them, and the stones left.
  struct Prefix {
    std::int64_t last;
    int left;
  };

  // Needs max_total >= width.
  FaceRanks(Order order, int width, int max_total)
      : width_(width),
        max_total_(max_total),
        stride_(max_total - width + 1),
        higher_((width + 1) * stride_),
        ends_(stride_, order == Order::by_sizes ? 1 : 0) {
    // [spare]: the ways to add up to, or exactly, that many stones to the piles
    std::vector<std::int64_t>& ways = ends_;
    ways[0] = 1;
    for (int piles = 1; piles <= width; ++piles) {
      for (std::size_t spare = piles; spare < stride_; ++spare) {
        ways[spare] += higher_[piles * stride_ + spare] = ways[spare - piles];
      }
    }
    if (order == Order::by_total) std::partial_sum(ways.begin(), ways.end(), ends_.begin());
  }

  int width() const { return width_; }
  std::int64_t count() const { return ends_.back(); }

  // By sizes: all the faces. By total: those with exactly this total.
  Prefix root() const { return root(max_total_); }
  Prefix root(int total) const { return {ends_[total - width_] - 1, total}; }

  // Lays the first of the `piles` piles that remain.
  Prefix extend(Prefix prefix, int piles, int size) const {
    return {prefix.last - higher_[piles * stride_ + (prefix.left - piles * size)],
            prefix.left - size};
  }

  // Lays the first few of the `piles` piles that remain.
  Prefix extend(Prefix prefix, int piles, Piles sizes) const {
    for (const int size : sizes) prefix = extend(prefix, piles--, size);
    return prefix;
  }

  // The rank of the face that ends with `rest`.
  std::int64_t rank(Prefix prefix, Piles rest) const {
    return extend(prefix, static_cast<int>(rest.size()), rest).last;
  }

  // By sizes, with one pile to go: add its size to get the rank.
  static std::int64_t row(Prefix prefix) { return prefix.last - prefix.left; }

  // By total, with two piles to go: add the size of the smaller to get the rank.
  static std::int64_t slant(Prefix prefix) { return prefix.last - (prefix.left >> 1); }

 private:
  int width_;
  int max_total_;
  std::size_t stride_;
  // [piles][spare]: of the ways to lay these piles at a level with this many stones to spare, those
  // whose first pile is higher.
  std::vector<std::int64_t> higher_;
  std::vector<std::int64_t> ends_;  // [spare]: how many faces have up to that many spare stones
};

}  // namespace cairn
