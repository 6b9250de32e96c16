#include "solver/solution/loss_list.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solver/budget/dense_map.hpp"

namespace cairn {

LayerLosses LayerLosses::joined(Layer layer, std::span<const LayerLosses> parts,
                                const Budget& budget) {
  LayerLosses whole(layer);
  for (const LayerLosses& part : parts) {
    whole.count_ += part.count_;
    whole.digest_ += part.digest_;
  }
  if (whole.count_ == 0) return whole;
  const std::size_t bytes = whole.count_ * whole.stride_ + sizeof(int);
  budget.reserve(static_cast<double>(bytes));
  whole.bytes_.reserve(bytes);
  for (const LayerLosses& part : parts) {
    whole.bytes_.insert(whole.bytes_.end(), part.bytes_.data(),
                        part.bytes_.data() + part.count_ * part.stride_);
  }
  whole.bytes_.resize(bytes);
  return whole;
}

std::size_t LayerLosses::count_before(Piles prefix) const {
  std::vector<int> sizes(layer_.piles);
  std::size_t low = 0;
  for (std::size_t high = count_; low < high;) {
    const std::size_t middle = std::midpoint(low, high);
    read(middle, sizes);
    if (std::ranges::lexicographical_compare(sizes, prefix)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

LossList::Columns LossList::empty_columns(Domain domain, const Budget& budget) {
  Columns columns(domain.reachable_piles() + 1);
  budget.reserve(static_cast<double>(sizeof(LayerLosses) * columns.size()) * domain.max_total);
  for (int piles = 0; piles < std::ssize(columns); ++piles) {
    columns[piles].reserve(domain.max_total + 1);
    for (int total = 0; total <= domain.max_total; ++total) {
      columns[piles].emplace_back(Layer{piles, total});
    }
    budget.check();
  }
  return columns;
}

Tally LossList::tally_of(const Bounds& bounds, const Budget& budget) const {
  if (bounds.max_size < bounds.tightened().max_total) return Solution::tally_of(bounds, budget);
  const Domain part = bounds.tightened().domain();
  std::uint64_t losses = 0;
  Digest digest;
  for (int piles = 0; piles <= part.reachable_piles(); ++piles) {
    for (const LayerLosses& layer : std::span(columns_[piles]).first(part.max_total + 1)) {
      losses += layer.count();
      digest += layer.digest();
    }
  }
  return {losses, digest};
}

bool LossList::is_loss(const Position& position) const {
  const LayerLosses& layer = columns_[position.pile_count()][position.total_stones()];
  const std::size_t index = layer.count_before(position.sizes());
  if (index == layer.count()) return false;
  std::vector<int> sizes(position.pile_count());
  layer.read(index, sizes);
  return std::ranges::equal(sizes, position.sizes());
}

bool LossList::visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const {
  const LayerLosses& losses = columns_[layer.piles][layer.total];
  std::vector<int> sizes(layer.piles);
  for (std::size_t index = 0; index < losses.count(); ++index) {
    losses.read(index, sizes);
    if ((sizes.empty() || sizes.back() <= max_size) && !visit(sizes)) return false;
  }
  return true;
}

std::optional<Position> LossList::smallest_loss_in_reach(const Position& from,
                                                         const Budget& budget) const {
  if (game().transfer() != Transfer::any) return Solution::smallest_loss_in_reach(from, budget);
  std::optional<Position> smallest;
  Pulse pulse(budget);
  // Free transfers give far more moves than there are losses, so try the losses instead.
  for (int total = from.total_stones() - from.largest_pile();
       total < from.total_stones() && !smallest; ++total) {
    for (int piles = from.pile_count() - 1; piles <= from.pile_count() && !smallest; ++piles) {
      for_each_loss({piles, total}, total, [&](Piles sizes) {
        pulse.step(16);
        const Position loss(sizes);
        if (move_to(from.sizes(), Transfer::any, loss)) smallest = loss;
        return !smallest;
      });
    }
  }
  return smallest;
}

}  // namespace cairn
