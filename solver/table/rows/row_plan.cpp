#include "solver/table/rows/row_plan.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace cairn {
namespace {

constexpr std::size_t most_placed_tracks = 20'000;

class RowPlanner {
 public:
  explicit RowPlanner(RowPlan& plan) : plan_(plan) {}

  bool add_rule(int index) {
    const SlidingRule& sliding = plan_.rules[index];
    const Rule& rule = *sliding.rule;
    const bool reads_picks = std::ranges::any_of(sliding.conditions, [&](int condition) {
      return rule.expression.reads(condition, [](const Term& term) {
        return term.operation == Operation::variable && term.value >= Rule::first_picked;
      });
    });
    for (int free_pick = -1; free_pick < rule.picked; ++free_pick) {
      const int picked = rule.picked - (free_pick >= 0 ? 1 : 0);
      if (picked >= plan_.closed.piles) continue;
      // Conditions that read no pick are the same whichever pick is free.
      if (free_pick <= 0 || reads_picks) plan_.guards.push_back({index, free_pick});
      if (sliding.listed) add_listed(index, picked);
      for (const Slide& slide : sliding.slides) {
        RowPlan::Track track{picked, parted(slide.base, free_pick), {}, {}, -1};
        for (const Amounts& ray : slide.rays) {
          const RowPlan::Step step = parted(ray, free_pick);
          step.taken == Amounts{} ? track.spreads.push_back(step.shift)
                                  : track.rays.push_back(step);
        }
        std::ranges::sort(track.rays);
        // A free pile that is picked must not be empty, which a shift sees to.
        if (!sliding.conditions.empty() || (free_pick >= 0 && track.base.shift == 0)) {
          track.guard = static_cast<int>(plan_.guards.size()) - 1;
        }
        if (track.base.taken == Amounts{} && picked > 0 && reads_picks) return false;
        add_track(track, reads_picks);
        if (plan_.across.size() > most_placed_tracks) return false;
      }
    }
    return true;
  }

 private:
  static RowPlan::Step parted(Amounts amounts, int free_pick) {
    if (free_pick < 0) return {amounts, 0};
    const int shift = amounts[free_pick];
    *std::shift_left(amounts.begin() + free_pick, amounts.end(), 1) = 0;
    return {amounts, shift};
  }

  void add_listed(int rule, int picked) {
    const bool is_guarded = !plan_.rules[rule].conditions.empty();
    const int guard = is_guarded ? static_cast<int>(plan_.guards.size()) - 1 : -1;
    const auto index = static_cast<int>(plan_.tracks.size());
    plan_.tracks.push_back({picked, {}, {}, {}, guard, rule});
    picked == 0 ? plan_.along.push_back(index) : plan_.across.push_back({index, {}});
  }

  void add_track(RowPlan::Track track, bool reads_picks) {
    if (track.rays.empty() && !reads_picks) {
      std::sort(track.base.taken.begin(), track.base.taken.begin() + track.picked);
    }
    if (!seen_.insert(track).second) return;
    const auto index = static_cast<int>(plan_.tracks.size());
    plan_.tracks.push_back(track);
    if (track.base.taken == Amounts{}) return plan_.along.push_back(index);

    // Picks that the track treats alike need only lie in one order.
    const auto are_alike = [&](int a, int b) {
      const auto takes_alike = [&](const RowPlan::Step& step) {
        return step.taken[a] == step.taken[b];
      };
      return !reads_picks && takes_alike(track.base) &&
             std::ranges::all_of(track.rays, takes_alike);
    };
    Amounts order{};
    std::iota(order.begin(), order.end(), 0);
    do {
      bool is_needed = true;
      for (int later = 1; later < track.picked; ++later) {
        for (int at = 0; at < later; ++at) {
          is_needed =
              is_needed && (order[at] < order[later] || !are_alike(order[at], order[later]));
        }
      }
      if (is_needed) plan_.across.push_back({index, order});
    } while (std::next_permutation(order.begin(), order.begin() + track.picked));
  }

  RowPlan& plan_;
  std::set<RowPlan::Track> seen_;
};

}  // namespace

std::optional<RowPlan> plan_rows(const Game& game, const Bounds& bounds) {
  if (!game.facts().total_falls || !game.facts().never_faults || bounds.piles == 0) {
    return std::nullopt;
  }
  const int words = bounds.max_size / 64 + 1;
  RowPlan plan{bounds, words == 3 ? 4 : words};
  for (const Rule& rule : game.written()) {
    std::optional<SlidingRule> sliding = as_slides(rule, bounds.max_size);
    if (!sliding) return std::nullopt;
    plan.rules.push_back(std::move(*sliding));
  }
  RowPlanner planner(plan);
  for (int rule = 0; rule < std::ssize(plan.rules); ++rule) {
    if (!planner.add_rule(rule)) return std::nullopt;
  }
  return plan;
}

}  // namespace cairn
