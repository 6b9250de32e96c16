#include "verifier/proof/claim/induction.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <tuple>

#include "solver/budget/errors.hpp"

namespace cairn::logic {
namespace {

constexpr double default_decider_seconds = 60;
// Once the claim is refuted, more piles are searched for a smaller counterexample for this long, or
// for twice as long as the work so far took.
constexpr double seconds_for_more_piles = 1.5;

std::int64_t stones_in(const Sizes& sizes) {
  const __int128_t total = std::accumulate(sizes.begin(), sizes.end(), __int128_t{0});
  if (total > INT64_MAX) throw Inconclusive("a step fails at a position past 64 bits");
  return static_cast<std::int64_t>(total);
}

}  // namespace

std::string sizes_text(const Sizes& sizes) { return fmt::format("({})", fmt::join(sizes, ", ")); }

bool comes_before(const Sizes& first, const Sizes& second) {
  return std::tuple(stones_in(first), first.size(), first) <
         std::tuple(stones_in(second), second.size(), second);
}

class Examiner::Run {
 public:
  Run(Examiner& examiner, const Conjecture& conjecture, bool is_sum, const Budget& budget)
      : examiner_(examiner),
        conjecture_(conjecture),
        is_sum_(is_sum),
        whole_budget_(budget),
        budget_(budget) {}

  void through_counts(const std::function<bool()>& is_settled) {
    for (int count = 0; count <= conjecture_.piles; ++count) {
      budget_.report(fmt::format("proving, pile count {}", count), 0);
      if (result.wrong && result.wrong_up_to == count - 1 && count >= stones_in(*result.wrong)) {
        result.wrong_up_to = conjecture_.piles;
        return;
      }
      if ((is_settled && !result.failure && is_settled()) || !is_ready(count)) return;
      for (const Step step : {Step::right_at_the_end, Step::no_move_keeps, Step::some_move_wins}) {
        passes(obligation(step, count));
      }
      const bool is_closed = is_sum_ || is_closed_at(count);
      if (!result.failure && is_closed) {
        result.proved_piles = count;
        result.descent = descent_;
      }
      if (!result.failure) continue;
      // A pile of a sum that does not grow has only smaller piles after it.
      if (is_sum_ ? descent_ == Descent::room : descent_ != Descent::stones) return;
      if (!is_closed) continue;
      if (result.wrong != result.failure->piles) {
        budget_ = whole_budget_.portion(std::max(seconds_for_more_piles, 2 * clock_.seconds()));
      }
      result.wrong = result.failure->piles;
      result.wrong_up_to = count;
    }
  }

  Induction result;

 private:
  // After a failure the total falls, so only positions with no more stones matter.
  Obligation obligation(Step step, int count) const {
    Obligation wanted{step, count, descent_};
    if (!result.failure) return wanted;
    const Sizes& known = result.failure->piles;
    const std::int64_t most = stones_in(known) - (count > std::ssize(known) ? 1 : 0);
    wanted.among = [most](const Row& piles) { return at_most(total_of(piles), most); };
    return wanted;
  }

  std::optional<Sizes> failure_of(const Obligation& wanted) {
    return examiner_.find_failure(conjecture_, wanted, budget_);
  }

  bool passes(const Obligation& wanted) {
    const std::optional<Sizes> found = failure_of(wanted);
    if (!found) return true;
    if (!result.failure) result.failure = {wanted.step, *found};
    budget_ = whole_budget_;
    const Sizes smallest = shrunk(wanted, *found);
    if (comes_before(smallest, result.failure->piles)) result.failure = {wanted.step, smallest};
    return false;
  }

  // Whether the steps that the induction stands on hold for this count.
  bool is_ready(int count) {
    if (!passes(obligation(Step::defined, count))) return false;
    if (conjecture_.where && !passes(obligation(Step::stays_within_filter, count))) return false;
    std::optional<Sizes> first;
    for (int checked = count; checked <= count; ++checked) {
      const std::optional<Sizes> found = failure_of(obligation(Step::play_ends, checked));
      if (!found) continue;
      if (result.failure) return false;
      if (!first) first = found;
      if (descent_ == Descent::room) {
        result.failure = {Step::play_ends, *first};
        return false;
      }
      // One descent must serve all the counts.
      descent_ = static_cast<Descent>(static_cast<int>(descent_) + 1);
      checked = 0;
    }
    return true;
  }

