// Numbers positions by their ascending sizes, with empty piles in front.
//
// With two piles of up to two stones:  (0,0) (0,1) (0,2) (1,1) (1,2) (2,2)
// The positions that differ only in their last pile are neighbours, and form a *row*.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/game/bounds.hpp"
#include "solver/game/count.hpp"

namespace cairn {

class PositionRanks {
 public:
  // The positions that begin with some piles: the rank of the last of them, and how large a last
  // pile could still be.
  struct Prefix {
    std::int64_t last;
    int room;
  };

  // The positions that get a rank: it heeds only the tighter of the limits on sizes and totals.
  static Bounds span_of(const Bounds& bounds) {
    const Bounds box{bounds.piles, bounds.max_size, INT32_MAX};
    const Bounds domain = Bounds::of(bounds.domain());
    return roughly_count(box) <= roughly_count(domain) ? box : domain;
  }

  explicit PositionRanks(const Bounds& bounds) : PositionRanks(span_of(bounds), 0) {}

  // A box whose rows all start at a last pile of 0, and lie `row_length` apart. A last pile that is
  // not the largest then has a rank too.
  static PositionRanks with_full_rows(int piles, int max_size, int row_length) {
    return {{piles, max_size, INT32_MAX}, row_length};
  }

  std::int64_t count() const { return count_; }

  // All the positions of exactly this many piles, once they are laid from 1 up.
  Prefix root(int piles) const { return roots_[piles]; }

  // Lays the first of the `piles` piles that remain, if it is not the last.
  Prefix extend(Prefix prefix, int piles, int size) const {
    const int spare = prefix.room - size * step(piles);
    return {prefix.last - higher_[(piles - 2) * stride_ + spare], prefix.room - size * spends_};
  }

  // With one pile to go: add its size to get the rank.
  static std::int64_t row(Prefix prefix) { return prefix.last - prefix.room; }

  // The rank of the position that ends with `rest`.
  std::int64_t rank(Prefix prefix, Piles rest) const {
    if (rest.empty()) return 0;
    auto piles = static_cast<int>(rest.size());
    for (const int size : rest.first(piles - 1)) prefix = extend(prefix, piles--, size);
    return row(prefix) + rest.back();
  }
  std::int64_t rank(Piles sizes) const { return rank(roots_[sizes.size()], sizes); }

  // Calls visit(rank) for each way to complete `sizes`, in order, with its last `piles` piles: they
  // hold `stones`, and each from `least` to `most`. Returns false once `visit` has.
  template <class Visit>
  bool for_each_ending(Prefix prefix, std::span<int> sizes, int piles, int stones, int least,
                       int most, Visit& visit) const {
    if (piles == 0) return visit(std::int64_t{0});
    if (piles == 1) {
      sizes.back() = stones;
      return stones > most || visit(row(prefix) + stones);
    }
    int& laid = sizes[sizes.size() - piles];
    const auto first = std::max<std::int64_t>(least, stones - std::int64_t{piles - 1} * most);
    for (int size = static_cast<int>(first), last = stones / piles; size <= last; ++size) {
      const Prefix longer = extend(prefix, piles, laid = size);
      if (piles == 2) sizes.back() = stones - size;
      if (piles == 2
              ? !visit(row(longer) + sizes.back())
              : !for_each_ending(longer, sizes, piles - 1, stones - size, size, most, visit)) {
        return false;
      }
    }
    return true;
  }

 private:
  PositionRanks(const Bounds& span, int row_length)
      : spends_(span.max_total == INT32_MAX ? 0 : 1),
        stride_(span.max_size + 1),
        higher_(std::max(span.piles - 1, 0) * stride_),
        roots_(span.piles + 2) {
    const auto rows = [&](int spare) -> std::int64_t {
      return row_length ? row_length : spare + 1;
    };
    std::vector<std::int64_t> ways(span.piles > 1 ? stride_ : 0);  // to lay the piles, by spare
    for (int spare = 0; spare < std::ssize(ways); ++spare) ways[spare] = rows(spare);
    for (int piles = 2; piles <= span.piles; ++piles) {
      for (std::size_t spare = step(piles); spare < stride_; ++spare) {
        ways[spare] += higher_[(piles - 2) * stride_ + spare] = ways[spare - step(piles)];
      }
    }
    count_ = ways.empty() ? rows(span.max_size) : ways.back();
    Prefix root{count_ - rows(span.max_size) + span.max_size, span.max_size};
    for (int piles = span.piles; piles >= 0; --piles) {
      roots_[piles] = root;
      if (piles > 1) root = extend(root, piles, 0);
    }
  }

  // The room that it takes to raise the first of so many piles by a stone.
  int step(int piles) const { return 1 + (piles - 1) * spends_; }

  int spends_;  // 1 if the piles share their room, as under a limit on the total
  std::size_t stride_;
  // [piles - 2][spare]: of the ways to lay these piles with this much room to spare, those whose
  // first pile is higher.
  std::vector<std::int64_t> higher_;
  std::vector<Prefix> roots_;
  std::int64_t count_ = 0;
};

}  // namespace cairn
