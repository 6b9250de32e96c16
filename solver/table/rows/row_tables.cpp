#include "solver/table/rows/row_tables.hpp"

#include <algorithm>
#include <cmath>

#include "solver/table/quick_moves.hpp"

namespace cairn {

RowTables::RowTables(const RowPlan& row_plan, const Game& game, Bits& lost, const Budget& budget)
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
  endings_ = weights_;
  for (auto at = std::ssize(endings_) - max_size - 2; at >= 0; --at)
    endings_[at] += endings_[at + max_size + 1];
  for (const RowPlan::Placed& placed : plan.across) {
    most_picks = std::max(most_picks, plan.tracks[placed.track].picked);
  }
  number_chains();
  for (const auto& [rule, free_pick] : plan.guards) {
    guards.push_back(
        std::make_unique<GuardMasks>(plan.rules[rule], free_pick, plan.closed, plan.words));
  }
  list_amounts(budget);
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
        digit_strides[pick] = count;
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

void RowTables::list_amounts(const Budget& budget) {
  for (const SlidingRule& rule : plan.rules) {
    auto& amounts = listed.emplace_back(rule.listed ? max_size + 1 : 0);
    if (!rule.listed) continue;
    QuickMoves moves(*rule.listed, budget);
    for (int size = 1; size <= max_size; ++size) {
      std::vector<int>& taken = amounts[size];
      moves.any_move({&size, 1}, [&](Piles left) {
        // A move that takes nothing is one that the conditions on the position rule out.
        if (left.empty() || left[0] < size) taken.push_back(left.empty() ? size : size - left[0]);
        return false;
      });
      std::ranges::sort(taken);
      taken.erase(std::unique(taken.begin(), taken.end()), taken.end());
    }
  }
}

void RowTables::gather_tracks_along() {
  for (const int index : plan.along) {
    const RowPlan::Track& track = plan.tracks[index];
    if (track.listed >= 0) {
      add_listed_along(track);
      continue;
    }
    auto same = std::ranges::find_if(along, [&](const Along& one) {
      return one.picked == track.picked && one.guard == guard_of(track) && one.stride == 0;
    });
    if (same == along.end()) {
      same = along.insert(same,
                          {track.picked, guard_of(track), std::vector<std::uint64_t>(plan.words)});
    }
    const int shift = track.base.shift;
    std::vector<std::uint64_t> shifts(track.spreads.empty() ? shift / 64 + 1 : plan.words);
    shifts[shift / 64] = std::uint64_t{1} << shift % 64;
    same->movable[shift / 64] |= shifts[shift / 64];
    for (const int step : track.spreads) spread_row(shifts.data(), plan.words, step);
    same->length = std::max(same->length, static_cast<int>(shifts.size()));
    same->shifts.resize(same->length);
    std::ranges::transform(shifts, same->shifts, same->shifts.begin(), std::bit_or());
  }
  for (Along& one : along) {
    if (one.stride == 0) spread_row(one.movable.data(), plan.words, 1);
  }
}

void RowTables::add_listed_along(const RowPlan::Track& track) {
  const std::size_t words = plan.words;
  Along one{0,
            guard_of(track),
            std::vector<std::uint64_t>(words),
            std::vector<std::uint64_t>(words * (max_size + 1)),
            1,
            plan.words};
  for (int size = 1; size <= max_size; ++size) {
    for (const int taken : listed[track.listed][size]) {
      one.movable[size / 64] |= std::uint64_t{1} << size % 64;
      one.shifts[(size - taken) * words + taken / 64] |= std::uint64_t{1} << taken % 64;
      one.length = std::max(one.length, taken / 64 + 1);
    }
  }
  along.push_back(std::move(one));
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
