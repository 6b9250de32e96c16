// A position of the stone game: a multiset of pile sizes.
#pragma once

#include <compare>
#include <initializer_list>
#include <span>
#include <string>

#include <boost/container/vector.hpp>

namespace cairn {

// For the player to move.
enum class Outcome { loss, win };

// Pile sizes as they lie on the table: in any order, and perhaps with empty piles.
using Piles = std::span<const int>;

class Position {
 public:
  Position() = default;

  // Sorts the piles and drops the empty ones.
  explicit Position(Piles piles) { assign(piles); }
  Position(std::initializer_list<int> piles) : Position(Piles(piles.begin(), piles.size())) {}
  void assign(Piles piles);

  // Ascending, and all above zero.
  Piles sizes() const { return {sizes_.data(), sizes_.size()}; }
  int pile_count() const { return static_cast<int>(sizes_.size()); }
  int total_stones() const { return total_; }
  int largest_pile() const { return sizes_.empty() ? 0 : sizes_.back(); }

  // Fewest stones first, then fewest piles, then by ascending sizes.
  std::strong_ordering operator<=>(const Position& other) const;
  bool operator==(const Position& other) const { return sizes_ == other.sizes_; }

 private:
  boost::container::vector<int> sizes_;
  int total_ = 0;
};

// "(3, 1, 4, 2)", or "()" for no piles.
std::string to_string(Piles piles);
inline std::string to_string(const Position& position) { return to_string(position.sizes()); }
inline const char* to_string(Outcome outcome) { return outcome == Outcome::win ? "win" : "loss"; }

}  // namespace cairn
