#include "verifier/proof/published/steps.hpp"

namespace cairn::proof {
namespace {

auto ignoring_budget(std::optional<Fault> (*fault)(const Row<int>&)) {
  return [fault](const Row<int>& piles, const Budget&) { return fault(piles); };
}

Step strategy_step(std::string name, std::string statement, Counts counts,
                   const Strategy& strategy) {
  return {
      std::move(name), std::move(statement), counts,
      [strategy](int count) { return strategy_obligation(count, strategy); },
      [strategy](const Row<int>& piles, const Budget&) { return strategy_fault(piles, strategy); }};
}

Step mirror_step(const Reply& reply) {
  return {.name = "step-1",
          .statement = "From a paired position, the mirror reply is legal and ends paired.",
          .counts = Counts::even,
          .obligation = [reply](int count) { return reply_obligation(count, reply); },
          .fault = [reply](const Row<int>& piles,
                           const Budget& budget) { return reply_fault(piles, reply, budget); },
          .stand_in = "no-paired-move"};
}

}  // namespace

bool Step::covers(int count) const {
  if (count == 0 || counts == Counts::zero) return count == 0 && counts == Counts::zero;
  return counts == Counts::positive || (counts == Counts::odd) == (count % 2 == 1);
}

Argument published_argument(const Strategies& strategies) {
  std::vector<Step> steps = {
      {"empty", "The empty position is paired and has no move.", Counts::zero,
       [](int /*count*/) { return empty_obligation(); }, ignoring_budget(empty_fault)},
      mirror_step(strategies.paired),
      strategy_step("step-2",
                    "With an odd pile count, emptying the largest pile is legal and ends paired.",
                    Counts::odd, strategies.odd),
      strategy_step("step-3",
                    "With an even count, unpaired, cutting the largest is legal and ends paired.",
                    Counts::even, strategies.even),
      {"odd-count", "An odd number of piles is never paired.", Counts::odd, odd_count_obligation,
       ignoring_budget(odd_count_fault)},
      {"twins", "Ascending piles are paired exactly when 1 equals 2, 3 equals 4, and so on.",
       Counts::even, twins_obligation, ignoring_budget(twins_fault)},
      {"move-lemma-forward", "If s can move to t, then t has fewer stones and t[j+1] >= s[j].",
       Counts::positive, move_is_in_reach_obligation, move_is_in_reach_fault},
      {"move-lemma-backward", "If t has fewer stones and t[j+1] >= s[j], then s can move to t.",
       Counts::positive, reach_is_a_move_obligation, reach_is_a_move_fault},
      {"no-paired-move",
       "No move leads from a paired position to a paired one.",
       Counts::even,
       no_paired_move_obligation,
       no_paired_move_fault,
       {"twins", "move-lemma-forward"}},
  };
  return {"a position is a loss exactly when it is paired",
          {"empty", "odd-count", "step-1", "step-2", "step-3"},
          std::move(steps)};
}

}  // namespace cairn::proof
