#include "verifier/contest/cases/patterns.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <boost/container/flat_map.hpp>

namespace cairn {
namespace {

// Where 16 and 32 bits, floats and doubles run out, and a square passes 31 or 63 bits.
constexpr std::array<std::int64_t, 11> landmarks = {
    1 << 15,   46'341,        1 << 16,   1 << 24,   1'000'000'007, 1LL << 31,
    1LL << 31, 3'037'000'500, 1LL << 32, 1LL << 32, 1LL << 53};

Sizes plain_piles(std::int64_t count, Interval sizes, Dice& dice) {
  Sizes piles(count);
  for (std::int64_t& size : piles) size = dice.between(sizes.least, sizes.most);
  return piles;
}

// Among many piles, this has both small ones and large.
Sizes mixed_magnitudes(std::int64_t count, Interval sizes, Dice& dice) {
  Sizes piles(count);
  for (std::int64_t& size : piles) size = dice.any_magnitude(sizes.most);
  return piles;
}

Sizes zero_xor(std::int64_t count, Interval sizes, Dice& dice) {
  Sizes piles = plain_piles(count, sizes, dice);
  piles.back() = std::accumulate(piles.begin(), piles.end() - 1, std::int64_t{0}, std::bit_xor());
  return piles;
}

Sizes repeated_sizes(std::int64_t count, Interval sizes, Dice& dice) {
  // Every size comes equally often, or each a few times.
  const std::int64_t always = std::array<std::int64_t, 6>{0, 0, 2, 2, 3, count}[dice.below(6)];
  Sizes piles;
  for (std::int64_t left = count; left > 0;) {
    std::int64_t copies = always > 0 ? always : dice.between(2, 4);
    if (left - copies < 2) copies = left;
    piles.insert(piles.end(), copies, dice.between(sizes.least, sizes.most));
    left -= copies;
  }
  return piles;
}

// The second half is the first, with some stones moved between two of its piles.
Sizes equal_halves(std::int64_t count, Interval sizes, Dice& dice) {
  Sizes piles = plain_piles(count, sizes, dice);
  const std::int64_t half = count / 2;
  if (half == 0) return piles;
  std::copy_n(piles.begin(), half, piles.begin() + half);
  std::int64_t& giver = piles[half + dice.below(half)];
  std::int64_t& taker = piles[half + dice.below(half)];
  const std::int64_t moved = dice.between(0, std::min(giver - 1, sizes.most - taker));
  giver -= moved;
  taker += moved;
  return piles;
}

Sizes outermost_sizes(std::int64_t count, Interval sizes, Dice& dice) {
  const std::array<std::int64_t, 4> ends = {1, std::min<std::int64_t>(2, sizes.most),
                                            std::max<std::int64_t>(1, sizes.most - 1), sizes.most};
  Sizes piles(count);
  for (std::int64_t& size : piles) size = dice.pick(ends);
  return piles;
}

// Consecutive sizes, from 1 or from anywhere, or else the multiples of a common factor.
Sizes evenly_spaced(std::int64_t count, Interval sizes, Dice& dice) {
  if (sizes.most < count) return plain_piles(count, sizes, dice);
  const std::int64_t step = dice.one_in(2) ? 1 : dice.any_magnitude(sizes.most / count);
  const std::int64_t first = dice.one_in(2) ? 1 : dice.between(1, sizes.most / step - count + 1);
  Sizes piles(count);
  for (std::int64_t pile = 0; pile < count; ++pile) piles[pile] = (first + pile) * step;
  if (dice.one_in(2)) piles.back() = dice.between(piles.back(), sizes.most);
  return piles;
}

}  // namespace

std::vector<Sizes> extreme_piles(const CaseBounds& bounds) {
  std::vector<Sizes> extremes;
  const auto tallest = [&](std::int64_t count) {
    return std::min(bounds.max_size, bounds.max_total.value_or(INT64_MAX) - (count - 1));
  };
  extremes.emplace_back(bounds.piles, bounds.fullest(bounds.piles));
  extremes.emplace_back(bounds.least_piles, 1).back() = tallest(bounds.least_piles);
  for (std::int64_t count = bounds.least_piles; count <= bounds.piles; ++count) {
    const std::int64_t full = bounds.fullest(count);
    for (const auto& [most, last] : std::initializer_list<std::pair<std::int64_t, std::int64_t>>{
             {full, full}, {full, full - 1}, {full, 1}, {1, 1}, {1, 2}, {1, tallest(count)}}) {
      extremes.emplace_back(count, most).back() = last;
    }
  }
  return extremes;
}

Interval draw_size_range(std::int64_t ceiling, Dice& dice) {
  const std::size_t choice = dice.below(8);
  if (choice < 4) return {1, ceiling};
  const std::size_t passed = std::ranges::upper_bound(landmarks, ceiling) - landmarks.begin();
  if (choice < 6 || (choice == 6 && passed == 0)) return {1, dice.any_magnitude(ceiling)};
  // The highest landmarks are the likeliest to matter.
  const std::int64_t centre = passed == 0 || dice.one_in(4)
                                  ? ceiling
                                  : landmarks[std::max(dice.below(passed), dice.below(passed))];
  return {std::max<std::int64_t>(1, centre - 3), std::min(ceiling, centre + 3)};
}

Sizes near_miss(Sizes piles, std::int64_t max_size, Dice& dice) {
  std::int64_t& one = dice.pick(piles);
  std::int64_t& other = dice.pick(piles);
  const auto digits = static_cast<int>(std::bit_width<std::uint64_t>(max_size));
  switch (dice.below(digits > 32 ? 10 : 7)) {
    case 0:
      ++one;
      break;
    case 1:
      --one;
      break;
    case 2:
      --one;
      ++other;
      break;
    case 3:
      ++one;
      ++other;
      break;
    case 4:
      one = 0;
      break;
    case 5:
      piles.push_back(one);
      break;
    case 6:
      one ^= std::int64_t{1} << dice.below(digits);
      break;
    default:
      // The low 32 bits are still those of a loss.
      one ^= std::int64_t{1} << (dice.one_in(2) ? 32 : dice.between(32, digits - 1));
  }
  std::erase(piles, 0);
  return piles;
}

Sizes patterned_piles(std::int64_t count, Interval sizes, Dice& dice) {
  static constexpr std::array patterns = {plain_piles,     mixed_magnitudes, mixed_magnitudes,
                                          zero_xor,        repeated_sizes,   equal_halves,
                                          outermost_sizes, evenly_spaced};
  return dice.pick(patterns)(count, sizes, dice);
}

Sizes near_multiples(std::int64_t count, SizesView numbers, std::int64_t ceiling, Dice& dice) {
  const std::int64_t extra =
      std::array<std::int64_t, 6>{0, 0, 0, 1, -1, dice.pick(numbers)}[dice.below(6)];
  const std::int64_t unit = std::min(dice.pick(numbers) + extra, ceiling);
  const std::int64_t most =
      dice.one_in(4) ? ceiling / unit : std::min(ceiling / unit, dice.between(1, 6));
  Sizes piles = patterned_piles(count, {1, most}, dice);
  const std::size_t kind = dice.below(3);
  const std::int64_t shared = dice.one_in(2) ? 0 : dice.between(0, unit - 1);
  for (std::int64_t& size : piles) {
    size = size * unit + (kind == 0 ? 0 : kind == 1 ? dice.between(-1, 1) : -shared);
  }
  return piles;
}

Sizes halves_with_one_fingerprint(std::int64_t half, std::int64_t ceiling, Dice& dice) {
  // Halves from so few sizes have about 2^13 fingerprints, so two of a few hundred share one.
  constexpr std::int64_t most_sizes = 24;
  constexpr int most_halves = 300;
  const std::int64_t sizes = std::min(ceiling, most_sizes);
  if (half >= sizes) return {};
  const std::size_t first = dice.below(4);
  const std::size_t second = (first + 1 + dice.below(3)) % 4;
  boost::container::flat_map<std::int64_t, std::uint32_t> seen;  // halves, as sets of sizes
  for (int tries = 0; tries < most_halves; ++tries) {
    std::uint32_t members = 0;
    std::array<std::int64_t, 4> prints{};
    while (std::popcount(members) < half) {
      const std::int64_t size = dice.between(1, sizes);
      if ((members >> size & 1) != 0) continue;
      members |= 1U << size;
      prints = {prints[0] + size, prints[1] ^ size, prints[2] + size * size,
                prints[3] ^ size * size};
    }
    const std::uint32_t twin =
        seen.try_emplace(prints[first] << 32 | prints[second], members).first->second;
    if (twin == members) continue;
    Sizes piles;
    for (const std::uint32_t set : {twin, members}) {
      for (std::uint32_t left = set; left != 0; left &= left - 1) {
        piles.push_back(std::countr_zero(left));
      }
    }
    return piles;
  }
  return {};
}

}  // namespace cairn
