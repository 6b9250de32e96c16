#include "verifier/contest/cases/judge_data.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "verifier/contest/cases/samples.hpp"
#include "verifier/contest/cases/small_cases.hpp"

namespace cairn {
namespace {

// The smallest wins and the smallest losses, at most `count` in all.
Sample smallest_cases(std::size_t count, const Bounds& bounds, const Solution& solution,
                      const Budget& budget) {
  Sample sample;
  for (Case& one : every_case(exhaustive_part(bounds), solution, budget)) {
    (one.outcome == Outcome::win ? sample.wins : sample.losses).push_back(std::move(one));
  }
  const std::size_t rarer = std::min({sample.wins.size(), sample.losses.size(), count / 2});
  for (std::vector<Case>* cases : {&sample.wins, &sample.losses}) {
    cases->resize(rarer > 0 ? rarer : std::min(cases->size(), count));
  }
  return sample;
}

}  // namespace

std::vector<std::string> data_names(const DataPlan& plan) {
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(plan.files).size());
  std::vector<std::string> names;
  for (std::size_t file = 1; file <= plan.files; ++file) {
    names.push_back(fmt::format("{:0{}}", file, digits));
  }
  if (plan.empty_piles) names.emplace_back("empty-piles");
  return names;
}

std::vector<std::vector<Case>> draw_judge_data(const DataPlan& plan, const Solution& solution,
                                               const Budget& budget) {
  Dice dice(plan.seed);
  // A lone file must reach the bounds, so it is sampled.
  const std::size_t first_sampled = plan.files > 1 ? 1 : 0;
  const std::size_t sampled_files = plan.files - first_sampled;
  std::vector<std::vector<Case>> files(plan.files);
  if (first_sampled == 1) {
    files[0] = smallest_cases(plan.cases_per_file, plan.bounds, solution, budget).shuffled(dice);
  }

  // Dealing all the wins and then all the losses balances every file.
  Sample sample =
      draw_sample(sampled_files * plan.cases_per_file, plan.bounds, solution, dice, budget);
  std::size_t dealt = 0;
  for (std::vector<Case>* cases : {&sample.wins, &sample.losses}) {
    for (Case& one : *cases)
      files[first_sampled + dealt++ % sampled_files].push_back(std::move(one));
  }
  for (std::size_t file = first_sampled; file < plan.files; ++file) dice.shuffle(files[file]);

  if (plan.empty_piles) {
    files.push_back(
        draw_with_empty_piles(plan.cases_per_file, plan.bounds, solution, dice, budget));
  }
  return files;
}

}  // namespace cairn
