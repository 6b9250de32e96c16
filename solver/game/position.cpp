#include "solver/game/position.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/budget/errors.hpp"

namespace cairn {

void require_valid(Piles piles) {
  std::int64_t total = 0;
  for (const int size : piles) {
    if (size < 0) throw BadInput(fmt::format("a pile cannot hold {} stones", size));
    total += size;
  }
  static_assert(most_piles == 1'000 && most_stones == 10'000'000);
  if (total > most_stones || std::ssize(piles) - std::ranges::count(piles, 0) > most_piles) {
    throw BadInput("a position may have at most 1,000 piles and 10,000,000 stones");
  }
}

void Position::assign(Piles piles) {
  sizes_.clear();
  sizes_.reserve(piles.size());
  std::int64_t total = 0;
  int signs = 0;
  for (const int size : piles) {
    if (size > 0) sizes_.push_back(size);
    total += size;
    signs |= size;
  }
  if (signs < 0 || total > INT32_MAX) require_valid(piles);
  total_ = static_cast<int>(total);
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
