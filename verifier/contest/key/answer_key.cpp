#include "verifier/contest/key/answer_key.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "verifier/contest/key/dice.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_settings = 256;
constexpr std::size_t fewest_searched_settings = 10;
constexpr double searching_settings_seconds = 3;
constexpr std::size_t most_small_settings = 12;

constexpr double claim_check_seconds = 0.3;
constexpr std::size_t most_checked_settings = 32;
constexpr double largest_checked_constant = 1000;

double magnitude_of(const Setting& setting) {
  double largest = 0;
  for (const std::int64_t value : setting) {
    largest = std::max(largest, std::abs(static_cast<double>(value)));
  }
  return largest;
}

std::int64_t draw_constant(Interval range, Dice& dice) {
  const auto width = static_cast<std::int64_t>(
      std::min<__int128_t>(__int128_t{range.most} - range.least, largest_case_size));
  if (width == 0 || dice.one_in(8)) return dice.one_in(2) ? range.least : range.most;
  if (dice.one_in(6)) return dice.between(range.least, range.most);
  return range.least +
         dice.any_magnitude(dice.one_in(2) ? std::min<std::int64_t>(width, 30) : width);
}

// All of them or many, with the two corners first and the others in a random order.
std::vector<Setting> candidate_settings(const Problem& problem, Dice& dice) {
  const std::vector<Interval> ranges = problem.constant_ranges();
  Setting least;
  Setting most;
  double count = 1;
  for (const Interval range : ranges) {
    least.push_back(range.least);
    most.push_back(range.most);
    count *= static_cast<double>(__int128_t{range.most} - range.least + 1);
  }
  if (least == most) return {least};
  std::vector<Setting> settings = {least, most};
  if (count <= most_settings) {
    std::vector<Setting> others;
    for (Setting next = least; next != most;) {
      if (next != least) others.push_back(next);
      std::size_t at = 0;
      for (; next[at] == most[at]; ++at) next[at] = least[at];
      ++next[at];
    }
    dice.shuffle(others);
    settings.insert(settings.end(), others.begin(), others.end());
    return settings;
  }
  // They stay in the order drawn, so the likelier values are those that get used.
  std::set<Setting> seen = {least, most};
  for (std::size_t tries = 0; tries < 8 * most_settings; ++tries) {
    Setting setting;
    for (const Interval range : ranges) setting.push_back(draw_constant(range, dice));
    if (seen.insert(setting).second) settings.push_back(std::move(setting));
  }
  return settings;
}

// A filter such as L <= R leaves some settings without a case, and their rules may be no game.
bool seems_to_have_cases(const Referee& referee, const CaseBounds& bounds) {
  for (const std::int64_t wanted : Sizes{1, 2, 3, 4, bounds.piles}) {
    const std::int64_t count = std::clamp(wanted, bounds.least_piles, bounds.piles);
    const std::int64_t full = bounds.fullest(count);
    for (const std::int64_t size : count > most_piles ? Sizes{full} : Sizes{1, 2, full / 2, full}) {
      Sizes piles(count, std::clamp<std::int64_t>(size, 1, full));
      if (referee.passes_filter(piles)) return true;
      if (count > std::min<std::int64_t>(size, most_piles)) continue;
      std::iota(piles.begin(), piles.end(), size - count + 1);
      if (referee.passes_filter(piles)) return true;
    }
  }
  return false;
}

std::vector<Referee> choose_referees(const Problem& problem, std::uint64_t seed, std::size_t most,
                                     const Budget& budget) {
  Dice dice(seed);
  const std::vector<Setting> settings = candidate_settings(problem, dice);
  std::vector<Referee> referees;
  for (const bool is_choosy : {problem.where && settings.size() > 1, false}) {
    for (std::size_t at = 0; at < settings.size() && referees.size() < most; ++at) {
      budget.check();
      Referee referee(problem, settings[at]);
      if (is_choosy && !seems_to_have_cases(referee, problem.bounds.tightened())) continue;
      referees.push_back(std::move(referee));
    }
    if (!referees.empty()) break;
  }
  return referees;
}

}  // namespace

bool is_smaller_setting(const Setting& a, const Setting& b) {
  return magnitude_of(a) != magnitude_of(b) ? magnitude_of(a) < magnitude_of(b) : a < b;
}

void check_claims(const Problem& problem, std::span<Referee> referees, const Budget& budget) {
  const auto small = std::ranges::count_if(referees, [](const Referee& referee) {
    return magnitude_of(referee.setting()) <= largest_checked_constant;
  });
  const std::size_t count = std::clamp<std::size_t>(small, 1, most_checked_settings);
  const double seconds = claim_check_seconds / std::max(1.0, static_cast<double>(count) / 2);
  for (std::size_t at = 0; at < count; ++at) {
    budget.report("checking the claim", static_cast<double>(at) / static_cast<double>(count));
    // The first half are the smallest, and the others are spread over the rest.
    const std::size_t half = count / 2;
    const std::size_t rest = std::max<std::size_t>(small, count) - half;
    referees[at < half ? at : half + (at - half) * rest / (count - half)].check_claim(
        problem, seconds, budget.quietly());
  }
}

Cost cost_of_answer_key(const Problem& problem, const Budget& budget) {
  Cost sum;
  for (const Referee& referee : choose_referees(problem, 1, fewest_searched_settings, budget)) {
    const Cost cost = referee.cost_of_search(problem.bounds, budget);
    sum = {sum.seconds + cost.seconds, sum.bytes + cost.bytes};
  }
  return sum;
}

AnswerKey::AnswerKey(Problem problem, std::uint64_t seed, const Budget& budget)
    : problem_(std::move(problem)), bounds_(problem_.bounds.tightened()) {
  require_valid(problem_);
  referees_ = choose_referees(problem_, seed, most_settings, budget);
  if (!problem_.claim) search(budget);
  std::ranges::sort(referees_, is_smaller_setting, &Referee::setting);
  if (problem_.claim) check_claims(problem_, referees_, budget);
}

std::span<const Referee> AnswerKey::small_referees() const {
  return std::span(referees_).first(std::min(referees_.size(), most_small_settings));
}

void AnswerKey::search(const Budget& budget) {
  // The limit in bytes is fixed, so that the cases do not depend on the machine.
  constexpr double searching_settings_bytes = 200e6;
  Cost spent;
  for (auto referee = referees_.begin(); referee != referees_.end(); ++referee) {
    if (referees_.size() > fewest_searched_settings) {
      const Cost cost = referee->cost_of_search(bounds_, budget);
      spent = {spent.seconds + cost.seconds, spent.bytes + cost.bytes};
    }
    if (std::cmp_greater_equal(referee - referees_.begin(), fewest_searched_settings) &&
        (spent.seconds > searching_settings_seconds || spent.bytes > searching_settings_bytes)) {
      referees_.erase(referee, referees_.end());
      return;
    }
    referee->search(bounds_, budget);
  }
}

}  // namespace cairn
