#include "solver/heap/pattern.hpp"

#include <algorithm>

namespace cairn::heap {
namespace {

constexpr int widest_parity = 1 << 16;
constexpr std::size_t longest_tail = 1 << 17;  // in which a period is sought

// The Walsh-Hadamard transform: from counts by value to, for each mask, how many more values have
// an even number of bits under it than an odd number.
void weigh_masks(std::vector<int>& counts) {
  for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
    for (std::size_t at = 0; at < counts.size(); ++at) {
      if ((at & bit) != 0) continue;
      const int even = counts[at];
      counts[at] += counts[at + bit];
      counts[at + bit] = even - counts[at + bit];
    }
  }
}

// The least period of the masked bits of `tail`, from its longest border.
std::size_t period_under(unsigned mask, std::span<const int> tail) {
  std::vector<std::uint32_t> borders(tail.size());
  for (std::uint32_t at = 1, border = 0; at < tail.size(); borders[at++] = border) {
    const auto continues = [&] { return ((tail[at] ^ tail[border]) & mask) == 0; };
    while (border > 0 && !continues()) border = borders[border - 1];
    if (continues()) ++border;
  }
  return tail.size() - borders.back();
}

}  // namespace

// The parity that is most often odd, and the one that most nearly alternates.
std::vector<Pattern> Pattern::parities(std::span<const int> values, int width) {
  if (width > widest_parity) return {};
  std::vector<int> all(width);
  std::vector<int> alternating(width);
  for (std::size_t size = 0; size < values.size(); ++size) {
    ++all[values[size]];
    alternating[values[size]] += size % 2 == 0 ? 1 : -1;
  }
  weigh_masks(all);
  weigh_masks(alternating);
  const auto odd = static_cast<unsigned>(std::ranges::min_element(all) - all.begin());
  const auto swaying = static_cast<unsigned>(
      std::ranges::max_element(alternating, {}, [](int lead) { return std::abs(lead); }) -
      alternating.begin());
  const bool starts_odd = alternating[swaying] < 0;
  return {Pattern({odd, true}, {1}), Pattern({swaying, true}, {starts_odd, !starts_odd})};
}

// For each number of low bits, their period if they have repeated of late.
std::vector<Pattern> Pattern::repeats(std::span<const int> values, int width) {
  const std::span<const int> tail = values.last(std::min(values.size() / 2 + 1, longest_tail));
  std::vector<Pattern> patterns;
  for (unsigned mask = 1; mask < std::min<unsigned>(width, 256); mask = 2 * mask + 1) {
    const std::size_t period = period_under(mask, tail);
    if (period > tail.size() / 2) break;
    std::vector<std::uint8_t> colours(period);
    for (std::size_t size = values.size() - period; size < values.size(); ++size) {
      colours[size % period] = static_cast<std::uint8_t>(values[size] & mask);
    }
    patterns.push_back(Pattern({mask, false}, std::move(colours)));
  }
  return patterns;
}

Pattern Pattern::fit(std::span<const int> values, int width, std::span<const Split> missed) {
  const auto work_with = [&](Pattern& pattern) {
    pattern.extend(values);
    std::int64_t work = 0;
    for (const Split& split : missed) {
      work += std::ssize(pattern.rare_);
      // A search for one value runs about eight times as fast as the marking of rare parts.
      if (pattern.may_give(split.stones, split.beside)) work += (split.most - split.least) / 8;
    }
    return work;
  };
  Pattern best;
  std::int64_t least_work = work_with(best);
  for (const auto family : {repeats, parities}) {
    for (Pattern& pattern : family(values, width)) {
      const std::int64_t work = work_with(pattern);
      Pattern tried = std::move(pattern);
      if (work >= least_work) continue;
      least_work = work;
      best = std::move(tried);
    }
  }
  return best;
}

void Pattern::extend(std::span<const int> values) {
  for (; tested_ < std::ssize(values); ++tested_) {
    if (colour_of(values[tested_]) != colours_[tested_ % period()])
      rare_.push_back({tested_, values[tested_]});
  }
}

std::bitset<256> Pattern::colours_given(int stones) const {
  std::bitset<256> given;
  for (int part = 0; part < period(); ++part) {
    given.set(colours_[part] ^ colours_[(stones + period() - part) % period()]);
  }
  return given;
}

}  // namespace cairn::heap
