#include "verifier/contest/trial/shrink.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <tuple>
#include <unordered_set>

#include "verifier/contest/cases/judge_data.hpp"
#include "verifier/contest/cases/small_cases.hpp"
#include "verifier/contest/trial/edits.hpp"

namespace cairn {
namespace {

// There are 65,535 ordered tuples with up to this many stones.
constexpr int exhaustively_shrunk_stones = 16;
constexpr std::size_t most_exhaustive_runs = 10;

// A failure that needs more cases than this, such as a full array, is not worth a run for each.
constexpr std::size_t most_needed_cases = 16;

constexpr std::int64_t most_batched_piles = 200'000;

// What shrinking lowers: the stones, then the piles, then the constants.
using Weight = std::tuple<__int128_t, std::size_t, const Referee*>;

Weight weight_of(const Case& one) { return {stones_in(one.piles), one.piles.size(), one.referee}; }

std::vector<Case> without(std::vector<Case> cases, std::size_t first, std::size_t end) {
  cases.erase(cases.begin() + first, cases.begin() + end);
  return cases;
}

class Shrinker {
 public:
  Shrinker(Failure& failure, const Attempt& attempt, const ShrinkLimits& limits,
           const AnswerKey& key, const Budget& budget)
      : failure_(failure), attempt_(attempt), limits_(limits), key_(key), budget_(budget) {}

  void shrink() {
    drop_cases();
    if (failure_.input.size() > most_needed_cases) return;
    for (bool lightened = true; lightened;) {
      lightened = false;
      for (std::size_t at = failure_.input.size(); at-- > 0;) lightened = lighten(at) || lightened;
    }
    if (failure_.input.size() == 1) try_every_lighter_case();
  }

 private:
  std::optional<Failure> run(Cases cases) {
    if (runs_ >= limits_.runs || clock_.seconds() > limits_.seconds) {
      throw Inconclusive(
          fmt::format("it stopped after {} and {:.0f} s", counted(runs_, "run"), clock_.seconds()));
    }
    ++runs_;
    return attempt_(cases);
  }

  bool adopt(const std::vector<Case>& input) {
    if (input == failure_.input) return true;
    std::optional<Failure> found = run(input);
    if (found) failure_ = std::move(*found);
    return found.has_value();
  }

  // Given that these cases failed together, the first that would fail alone, if any would.
  std::size_t suspect_among(Cases cases, std::optional<std::size_t> blamed) {
    std::size_t first = 0;
    for (std::size_t end = cases.size(); !blamed && first + 1 < end;) {
      const std::size_t middle = (first + end) / 2;
      (run(cases.subspan(first, middle - first)) ? end : first) = middle;
    }
    return blamed.value_or(first);
  }

  // Keeps only the cases that the failure needs.
  void drop_cases() {
    const std::vector<Case>& input = failure_.input;
    if (input.size() == 1) return;
    // A crash is likeliest at one of the extremes, and trying those spares a bisection.
    const auto width = [](const Case& one) { return one.piles.size(); };
    const auto height = [](const Case& one) { return std::ranges::max(one.piles); };
    if (!failure_.blamed && (adopt({std::ranges::max(input, {}, width)}) ||
                             adopt({std::ranges::max(input, {}, height)}))) {
      return;
    }
    if (adopt({input[suspect_among(input, failure_.blamed)]})) return;

    if (failure_.blamed) adopt(without(input, *failure_.blamed + 1, input.size()));
    // The shortest failing prefix, by bisection.
    for (std::size_t passing = failure_.blamed.value_or(0); passing + 1 < input.size();) {
      const std::size_t length = (passing + input.size()) / 2;
      if (!adopt(without(input, length, input.size()))) passing = length;
    }
    // Then ever shorter stretches of the cases before the last.
    for (std::size_t stretch = input.size() - 1; stretch > 0; stretch /= 2) {
      for (std::size_t first = 0; first + 1 < input.size();) {
        if (first > most_needed_cases * stretch) return;
        const std::size_t end = std::min(first + stretch, input.size() - 1);
        if (!adopt(without(input, first, end))) first = end;
      }
    }
  }

  // Moves to the first of the candidates that fails in place of case `at`, and returns which.
  // There may be several only if the failure has one case.
  std::optional<std::size_t> adopt_first(std::size_t at, Cases candidates) {
    std::size_t suspect = 0;
    if (candidates.size() > 1) {
      const std::optional<Failure> found = run(candidates);
      if (!found) return std::nullopt;
      suspect = suspect_among(candidates, found->blamed);
    }
    std::vector<Case> input = failure_.input;
    input[at] = candidates[suspect];
    return adopt(input) ? std::optional(suspect) : std::nullopt;
  }

