#include "verifier/contest/trial/shrink.hpp"

#include <algorithm>
#include <set>

#include "verifier/contest/cases/small_cases.hpp"

namespace cairn {
namespace {

// Each of these ends the shrinking, with the smallest failure found so far.
constexpr int most_shrinking_runs = 500;
constexpr double most_shrinking_seconds = 20;

// There are 65,535 ordered tuples with up to this many stones.
constexpr int exhaustively_shrunk_stones = 16;

// A failure that needs more cases than this, such as a full array, is not worth a run for each.
constexpr std::size_t most_needed_cases = 16;

// What shrinking lowers: the stones, and then the piles.
std::pair<std::int64_t, std::size_t> weight_of(Cases cases) {
  std::pair<std::int64_t, std::size_t> weight;
  for (const Case& one : cases) {
    weight.first += stones_in(one.piles);
    weight.second += one.piles.size();
  }
  return weight;
}

// Lighter versions of a case, lightest first. Equal piles also change together, and so do all the
// piles at once, because a failure often rests on which piles are equal.
std::vector<Case> lighter_cases(const std::vector<int>& piles, const Solution& solution,
                                const Budget& budget) {
  constexpr int removed = -1;
  std::set<std::pair<std::int64_t, std::vector<int>>> found;
  // Offers the piles that change(index, size) gives.
  const auto offer = [&](const auto& change) {
    budget.check();
    std::vector<int> changed;
    for (std::size_t pile = 0; pile < piles.size(); ++pile) {
      if (const int size = change(pile, piles[pile]); size != removed) changed.push_back(size);
    }
    if (!changed.empty() && changed != piles) found.emplace(stones_in(changed), std::move(changed));
  };

  const std::set<int> sizes(piles.begin(), piles.end());
  offer([&](std::size_t, int size) {
    return static_cast<int>(std::distance(sizes.upper_bound(0), sizes.upper_bound(size)));
  });
  offer([](std::size_t, int size) { return std::min(size, 1); });
  for (std::size_t kept = 1; kept < piles.size(); kept *= 2) {
    offer([&](std::size_t pile, int size) { return pile < kept ? size : removed; });
    offer([&](std::size_t pile, int size) { return pile < kept ? removed : size; });
  }
  for (std::size_t chosen = 0; chosen < piles.size(); ++chosen) {
    const int old = piles[chosen];
    std::vector<int> lower = {removed};
    for (int step = old - 1; step > 0; step /= 2) lower.push_back(old - step);
    for (const int next : lower) {
      offer([&](std::size_t pile, int size) { return pile == chosen ? next : size; });
      offer([&](std::size_t, int size) { return size == old ? next : size; });
    }
    offer([&](std::size_t pile, int size) {
      return pile == chosen || pile == chosen + 1 ? removed : size;
    });
  }

  std::vector<Case> cases;
  cases.reserve(found.size());
  for (const auto& [stones, lighter] : found) cases.push_back(solved_case(lighter, solution));
  return cases;
}

class Shrinker {
 public:
  Shrinker(const Attempt& attempt, std::size_t cases_per_run)
      : attempt_(attempt), cases_per_run_(cases_per_run) {}

  bool is_spent() const {
    return runs_ >= most_shrinking_runs || clock_.seconds() > most_shrinking_seconds;
  }

  // Keeps only the cases that the failure needs.
  void drop_cases(Failure& failure) {
    if (failure.blamed) {
      if (adopt(failure, {failure.culprit()})) return;
      adopt(failure, without(failure.input, *failure.blamed + 1, failure.input.size()));
    }
    // The shortest failing prefix, by bisection.
    for (std::size_t passing = failure.blamed.value_or(0); passing + 1 < failure.input.size();) {
      const std::size_t length = passing == 0 ? 1 : (passing + failure.input.size()) / 2;
      if (!adopt(failure, without(failure.input, length, failure.input.size()))) passing = length;
    }
    // Then ever shorter stretches of the cases before the last.
    for (std::size_t stretch = failure.input.size() - 1; stretch > 0; stretch /= 2) {
      for (std::size_t first = 0; first + 1 < failure.input.size();) {
        if (is_spent() || first > most_needed_cases * stretch) return;
        const std::size_t end = std::min(first + stretch, failure.input.size() - 1);
        if (!adopt(failure, without(failure.input, first, end))) first = end;
      }
    }
  }

  // Tries many candidates in each run, and moves to the first that fails if that is lighter.
  bool try_together(Failure& failure, Cases candidates) {
    for (std::size_t first = 0; first < candidates.size(); first += cases_per_run_) {
      auto found =
          run(candidates.subspan(first, std::min(cases_per_run_, candidates.size() - first)));
      if (!found) continue;
      drop_cases(*found);
      if (weight_of(found->input) >= weight_of(failure.input)) return false;
      failure = std::move(*found);
      return true;
    }
    return false;
  }

  // Lightens one case among others, which takes a run for each candidate.
  bool try_in_place(Failure& failure, std::size_t index, Cases candidates) {
    std::vector<Case> input = failure.input;
    for (const Case& candidate : candidates) {
      input[index] = candidate;
      if (adopt(failure, input)) return true;
    }
    return false;
  }

 private:
  static std::vector<Case> without(std::vector<Case> cases, std::size_t first, std::size_t end) {
    cases.erase(cases.begin() + first, cases.begin() + end);
    return cases;
  }

  std::optional<Failure> run(Cases cases) {
    if (is_spent()) return std::nullopt;
    ++runs_;
    return attempt_(cases);
  }

  bool adopt(Failure& failure, const std::vector<Case>& input) {
    if (input == failure.input) return true;
    std::optional<Failure> found = run(input);
    if (found) failure = std::move(*found);
    return found.has_value();
  }

  const Attempt& attempt_;
  std::size_t cases_per_run_;
  Stopwatch clock_;
  int runs_ = 0;
};

}  // namespace

Failure shrink(Failure failure, const Attempt& attempt, std::size_t cases_per_run,
               const Bounds& bounds, const Solution& solution, const Budget& budget) {
  Shrinker shrinker(attempt, cases_per_run);
  const auto lighter_at = [&](std::size_t index) {
    return lighter_cases(failure.input[index].piles, solution, budget);
  };
  shrinker.drop_cases(failure);
  while (failure.input.size() == 1 && shrinker.try_together(failure, lighter_at(0))) {
  }
  if (failure.input.size() == 1) {
    // Small steps can get stuck, so finish with every case that has fewer stones.
    Bounds lighter = bounds;
    lighter.max_total = static_cast<int>(std::clamp<std::int64_t>(
        weight_of(failure.input).first - 1, 0, exhaustively_shrunk_stones));
    shrinker.try_together(failure, every_case(lighter, solution, budget));
  }
  if (failure.input.size() == 1 || failure.input.size() > most_needed_cases) return failure;
  for (bool lightened = true; lightened;) {
    lightened = false;
    for (std::size_t index = failure.input.size(); index-- > 0 && !shrinker.is_spent();) {
      while (shrinker.try_in_place(failure, index, lighter_at(index))) lightened = true;
    }
  }
  return failure;
}

}  // namespace cairn
