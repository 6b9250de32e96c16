// Numbers the faces of one width densely, in the order of their ascending sizes.
//
// With two piles and up to five stones: (1,1) (1,2) (1,3) (1,4) (2,2) (2,3) are 0 to 5. Faces that
// differ only in their last pile are neighbours. A second numbering, the *slant*, orders the last
// two piles by their sum instead: (1,1) (1,2) (1,3) (2,2) (1,4) (2,3). There, faces are neighbours
// if one stone passes between those two piles.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/game/position.hpp"

namespace cairn {

class FaceRanks {
 public:
  // The faces that begin with some piles: the rank of the last of them, and the stones left.
  struct Prefix {
    std::int64_t last;
    int left;
  };

  // Needs max_total >= width.
  FaceRanks(int width, int max_total) : width_(width), stride_(max_total - width + 1) {
    std::vector<std::int64_t> ways(stride_, 1);  // [s]: ways to add up to s stones to the piles
    higher_.resize((width + 1) * stride_);
    for (int piles = 1; piles <= width; ++piles) {
      for (std::size_t spare = piles; spare < stride_; ++spare) {
        ways[spare] += higher_[piles * stride_ + spare] = ways[spare - piles];
      }
    }
    root_ = {ways.back() - 1, max_total};
  }

  int width() const { return width_; }
  std::int64_t count() const { return root_.last + 1; }
  Prefix root() const { return root_; }

  // Lays the first of the `piles` piles that remain.
  Prefix extend(Prefix prefix, int piles, int size) const {
    return {prefix.last - higher_[piles * stride_ + (prefix.left - piles * size)],
            prefix.left - size};
  }

  // The rank of the face that ends with `rest`.
  std::int64_t rank(Prefix prefix, Piles rest) const {
    auto piles = static_cast<int>(rest.size());
    for (const int size : rest) prefix = extend(prefix, piles--, size);
    return prefix.last;
  }

  // With one pile to go: add its size to get the rank.
  static std::int64_t row(Prefix prefix) { return prefix.last - prefix.left; }

  // With two piles to go, of at least `least` each and `sum` together: add the smaller to get the
  // slant rank.
  static std::int64_t slant(Prefix prefix, int least, int sum) {
    return prefix.last + 1 - pairs(prefix.left - 2 * least) + pairs(sum - 2 * least - 1) - least;
  }

 private:
  // The ways to add up to `spare` stones to two piles.
  static std::int64_t pairs(std::int64_t spare) { return (spare + 2) * (spare + 2) >> 2; }

  int width_;
  std::size_t stride_;
  // [piles][spare]: of the ways to lay these piles at a level with this many stones to spare, those
  // whose first pile is higher.
  std::vector<std::int64_t> higher_;
  Prefix root_{};
};

}  // namespace cairn
