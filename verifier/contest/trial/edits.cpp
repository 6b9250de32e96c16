#include "verifier/contest/trial/edits.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "verifier/contest/key/referee.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_piles_edited_singly = 16;
constexpr std::size_t most_stretches = 4;  // of one length, in a case with more piles than that

// Gives each pile the size change(size), or drops it if that is below 1. Empty piles stay.
template <class Change>
void change_sizes(Sizes& piles, Change change) {
  Sizes changed;
  for (const std::int64_t size : piles) {
    const std::int64_t next = size == 0 ? 0 : change(size);
    if (size == 0 || next > 0) changed.push_back(next);
  }
  piles = std::move(changed);
}

template <class Change>
Edit on_every_pile(Change change) {
  return [change](Sizes& piles) { change_sizes(piles, change); };
}

void rank_sizes(Sizes& piles) {
  Sizes sizes = ascending_sizes(piles);
  sizes.erase(std::ranges::unique(sizes).begin(), sizes.end());
  change_sizes(piles,
               [&](auto size) { return std::ranges::upper_bound(sizes, size) - sizes.begin(); });
}

// Drops a stretch of piles, or leaves one stone in each. It is counted back from the last pile, or
// down from the largest.
Edit on_stretch(std::size_t skipped, std::size_t length, bool by_size, bool drops) {
  return [=](Sizes& piles) {
    if (skipped >= piles.size()) return;
    std::vector<std::size_t> order(piles.size());
    std::iota(order.rbegin(), order.rend(), 0);
    const auto first = order.begin() + skipped;
    const auto end = first + std::min(length, piles.size() - skipped);
    if (by_size) {
      const auto size_of = [&](std::size_t pile) { return piles[pile]; };
      std::ranges::nth_element(order, first, std::greater(), size_of);
      std::ranges::nth_element(first, end, order.end(), std::greater(), size_of);
    }
    for (auto pile = first; pile != end; ++pile) {
      piles[*pile] = drops ? -1 : std::min<std::int64_t>(piles[*pile], 1);
    }
    std::erase(piles, -1);
  };
}

void add_stretch_edits(std::vector<Edit>& edits, std::size_t count) {
  const std::size_t stretches = count <= most_piles_edited_singly ? count : most_stretches;
  for (const bool drops : {true, false}) {
    for (std::size_t length = std::bit_floor(count); length > 0; length /= 2) {
      for (std::size_t at = 0; at < stretches && at * length < count; ++at) {
        for (const bool by_size : {false, true}) {
          edits.push_back(on_stretch(at * length, length, by_size, drops));
        }
      }
      // For a failure that needs the other parity of the count.
      if (drops) edits.push_back(on_stretch(0, length + 1, false, true));
    }
  }
}

// Changes one pile, and apart from that the pile with its equals.
template <class Change>
void add_pile_edits(std::vector<Edit>& edits, std::size_t pile, Change change) {
  edits.emplace_back([=](Sizes& piles) {
    if (pile < piles.size() && change(piles[pile]) > 0) piles[pile] = change(piles[pile]);
  });
  edits.emplace_back([=](Sizes& piles) {
    if (pile >= piles.size()) return;
    change_sizes(piles,
                 [&, old = piles[pile]](auto size) { return size == old ? change(size) : size; });
  });
}

}  // namespace

void rescale(Sizes& piles, const Setting& from, const Setting& to) {
  if (from.empty()) return;
  const auto largest = std::ranges::max_element(from);
  const __int128_t unit = *largest;
  const std::int64_t lower = to[largest - from.begin()];
  if (lower < 1 || lower >= unit) return;
  change_sizes(piles, [&](std::int64_t size) {
    const __int128_t times = (size + unit / 2) / unit;
    const __int128_t off = size - times * unit;
    return static_cast<std::int64_t>(times * lower + (off * off <= 4 ? off : off * lower / unit));
  });
}

std::vector<Edit> edits_for(const Sizes& piles) {
  using Size = std::int64_t;
  const auto digits = static_cast<int>(std::bit_width<std::uint64_t>(std::ranges::max(piles)));
  std::vector<Edit> edits = {on_every_pile([](Size /*size*/) { return Size{1}; }), rank_sizes};
  add_stretch_edits(edits, piles.size());
  for (int digit = 0; digit < digits; ++digit) {
    edits.push_back(on_every_pile([=](Size size) { return (size & Size{1} << digit) + 1; }));
  }
  for (int digit = digits - 1; digit >= 0; --digit) {
    edits.push_back(on_every_pile([=](Size size) { return size & ~(Size{1} << digit); }));
    edits.push_back(on_every_pile([=](Size size) { return size - (Size{1} << digit); }));
  }

  std::set<Size> edited;
  for (std::size_t pile = 0; pile < piles.size() && edited.size() < most_piles_edited_singly;
       ++pile) {
    const bool is_new = edited.insert(piles[pile]).second;
    if (!is_new && piles.size() > most_piles_edited_singly) continue;
    add_pile_edits(edits, pile, [](Size /*size*/) { return Size{0}; });
    const auto own_digits = static_cast<int>(std::bit_width<std::uint64_t>(piles[pile]));
    for (int digit = 0; digit < own_digits; ++digit) {
      add_pile_edits(edits, pile, [=](Size size) { return std::min(size, Size{1} << digit); });
    }
    for (int digit = own_digits - 1; digit >= 0; --digit) {
      add_pile_edits(edits, pile, [=](Size size) { return size - (Size{1} << digit); });
    }
  }
  return edits;
}

}  // namespace cairn
