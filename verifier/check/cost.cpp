#include "verifier/check/cost.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "verifier/check/count/merge_states.hpp"
#include "verifier/check/count/residues.hpp"
#include "verifier/check/ways.hpp"

namespace cairn {
namespace {

// Below this, a closer estimate would cost more than it could save.
constexpr double trifling_seconds = 0.02;

// The terms that one evaluation goes through, if it skips none.
double steps_of(const Claim& claim, double piles) {
  std::vector<double> steps(claim.expression.terms.size(), 1);
  double gathering = 0;
  for (int at = 0; at < std::ssize(steps); ++at) {
    const Operation operation = claim.expression.terms[at].operation;
    double operands = 0;
    claim.expression.for_each_operand(at, [&](int operand) { operands += steps[operand]; });
    if (operation == Operation::aggregate) gathering += piles * (2 + operands);
    if (operation != Operation::aggregate) steps[at] += std::min(operands, 1e4);
  }
  return steps[claim.root] + gathering;
}

// At least as many as there are for one guess, pile count and index.
double states_by_ranges(const Claim& claim, const Bounds& bounds) {
  const std::vector<Range> ranges = ranges_within(claim, bounds);
  double states = 1;
  for (std::size_t at = 0; at < ranges.size(); ++at) {
    if (claim.expression.terms[at].operation != Operation::aggregate) continue;
    const Interval range = ranges[at].value_or(Interval{INT64_MIN, INT64_MAX});
    const double values = static_cast<double>(range.most) - static_cast<double>(range.least) + 1;
    states = std::min(states * values, 1e18);
  }
  return states;
}

// Folds random prefixes with piles of up to `level`, and judges from how many end alike how many
// states there are in all (by Chao's estimator). The draws are always the same.
double states_at_level(const FlatClaim& flat, const Bounds& bounds, int level, bool merges) {
  const int piles = bounds.piles - 1;
  static const Budget budget({.threads = 1, .memory_bytes = UINT64_MAX});
  Fold fold(flat.claim, budget);
  std::minstd_rand random;
  StateSet states(fold.width());
  std::vector<std::uint32_t> drawn;
  std::vector<int> sizes(piles);
  const double most_draws = std::max(64.0, 3e4 / (piles + steps_of(flat.claim, 0)));
  for (std::size_t draws = 32;; draws *= 2) {
    while (drawn.size() < draws) {
      for (int& size : sizes) size = 1 + static_cast<int>(random() % level);
      std::ranges::sort(sizes);
      State state = fold.start(bounds.piles, static_cast<int>(flat.guesses * 0.9));
      for (auto run = sizes.begin(); run != sizes.end();) {
        const auto end = std::upper_bound(run, sizes.end(), *run);
        state = fold.step(state, *run, static_cast<int>(end - run));
        run = end;
      }
      drawn.push_back(states.number_of(state, budget));
    }
    std::vector<int> times(states.size());
    std::vector<std::uint32_t> firsts;
    // At the very top, little is left open and nearly all would merge.
    if (merges) firsts = first_alike(flat.claim, states, level - level / 4, bounds, budget);
    for (const std::uint32_t state : drawn) ++times[merges ? firsts[state] : state];
    const auto kinds = static_cast<double>(std::ssize(times) - std::ranges::count(times, 0));
    const auto once = static_cast<double>(std::ranges::count(times, 1));
    const auto twice = static_cast<double>(std::ranges::count(times, 2));
    const double repeats = static_cast<double>(draws) - kinds;
    if (repeats < 8 && 2.0 * static_cast<double>(draws) <= most_draws) continue;
    // The estimator runs low where many states are rare, as those of sums are.
    return repeats == 0 ? INFINITY : kinds + 4 * once * once / (2 * std::max(twice, 1.0));
  }
}

// A claim such as `total == 200` is settled at the higher levels, so a lower one is tried too.
double states_by_sampling(const FlatClaim& flat, const Bounds& bounds, bool merges) {
  if (bounds.piles < 2) return 1;
  const int top = std::clamp(3 * bounds.max_total / (2 * (bounds.piles - 1)), 1, bounds.max_size);
  const double states = states_at_level(flat, bounds, top, merges);
  if (!merges || states > 1000) return states;
  return std::max(states, states_at_level(flat, bounds, top / 4 + 1, merges) / 4);
}

}  // namespace

WayCosts cost_of_ways(const Check& check, const std::optional<FlatClaim>& flat, Measure measure) {
  const Bounds bounds = check.bounds.tightened();
  const double positions = roughly_count(bounds);
  const double piles = std::max(bounds.piles, 1);
  const double sizes = std::max(bounds.max_size, 1);
  const double steps =
      steps_of(check.claim, piles) + (check.where != nullptr ? steps_of(*check.where, piles) : 0);
  WayCosts costs{positions * (15e-9 + 4e-9 * piles + 1.5e-9 * steps)};
  if (!flat) return costs;

  const Claim& claim = flat->claim;
  const double guesses = flat->guesses;
  const double step = 10e-9 + 2e-9 * steps_of(claim, 0);  // of the fold, with its finish
  const double prefixes = roughly_count({bounds.piles - 1, bounds.max_size, bounds.max_total});
  // From the states of one guess, pile count and index: first by a bound, and if it matters
  // closely.
  const auto estimate = [&](const FlatClaim& folded, bool merges, auto seconds_for) {
    const double most = std::min(states_by_ranges(folded.claim, bounds), prefixes);
    if (seconds_for(most) < trifling_seconds || most < 50) return seconds_for(most);
    return seconds_for(std::min(most, states_by_sampling(folded, bounds, merges)));
  };

  const bool total_binds = bounds.max_total < piles * sizes;
  if (measure == Measure::outcome) {
    costs.walking = estimate(*flat, false, [&](double states) {
      const bool are_kept = states * guesses * (300 + sizes / 2) < most_stage_bytes / piles;
      const double links = states * sizes * piles * piles * std::max(1.0, piles / 6);
      const double asked = are_kept ? std::min(positions, links) : positions;
      const double compared = positions * 0.1e-9 + prefixes * (total_binds ? 20e-9 : 1e-9);
      return piles * piles * 0.1e-6 + guesses * (asked * step + compared);
    });
  }
  if (measure != Measure::distance) {
    const double places =
        claim.expression.reads_variable(claim.root, Claim::pile_count) ? piles / 2 : 1;
    const double spares = total_binds ? bounds.max_total / 8.0 : 1;
    const double edges = sizes * piles * (piles + 1) * 2e-9;  // for each node, state and spare
    costs.counting_a_state = sizes * piles * 2 * step + edges;
    costs.counting =
        estimate({with_residues(claim, bounds), flat->guesses}, true, [&](double states) {
          if (states > most_fold_states) return std::numeric_limits<double>::infinity();
          const double by_states = states * guesses * places * costs.counting_a_state;
          return sizes * 0.3e-6 +
                 std::min(by_states + edges * spares, guesses * positions * 20 * step);
        });
  }
  return costs;
}

}  // namespace cairn
