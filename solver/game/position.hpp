// A position: a multiset of pile sizes.
#pragma once

#include <compare>
#include <initializer_list>
#include <span>
#include <string>

#include <boost/container/small_vector.hpp>

namespace cairn {

// The largest positions accepted. They keep a pile count times a total inside 64 bits, any total
// inside 32, and recursion over the piles inside a worker's stack.
inline constexpr int most_piles = 1'000;
inline constexpr int most_stones = 10'000'000;

// For the player to move.
enum class Outcome { loss, win };

// Pile sizes as they lie on the table: in any order, and perhaps with empty piles.
using Piles = std::span<const int>;

// Throws BadInput if a size is negative, or the piles are past the limits.
void require_valid(Piles piles);

class Position {
 public:
  Position() = default;

  // Sorts the piles and drops the empty ones. Throws BadInput at a negative size.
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
  boost::container::small_vector<int, 10> sizes_;
  int total_ = 0;
};

// "(3, 1, 4, 2)", or "()" for no piles.
std::string to_string(Piles piles);
inline std::string to_string(const Position& position) { return to_string(position.sizes()); }
inline const char* to_string(Outcome outcome) { return outcome == Outcome::win ? "win" : "loss"; }

}  // namespace cairn
