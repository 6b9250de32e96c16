#include "solver/table/rows/row_tables.hpp"

#include <algorithm>
#include <cmath>

namespace cairn {

RowTables::RowTables(const RowPlan& row_plan, const Game& game, Bits& lost)
    : plan(row_plan),
      width(plan.closed.piles - 1),
      max_size(plan.closed.max_size),
      stuck_wins(game.outcome_when_stuck() == Outcome::win),
      rows(lost.words()) {
  const auto ranks = PositionRanks::with_full_rows(width + 1, max_size, plan.words);
  for (int piles = width + 1; piles >= 2; --piles) {
    const PositionRanks::Prefix root = ranks.root(piles);
    const std::int64_t empty = ranks.extend(root, piles, 0).last;
    for (int size = 0; size <= max_size; ++size) {
      weights_.push_back(ranks.extend(root, piles, size).last - empty);
    }
  }
  number_chains();
  for (const auto& [rule, free_pick] : plan.guards) {
    guards.emplace_back(plan.rules[rule], free_pick, plan.closed, plan.words);
  }
  gather_tracks_along();
  for (const Position& position : game.rules().lost_at) {
    if (plan.closed.contains(position)) plant(position);
  }
  std::ranges::sort(planted);
}

double RowTables::count_chains(const RowPlan::Track& track, const RowPlan::Step& ray,
                               int max_size) {
  double continued = 1;
  for (int pick = 0; pick < track.picked; ++pick)
    continued *= std::max(max_size - ray.taken[pick], 0);
  return std::pow(max_size, track.picked) - continued;
}

void RowTables::number_chains() {
  std::int64_t used = 0;
  for (const RowPlan::Track& track : plan.tracks) {
    chains.emplace_back();
    for (const RowPlan::Step& ray : track.rays) {
      std::int64_t words = plan.words;  // of a chain's unions
      for (int index = track.picked; index < width; ++index) words += weights(index)[max_size];
      std::int64_t count = 1;
      std::int64_t step = 0;
      for (int pick = 0; pick < track.picked; ++pick, count *= max_size) {
        step += count * std::min(ray.taken[pick], max_size);
      }
      std::vector<std::int64_t>& places = chains.back().emplace_back(count);
      Amounts digits{};
      for (std::int64_t at = 0; at < count; ++at) {
        const bool continues = std::ranges::equal(digits, ray.taken, std::greater_equal());
        places[at] = continues ? places[at - step] : std::exchange(used, used + words);
        for (int pick = 0; pick < track.picked && ++digits[pick] == max_size; ++pick)
          digits[pick] = 0;
      }
    }
  }
  unions = std::make_unique<Bits>(64 * used);
}

void RowTables::gather_tracks_along() {
  for (const int index : plan.along) {
    const RowPlan::Track& track = plan.tracks[index];
    GuardMasks* const guard = track.guard < 0 ? nullptr : &guards[track.guard];
    auto same = std::ranges::find_if(
        along, [&](const Along& one) { return one.picked == track.picked && one.guard == guard; });
    const int shift = track.base.shift;
    if (same == along.end()) same = along.insert(same, {track.picked, guard, {}, shift});
    same->least_shift = std::min(same->least_shift, shift);

    std::vector<std::uint64_t> shifts(track.spreads.empty() ? shift / 64 + 1 : plan.words);
    shifts[shift / 64] = std::uint64_t{1} << shift % 64;
    for (const int step : track.spreads) spread_row(shifts.data(), plan.words, step);
    same->shifts.resize(std::max(same->shifts.size(), shifts.size()));
    std::ranges::transform(shifts, same->shifts, same->shifts.begin(), std::bit_or());
  }
}

// A position lies in a row for each of its piles, and in one more if it has room for another.
void RowTables::plant(const Position& position) {
  std::vector<int> sizes(width + 1 - position.pile_count());
  for (const int size : position.sizes()) sizes.push_back(size);
  for (int free = 0; free <= width; ++free) {
    std::int64_t place = 0;
    for (int index = 0; index < width; ++index) {
      place += weights(index)[sizes[index < free ? index : index + 1]];
    }
    planted.emplace_back(place, sizes[free]);
  }
}

}  // namespace cairn
