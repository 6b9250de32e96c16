// Losses listed one by one, as the table engine finds them.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "solver/solution/solution.hpp"

namespace cairn {

// The losses of one layer, in order. Nim has tens of millions, so each is stored without its last
// pile, which the total gives, in as few bytes a pile as the total allows.
class LayerLosses {
 public:
  explicit LayerLosses(Layer layer = {})
      : layer_(layer),
        width_(layer.total < 0x200 ? 1 : (layer.total < 0x20000 ? 2 : 4)),
        stride_(static_cast<std::size_t>(std::max(layer.piles - 1, 0)) * width_) {}

  // `sizes` must come after every loss added so far.
  void add(Piles sizes, Digest digest) {
    if (bytes_.size() < (count_ + 1) * stride_ + sizeof(int)) {
      bytes_.resize(2 * (count_ + 1) * stride_ + sizeof(int));
    }
    std::uint8_t* at = bytes_.data() + count_++ * stride_;
    for (int pile = 0; pile + 1 < layer_.piles; ++pile, at += width_) {
      std::memcpy(at, &sizes[pile], sizeof(int));
    }
    digest_ += digest;
  }

  // Joins consecutive parts of one layer.
  static LayerLosses joined(Layer layer, std::span<const LayerLosses> parts, const Budget& budget);

  Layer layer() const { return layer_; }
  std::size_t count() const { return count_; }
  Digest digest() const { return digest_; }

  // Writes the sizes of a loss into `sizes`, which has room for exactly its piles.
  void read(std::size_t index, std::span<int> sizes) const {
    const std::uint8_t* at = bytes_.data() + index * stride_;
    const std::uint32_t mask = ~std::uint32_t{0} >> (32 - 8 * width_);
    int left = layer_.total;
    for (int pile = 0; pile + 1 < layer_.piles; ++pile, at += width_) {
      std::uint32_t word = 0;
      std::memcpy(&word, at, sizeof word);
      left -= sizes[pile] = static_cast<int>(word & mask);
    }
    if (!sizes.empty()) sizes.back() = left;
  }

  // How many losses come before all positions that start with `prefix`.
  std::size_t count_before(Piles prefix) const;

 private:
  static_assert(std::endian::native == std::endian::little);

  Layer layer_;
  int width_;
  std::size_t stride_;
  std::size_t count_ = 0;
  Digest digest_;
  std::vector<std::uint8_t> bytes_;  // padded, so that a whole int can be moved at any pile
};

class LossList final : public Solution {
 public:
  using Columns = std::vector<std::vector<LayerLosses>>;  // by pile count, then total

  // Every layer of `domain`, with no losses yet.
  static Columns empty_columns(Domain domain, const Budget& budget);

  LossList(const Job& solved, Columns columns, std::string stopped = "")
      : Solution(solved, std::move(stopped)), columns_(std::move(columns)) {}

  Tally tally_of(const Bounds& bounds, const Budget& budget) const override;
  bool visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const override;

 private:
  bool is_loss(const Position& position) const override;
  std::optional<Position> smallest_loss_in_reach(const Position& from,
                                                 const Budget& budget) const override;

  Columns columns_;
};

}  // namespace cairn
