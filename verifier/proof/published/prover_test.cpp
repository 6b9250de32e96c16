#include "verifier/proof/published/prover.hpp"

#include <gmock/gmock.h>

#include "solver/testing.hpp"
#include "verifier/proof/published/account.hpp"

namespace cairn::proof {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

Step step_named(const std::string& name, const Strategies& strategies = {}) {
  const std::vector<Step> steps = published_argument(strategies).steps;
  return *std::ranges::find(steps, name, &Step::name);
}

ProofResult prove_alone(const Step& step, int piles) {
  return prove({step.statement, {step.name}, {step}}, {.piles = piles}, Budget());
}

// Checks that the step is refuted at `expected`, and returns what the literal game says there.
Fault refutation(const Step& step, int piles, const Position& expected) {
  const ProofResult result = prove_alone(step, piles);
  EXPECT_EQ(result.verdict, Verdict::refuted) << result.stopped;
  EXPECT_LT(result.proved_piles, expected.pile_count());
  EXPECT_TRUE(result.steps.at(0).is_smallest);
  const Counterexample found = result.steps.at(0).counterexample.value();
  EXPECT_EQ(found.position, expected);
  return found.fault;
}

// Step 3, with one stone too many discarded wherever `is_broken` holds of the piles.
template <class Condition>
Step step_3_broken_where(Condition is_broken) {
  return step_named("step-3", {.even = Strategy::of([=](const auto& piles) {
                                 auto play = pair_even_count(piles);
                                 play.discarded = play.discarded + choose(is_broken(piles), 1, 0);
                                 return play;
                               })});
}

TEST(Prover, AnArgumentWithoutItsStepsProvesNothing) {
  Argument argument = published_argument();
  argument.steps.resize(1);
  const ProofResult result = prove(argument, {.piles = 100}, Budget());
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
  EXPECT_EQ(result.proved_piles, -1);
  EXPECT_THAT(describe(result, {}), HasSubstr("The theorem is not established"));
}

TEST(Prover, DiscardingNoStoneIsRefuted) {
  const auto hoarding = Strategy::of([](const auto& piles) {
    auto play = pair_even_count(piles);
    play.gifts[0] = play.discarded;
    play.discarded = 0;
    return play;
  });
  const Fault fault = refutation(step_named("step-3", {.even = hoarding}), 4, {1, 2});
  EXPECT_EQ(fault.moves.at(0), (Move{1, 0, {2, 1}}));
  EXPECT_FALSE(is_legal(Row<int>{1, 2}, Transfer::any, fault.moves.at(0)));
  EXPECT_THAT(fault.lines, Contains(HasSubstr("no stone is discarded")));
}

TEST(Prover, RaisingTheWrongNeighboursIsRefuted) {
  const auto misaligned = Strategy::of([](const auto& piles) {
    return play_largest(piles, piles.front(), levelling_gifts(piles, 0));
  });
  const Fault fault = refutation(step_named("step-3", {.even = misaligned}), 4, {1, 1, 2, 3});
  EXPECT_EQ(fault.moves.at(0), (Move{3, 2, {1, 1, 2, 1}}));
  EXPECT_THAT(fault.lines, Contains("which is not paired"));
}

TEST(Prover, AGiftToAnEmptyPileIsRefutedThoughItEndsPaired) {
  // Where it can, it keeps one stone and hands another to a new pile.
  const auto founding = Strategy::of([](const auto& piles) {
    auto play = pair_odd_count(piles);
    play.gifts.push_back(choose(2 < play.discarded, 1, 0));
    play.discarded = play.discarded - play.gifts.back() - play.gifts.back();
    return play;
  });
  const Fault fault = refutation(step_named("step-2", {.odd = founding}), 3, {3});
  EXPECT_EQ(fault.moves.at(0), (Move{0, 1, {1, 1}}));
  EXPECT_FALSE(move_to(Row<int>{3}, Transfer::any, {1, 1}));
  EXPECT_THAT(fault.lines, Contains(HasSubstr("pile 2 is empty")));
}

TEST(Prover, AFaultFarBeyondTheSmallGamesIsFound) {
  refutation(step_3_broken_where([](const auto& piles) { return 500 < piles[0]; }), 2, {501, 502});
}

TEST(Prover, FewerStonesComeBeforeFewerPilesAndLowerSizes) {
  const auto is_broken = [](const auto& piles) {
    return piles.size() == 2 ? 30 < piles[0] : total(piles) == 21 && 2 < piles[1];
  };
  refutation(step_3_broken_where(is_broken), 4, {1, 3, 3, 14});
}

TEST(Prover, TheMirrorHasAGapAndAMendedReplyHasNone) {
  const ProofResult published = prove_alone(step_named("step-1"), 4);
  ASSERT_TRUE(published.steps.at(0).is_gap());
  EXPECT_EQ(published.steps[0].counterexample->position, Position({2, 2}));
  EXPECT_EQ(published.verdict, Verdict::inconclusive) << "nothing stands in for it here";

  // Instead of handing stones back to the pile that was played, it discards twice as many.
  const auto mended = Reply::of([](const auto& first) {
    auto reply = mirror(first);
    for (int i = 0; i < std::ssize(reply.gifts); ++i) {
      const auto returned = choose(first.pile == i, reply.gifts[i], 0);
      reply.gifts[i] = reply.gifts[i] - returned;
      reply.discarded = reply.discarded + returned + returned;
    }
    return reply;
  });
  const ProofResult result = prove_alone(step_named("step-1", {.paired = mended}), 4);
  EXPECT_EQ(result.verdict, Verdict::verified) << result.stopped;
  EXPECT_EQ(to_json(result, {}).at("gaps"), Json::array());
}

TEST(Prover, ContradictoryHypothesesProveNothing) {
  Step step = step_named("odd-count");
  step.obligation = [](int count) {
    Obligation obligation = odd_count_obligation(count);
    obligation.hypotheses.push_back({"Impossible.", obligation.piles[0] < 0});
    return obligation;
  };
  const ProofResult result = prove_alone(step, 1);
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
  EXPECT_THAT(result.stopped, HasSubstr("unsat when asked for an example of the hypotheses"));
}

TEST(Prover, AStepIsNotProvedWithoutItsLemmas) {
  const ProofResult result =
      prove({"", {}, {step_named("twins"), step_named("no-paired-move")}}, {.piles = 2}, Budget());
  EXPECT_EQ(result.steps.at(0).status, Status::proved);
  EXPECT_EQ(result.steps.at(1).status, Status::undecided);
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
}

TEST(Prover, ACounterexampleThatTheLiteralGameDeniesRefutesNothing) {
  Step step = step_3_broken_where([](const auto& piles) { return 0 < piles[0]; });
  step.fault = step_named("step-3").fault;
  const ProofResult result = prove_alone(step, 2);
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
  EXPECT_THAT(result.stopped, HasSubstr("does not confirm the counterexample (1, 2)"));
}

TEST(Prover, AProofThatTheLiteralGameDeniesIsWithdrawn) {
  Step step = step_named("step-3");
  step.fault = step_3_broken_where([](const auto& piles) { return 3 < piles[0]; }).fault;
  const ProofResult result = prove_alone(step, 2);
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
  EXPECT_EQ(result.steps.at(0).status, Status::undecided);
  EXPECT_THAT(result.stopped, HasSubstr("passed step-3 at (4, 5)"));
}

TEST(Prover, ABrokenStepRefutesTheWholeProof) {
  const ProofSettings settings{.piles = 2};
  const auto idle = Strategy::of([](const auto& piles) {
    return play_largest(piles, piles.back(), levelling_gifts(piles, 0));
  });
  const ProofResult result = prove(published_argument({.even = idle}), settings, Budget());
  EXPECT_EQ(result.verdict, Verdict::refuted);
  EXPECT_EQ(result.proved_piles, 1);
  EXPECT_THAT(describe(result, settings), HasSubstr("refuted: "));
  EXPECT_EQ(to_json(result, settings).at("gaps").size(), 1U) << "step 3 has no stand-in";
}

}  // namespace
}  // namespace cairn::proof
