#include "verifier/contest/cases/judge_data.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "verifier/contest/cases/samples.hpp"
#include "verifier/contest/cases/small_cases.hpp"

namespace cairn {
namespace {

using Files = std::vector<std::vector<Case>>;

constexpr std::int64_t fewest_piles_with_a_limited_sum = 10'000;
constexpr std::int64_t wide_piles_per_file = 100'000;
constexpr std::size_t most_empty_pile_files = 4;

constexpr std::size_t example_cases = 4;
constexpr std::size_t example_choices = 40;  // of each outcome

void append_cases(std::vector<Case>& cases, std::vector<Case> more) {
  cases.insert(cases.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
}

void add_one_a_file(Files& files, std::vector<Case> cases) {
  for (Case& one : cases) files.emplace_back().push_back(std::move(one));
}

std::vector<Case> shuffled_smallest(std::size_t count, const AnswerKey& key, Dice& dice,
                                    const Budget& budget) {
  std::vector<Case> cases = smallest_cases(count / 2, key, budget);
  for (Case& one : cases) dice.shuffle(one.piles);
  dice.shuffle(cases);
  return cases;
}

Files files_of_one_case(std::size_t count, const AnswerKey& key, Sampler& sampler, Dice& dice,
                        const Budget& budget) {
  Files files;
  add_one_a_file(files, shuffled_smallest(count / 5, key, dice, budget));
  for (const std::vector<Case>& file : files) sampler.remember(file[0]);
  std::vector<Case> wide = sampler.wide(count / 8, 4 * key.bounds().piles);
  append_cases(wide, sampler.widest((count + 7) / 8));
  dice.shuffle(wide);
  add_one_a_file(files, sampler.narrow(count - files.size() - wide.size()).shuffled(dice));
  add_one_a_file(files, std::move(wide));
  return files;
}

// Deals the commoner outcome round. The rarer is used again if it runs out, but never in one file.
Files deal_sample(Sample sample, std::size_t count, std::size_t cases_per_file) {
  std::vector<Case>& common =
      sample.wins.size() >= sample.losses.size() ? sample.wins : sample.losses;
  const std::vector<Case>& rare = &common == &sample.wins ? sample.losses : sample.wins;
  Files files(std::min(count, common.size()));
  const std::size_t share =
      std::max((cases_per_file + 1) / 2, cases_per_file - std::min(rare.size(), cases_per_file));
  common.resize(std::min(common.size(), files.size() * share));
  for (std::size_t at = 0; at < common.size(); ++at) {
    files[at % files.size()].push_back(std::move(common[at]));
  }
  std::size_t dealt = 0;
  for (std::vector<Case>& file : files) {
    const std::size_t wanted = std::min({file.size(), rare.size(), cases_per_file - file.size()});
    for (std::size_t taken = 0; taken < wanted; ++taken)
      file.push_back(rare[dealt++ % rare.size()]);
  }
  return files;
}

Files files_of_many_cases(const DataPlan& plan, const AnswerKey& key, Sampler& sampler, Dice& dice,
                          const Budget& budget) {
  const std::int64_t room = most_piles_per_input(key.bounds());
  const std::size_t cases =
      std::min<std::size_t>(plan.cases_per_file, room / 2 / most_narrow_piles);
  Files files;
  // A lone file must reach the bounds, so it is sampled.
  if (plan.files > 1) files.push_back(shuffled_smallest(cases, key, dice, budget));
  std::erase(files, std::vector<Case>());
  for (const Case& one : files.empty() ? Cases() : files[0]) {
    if (one.outcome == Outcome::win) sampler.remember(one);
  }
  // Where the sum of the pile counts is limited, each of the widest cases fills a file.
  const bool is_limited = room == key.bounds().piles;
  const std::size_t filled = is_limited ? (plan.files - files.size()) / 2 : 0;
  const std::size_t mixed = plan.files - files.size() - filled;
  const std::size_t wide = sampler.has_wide_cases() ? (cases + 2) / 4 : 0;
  const std::size_t widest = is_limited ? 0 : std::min<std::size_t>(wide, 4);
  for (std::vector<Case>& file :
       deal_sample(sampler.narrow(mixed * (cases - wide)), mixed, cases - wide)) {
    append_cases(file, sampler.wide(wide - widest, std::min(room / 2, wide_piles_per_file)));
    append_cases(file, sampler.widest(widest));
    dice.shuffle(file);
    files.push_back(std::move(file));
  }
  add_one_a_file(files, sampler.widest(filled));
  return files;
}

}  // namespace

std::int64_t most_piles_per_input(const CaseBounds& bounds) {
  return bounds.piles >= fewest_piles_with_a_limited_sum ? bounds.piles : INT64_MAX;
}

void refuse_problem_without_cases(const Problem& problem) {
  throw BadInput(fmt::format("no case of {} was found where the filter {} holds{}",
                             describe(problem.bounds), excerpt(problem.where.value_or("1")),
                             problem.claim ? " and the claim has a value" : ""));
}

JudgeData draw_judge_data(const DataPlan& plan, const AnswerKey& key, const Budget& budget) {
  Dice dice(plan.seed);
  Sampler sampler(key, dice, Repeats::avoided, budget);
  const bool is_single = key.format().framing == Framing::single;
  Files files = is_single ? files_of_one_case(plan.files, key, sampler, dice, budget)
                          : files_of_many_cases(plan, key, sampler, dice, budget);
  if (files.empty()) refuse_problem_without_cases(key.problem());

  JudgeData data;
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(plan.files).size());
  for (std::vector<Case>& cases : files) {
    data.files.push_back({fmt::format("{:0{}}", data.files.size() + 1, digits), std::move(cases)});
  }
  if (key.problem().empty_piles) {
    const std::size_t most = most_piles_per_input(key.bounds()) / (most_narrow_piles + 1);
    std::vector<Case> cases = sampler.with_empty_piles(
        is_single ? most_empty_pile_files : std::min(plan.cases_per_file, most));
    for (std::size_t at = 0; is_single && at < cases.size(); ++at) {
      data.files.push_back({fmt::format("empty-piles-{}", at + 1), {cases[at]}});
    }
    if (!is_single && !cases.empty()) data.files.push_back({"empty-piles", std::move(cases)});
  }
  data.fault = sampler.fault();
  return data;
}

std::vector<DataFile> draw_examples(const DataPlan& plan, const AnswerKey& key,
                                    const Budget& budget) {
  Dice dice(plan.seed);
  std::vector<Case> choices = smallest_cases(example_choices, key, budget);
  if (choices.empty())
    choices = Sampler(key, dice, Repeats::avoided, budget).narrow(8).shuffled(dice);
  dice.shuffle(choices);
  std::vector<Case> chosen;
  // A case is dull if it has many piles, repeats sizes, or is like one that has been chosen.
  const auto dullness = [&](const Case& one) {
    Sizes sizes = ascending_sizes(one.piles);
    std::size_t dull =
        std::ranges::unique(sizes).size() + 2 * std::max<std::size_t>(sizes.size(), 5);
    for (const Case& other : chosen) {
      dull += (other.outcome == one.outcome ? 20 : 0) + (other.referee == one.referee ? 2 : 0) +
              (other.piles.size() == one.piles.size() ? 3 : 0) +
              (std::ranges::max(other.piles) == std::ranges::max(one.piles) ? 1 : 0);
    }
    return dull;
  };
  const bool is_single = key.format().framing == Framing::single;
  const std::size_t count =
      is_single ? example_cases : std::min(example_cases, plan.cases_per_file);
  while (chosen.size() < count && !choices.empty()) {
    const auto best = std::ranges::min_element(choices, {}, dullness);
    chosen.push_back(std::move(*best));
    choices.erase(best);
    dice.shuffle(chosen.back().piles);
  }
  std::ranges::stable_sort(chosen, {}, [](const Case& one) { return stones_in(one.piles); });
  if (!is_single) return {{"1", chosen}};
  std::vector<DataFile> files;
  files.reserve(chosen.size());
  for (const Case& one : chosen) files.push_back({std::to_string(files.size() + 1), {one}});
  return files;
}

}  // namespace cairn
