// Rules that take the same amounts from their picked piles, whatever the sizes.
//
// A *slide* takes fixed amounts, and then any number of further steps along each of its rays:
//   x -> x - d for d in {1, 3}                      the slides (1) and (3)
//   x, y -> x - d, y - d for d in 1..x              (1, 1), with the ray (1, 1)
//   x, y -> x - d, y - e for d in 1..x, e in 1..y   (1, 1), with the rays (1, 0) and (0, 1)
// A choice is a ray if the results are linear in it, and past its upper end one would be negative.
//
// Any other rule that turns one pile into one, and reads the position only in conditions apart from
// its choices, is *listed*: it takes whatever amounts it is found to take from each size.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "solver/game/rule.hpp"

namespace cairn {

inline constexpr std::size_t most_rays = 4;

using Amounts = std::array<int, most_picked>;  // by picked pile; none is negative

struct Slide {
  Amounts base;               // it takes from every pile that a ray takes from
  std::vector<Amounts> rays;  // ascending

  auto operator<=>(const Slide&) const = default;
};

struct SlidingRule {
  const Rule* rule;
  std::vector<int> conditions;  // terms that must hold; they read the picks, n, total, min and max
  std::vector<Slide> slides;
  std::optional<Rule> listed = {};  // in place of slides: the rule without those conditions
};

// The same moves as the rule's, among piles of up to `max_size`, if it can be put in this form.
// The rule must never fault, and must lower the total.
std::optional<SlidingRule> as_slides(const Rule& rule, int max_size);

}  // namespace cairn
