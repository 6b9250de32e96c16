#include "solver/game/position.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace cairn {

void Position::assign(Piles piles) {
  sizes_.clear();
  sizes_.reserve(piles.size());
  total_ = 0;
  for (const int size : piles) {
    if (size > 0) sizes_.push_back(size);
    total_ += size;
  }
  std::sort(sizes_.data(), sizes_.data() + sizes_.size());
}

std::strong_ordering Position::operator<=>(const Position& other) const {
  if (total_ != other.total_) return total_ <=> other.total_;
  if (pile_count() != other.pile_count()) return pile_count() <=> other.pile_count();
  const Piles ours = sizes();
  const Piles theirs = other.sizes();
  return std::lexicographical_compare_three_way(ours.begin(), ours.end(), theirs.begin(),
                                                theirs.end());
}

std::string to_string(Piles piles) { return fmt::format("({})", fmt::join(piles, ", ")); }

}  // namespace cairn
