#include "verifier/contest/cases/small_cases.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace cairn {
namespace {

constexpr std::int64_t usual_exhaustive_side = 6;
constexpr std::size_t most_positions_looked_at = 200'000;

// Ignores the bound on the total, which can only lower the count.
bool has_few_tuples(const CaseBounds& bounds, std::size_t most) {
  double tuples = 0;
  double of_count = 1;
  for (int piles = 1; piles <= bounds.piles && of_count <= static_cast<double>(most); ++piles) {
    of_count *= static_cast<double>(bounds.max_size);
    if (piles >= bounds.least_piles) tuples += of_count;
  }
  return std::max(tuples, of_count) <= static_cast<double>(most);
}

}  // namespace

CaseBounds exhaustive_part(const CaseBounds& bounds, std::size_t most_tuples) {
  CaseBounds whole = bounds.tightened();
  whole.piles = std::min<std::int64_t>(whole.piles, most_piles);
  CaseBounds part{whole.least_piles, 1, whole.max_total, whole.least_piles};
  const auto widen = [&](std::int64_t CaseBounds::* side, std::int64_t most) {
    CaseBounds wider = part;
    if (++(wider.*side) > std::min(whole.*side, most) || !has_few_tuples(wider, most_tuples)) {
      return false;
    }
    part = wider;
    return true;
  };
  for (std::int64_t side = 2; side <= usual_exhaustive_side; ++side) {
    widen(&CaseBounds::max_size, side);
    widen(&CaseBounds::piles, side);
  }
  for (const auto side : {&CaseBounds::piles, &CaseBounds::max_size}) {
    while (widen(side, INT64_MAX)) continue;
  }
  return part.tightened();
}

void for_each_small_position(const CaseBounds& bounds, const std::function<bool(Sizes)>& visit) {
  const Bounds part = bounds.searchable_part();
  for_each_layer(part, [&](Layer layer) {
    return layer.piles < bounds.least_piles ||
           for_each_position(
               layer, part.max_size,
               [&](Piles sizes) { return visit({sizes.begin(), sizes.end()}); });
  });
}

std::vector<Case> every_case(const CaseBounds& part, std::span<const Referee> referees,
                             const Budget& budget, std::size_t most) {
  std::vector<Case> cases;
  Pulse pulse(budget);
  for_each_small_position(part, [&](const Sizes& sizes) {
    for (const Referee& referee : referees) {
      pulse.step(sizes.size());
      std::optional<Case> next = posed_case(sizes, referee, part);
      for (bool is_new = next.has_value(); is_new && cases.size() < most;
           is_new = std::ranges::next_permutation(next->piles).found) {
        pulse.step(sizes.size());
        cases.push_back(*next);
      }
    }
    return cases.size() < most;
  });
  return cases;
}

std::vector<Case> smallest_cases(std::size_t each, const AnswerKey& key, const Budget& budget) {
  std::vector<Case> cases;
  std::array<std::size_t, 2> kept{};  // by outcome
  std::size_t looked_at = 0;
  Pulse pulse(budget);
  // So that the cases are not all one position, under every setting.
  const std::span referees =
      key.small_referees().first(std::clamp<std::size_t>(each / 4, 1, key.small_referees().size()));
  for_each_small_position(key.bounds(), [&](const Sizes& sizes) {
    for (const Referee& referee : referees) {
      pulse.step(sizes.size());
      ++looked_at;
      std::optional<Case> next = posed_case(sizes, referee, key.bounds());
      if (!next || kept[std::to_underlying(next->outcome)] == each) continue;
      ++kept[std::to_underlying(next->outcome)];
      cases.push_back(std::move(*next));
    }
    return cases.size() < 2 * each && looked_at < most_positions_looked_at;
  });
  return cases;
}

}  // namespace cairn