  bool is_closed_at(int count) {
    open_.push_back(count);
    std::erase_if(open_, [&](int from) {
      return !failure_of({.step = Step::stays_within_piles, .count = from, .most_piles = count});
    });
    return open_.empty();
  }

  // Lowers the total as far as it goes, then the smallest pile, and so on, each by bisection. The
  // first question is whether it can be lowered at all, since MONA's examples are nearly least.
  Sizes shrunk(Obligation wanted, Sizes best) {
    const auto key_of = [](const Row& piles, int key) {
      return key == 0 ? total_of(piles) : pile_at(piles, key - 1).number;
    };
    const auto value_of = [](const Sizes& sizes, int key) {
      return key == 0 ? stones_in(sizes) : sizes[key - 1];
    };
    for (int key = 0; key < wanted.count; ++key) {
      std::int64_t least = key == 0 ? wanted.count : key == 1 ? 1 : best[key - 2];
      for (std::int64_t most = value_of(best, key) - 1; least <= most;
           most = least - 1 + (value_of(best, key) - least + 1) / 2) {
        wanted.among = [&](const Row& piles) {
          Truth within = at_most(key_of(piles, key), most);
          for (int fixed = 0; fixed < key; ++fixed) {
            within = within && equal(key_of(piles, fixed), value_of(best, fixed));
          }
          return within;
        };
        const std::optional<Sizes> found = failure_of(wanted);
        if (found && !comes_before(*found, best)) {
          throw Inconclusive("a solver's example is not among those that were asked for");
        }
        if (found) best = *found;
        if (!found) least = most + 1;
      }
    }
    return best;
  }

  Examiner& examiner_;
  const Conjecture& conjecture_;
  bool is_sum_;
  const Budget& whole_budget_;
  Budget budget_;
  Stopwatch clock_;
  Descent descent_ = Descent::stones;
  std::vector<int> open_;  // the counts from which some move leads past the last one
};

Examiner::Examiner(const DeciderSettings& settings, ClaimProof& record)
    : settings_(settings),
      record_(record),
      panel_(settings.program, settings.seconds.value_or(default_decider_seconds)) {}

std::optional<Sizes> Examiner::find_failure(const Conjecture& conjecture,
                                            const Obligation& obligation, const Budget& budget) {
  const std::string_view name = wording_of(obligation.step).name;
  Answer answer;
  try {
    answer = panel_.ask(denial_of(conjecture, obligation), budget);
  } catch (const Inconclusive& stop) {
    throw Inconclusive(
        fmt::format("{} (at {}, pile count {})", stop.what(), name, obligation.count));
  }
  if (answer.program.empty()) return std::nullopt;
  if (!std::ranges::contains(record_.deciders, answer.program)) {
    record_.deciders.push_back(answer.program);
  }
  if (answer.example) return piles_of(conjecture, *answer.example, obligation.count);
  if (obligation.among || obligation.step == Step::filter_is_empty) return std::nullopt;
  ++record_.obligations;
  if (settings_.keep) {
    settings_.keep(fmt::format("{:03}-{}-{:02}{}", record_.obligations, name, obligation.count,
                               answer.extension),
                   answer.script);
  }
  return std::nullopt;
}

Induction Examiner::induct(const Conjecture& conjecture, bool is_sum, const Budget& budget,
                           const std::function<bool()>& is_settled) {
  Run run(*this, conjecture, is_sum, budget);
  try {
    run.result.stopped = why_stopped([&] { run.through_counts(is_settled); });
  } catch (const BadInput& refusal) {
    // More piles can give an operand too many values to split.
    if (run.result.proved_piles < 1) throw;
    run.result.stopped = refusal.what();
  }
  return run.result;
}

}  // namespace cairn::logic