  // The edits of the piles come first. Then comes each smaller setting of the constants, with the
  // piles scaled to it and as they are.
  std::optional<Case> edited(const Case& one, const std::vector<Edit>& edits,
                             std::size_t step) const {
    budget_.check();
    Sizes piles = one.piles;
    const Referee& referee =
        step < edits.size() ? *one.referee : key_.referees()[(step - edits.size()) / 2];
    if (step < edits.size()) {
      edits[step](piles);
    } else if ((step - edits.size()) % 2 == 0) {
      rescale(piles, one.referee->setting(), referee.setting());
    }
    std::optional<Case> lighter = std::ranges::contains(piles, 0)
                                      ? posed_with_empty_piles(std::move(piles), referee, key_)
                                      : posed_case(std::move(piles), referee, key_.bounds());
    return lighter && weight_of(*lighter) < weight_of(one) ? lighter : std::nullopt;
  }

  // Goes once through the edits of one case, with many candidates in each run where that can be.
  bool lighten(std::size_t at) {
    const std::vector<Edit> edits = edits_for(failure_.input[at].piles);
    const std::size_t steps = edits.size() + 2 * key_.referees().size();
    const std::size_t most = failure_.input.size() == 1 ? limits_.cases_per_run : 1;
    const std::int64_t most_piles_in_all =
        std::min(most_batched_piles, most_piles_per_input(key_.bounds()));
    if (failure_.input.size() > 1) passed_.clear();
    bool lightened = false;
    // A failure that blames no case takes a bisection, so its batches start small.
    for (std::size_t step = 0, room = 1; step < steps;) {
      std::vector<Case> batch;
      std::vector<std::size_t> batch_steps;
      for (std::int64_t piles = 0; step < steps && batch.size() < (failure_.blamed ? most : room);
           ++step) {
        if (!batch.empty() && piles + std::ssize(failure_.input[at].piles) > most_piles_in_all)
          break;
        std::optional<Case> candidate = edited(failure_.input[at], edits, step);
        if (!candidate || !passed_.insert(hash_of(*candidate)).second) continue;
        piles += std::ssize(candidate->piles);
        batch.push_back(std::move(*candidate));
        batch_steps.push_back(step);
      }
      const auto adopted = batch.empty() ? std::nullopt : adopt_first(at, batch);
      room = adopted ? 1 : std::min(most, 8 * room);
      if (!adopted) continue;
      for (const Case& untried : Cases(batch).subspan(*adopted)) passed_.erase(hash_of(untried));
      step = batch_steps[*adopted];
      lightened = true;
    }
    return lightened;
  }

  // Small steps can get stuck, so finish with the cases that have fewest stones.
  void try_every_lighter_case() {
    const Case& last = failure_.input[0];
    CaseBounds lighter = key_.bounds();
    lighter.max_total = std::min<__int128_t>({stones_in(last.piles) - 1, exhaustively_shrunk_stones,
                                              lighter.max_total.value_or(INT64_MAX)});
    if (*lighter.max_total < lighter.least_piles) return;
    const std::size_t each_run = std::min<std::size_t>(
        limits_.cases_per_run, most_piles_per_input(key_.bounds()) / exhaustively_shrunk_stones);
    const std::vector<Case> cases =
        every_case(lighter, {last.referee, 1}, budget_, most_exhaustive_runs * each_run);
    for (std::size_t first = 0; first < cases.size(); first += each_run) {
      if (adopt_first(0, Cases(cases).subspan(first, std::min(each_run, cases.size() - first))))
        return;
    }
  }

  Failure& failure_;
  const Attempt& attempt_;
  ShrinkLimits limits_;
  const AnswerKey& key_;
  const Budget& budget_;
  Stopwatch clock_;
  int runs_ = 0;
  std::unordered_set<std::uint64_t> passed_;  // candidates that need not be tried again
};

}  // namespace

std::string shrink(Failure& failure, const Attempt& attempt, const ShrinkLimits& limits,
                   const AnswerKey& key, const Budget& budget) {
  return why_stopped([&] { Shrinker(failure, attempt, limits, key, budget).shrink(); });
}

}  // namespace cairn
