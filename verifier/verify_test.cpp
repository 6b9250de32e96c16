#include "verifier/verify.hpp"

#include <gmock/gmock.h>

#include "solver/budget/errors.hpp"
#include "solver/testing.hpp"
#include "verifier/check/ways.hpp"

namespace cairn {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Verification ask(const std::string& claim, Rules rules = {}, Bounds bounds = Bounds::box(10, 100)) {
  return verify({std::move(rules), bounds, parse_claim(claim)});
}

TEST(Verify, KnownRulesOfTheVariantsHold) {
  const Bounds small = Bounds::box(6, 17);
  EXPECT_EQ(ask("xor(x) == 0", {Transfer::none}, small).verdict, Verdict::verified);
  EXPECT_EQ(ask("(xor(x) == 0) != all(x == 1)", {Transfer::none, true}, small).verdict,
            Verdict::verified);
  EXPECT_EQ(ask("n % 2 == 0 && xor(x - 1) == 0", {Transfer::merge}, small).verdict,
            Verdict::verified);
  EXPECT_EQ(ask("paired != all(x == 1)", {.misere = true}).verdict, Verdict::verified);
}

TEST(Verify, FalseClaimsFailAtTheirSmallestCounterexample) {
  EXPECT_EQ(ask("n % 2 == 0").counterexamples.at(0).position, (Position{1, 2}));
  EXPECT_EQ(ask("n % 2 == 0 && all(m >= 2)").counterexamples.at(0).position,
            (Position{1, 1, 1, 2, 2, 2}));
}

TEST(Verify, AClaimWrongAtOnePositionOfTheWholeDomainIsRefutedThere) {
  const Verification result = ask("paired != (n == 7 && all(x == 13 * i + 5))");
  EXPECT_EQ(result.verdict, Verdict::refuted);
  EXPECT_EQ(result.counts->counterexamples, 1);
  ASSERT_EQ(result.counterexamples.size(), 1);
  EXPECT_EQ(result.counterexamples[0].position, (Position{5, 18, 31, 44, 57, 70, 83}));
}

TEST(Verify, CountsStayExactPast128Bits) {
  const Verification result = ask("!paired", {}, Bounds::box(70, 70));
  EXPECT_EQ(result.counts->positions, Count("93820969697840041204785894580506297666600"));
  EXPECT_EQ(result.counts->counterexamples, result.counts->positions);
}

TEST(Verify, AFaultNamesItsSmallestPositionAndIsNoVerdict) {
  EXPECT_THAT([] { ask("total % n"); },
              ThrowsMessage<BadInput>(HasSubstr("at the empty position (): division by zero")));
  EXPECT_THAT([] { ask("paired || 1 / (total - 777)"); },
              ThrowsMessage<BadInput>(HasSubstr("(77, 100, 100, 100, 100, 100, 100, 100)")));
  EXPECT_THAT([] { ask("any(1 << x)", {Transfer::none}, Bounds::box(2, 70)); },
              ThrowsMessage<BadInput>(HasSubstr("at (63): overflow")));
}

TEST(Verify, AClaimWithTooManyStatesIsWalkedIfThatIsFeasible) {
  const std::string claim = "paired != (xor(x * x * x * x * x * x * (i + 1)) == 67108863)";
  const Bounds bounds = Bounds::box(11, 13);
  const Budget budget;
  ASSERT_FALSE(check_by_counting(*solve({}, bounds.domain(), Engine::diagram, budget),
                                 parse_claim(claim), bounds, 0, budget));
  const Verification walked = ask(claim, {}, bounds);
  ASSERT_EQ(walked.verdict, Verdict::verified);
  EXPECT_EQ(walked.counts->positions, 2'496'144);

  const Verification too_many = ask(claim);
  EXPECT_EQ(too_many.verdict, Verdict::inconclusive);
  EXPECT_THAT(too_many.reason, HasSubstr("too many states"));
}

TEST(Verify, CoveringFewerPositionsThanTheClosedFormIsNeverVerified) {
  const Budget budget;
  const Question question{.bounds = Bounds::box(4, 10)};
  const auto solution = solve({}, question.bounds.domain());
  EXPECT_EQ(conclude(question, *solution, {1001, 66, 0}, budget).verdict, Verdict::verified);
  EXPECT_THROW(conclude(question, *solution, {1000, 66, 0}, budget), Inconclusive);
  EXPECT_EQ(verify(question, *solve({}, {4, 39}), budget).verdict, Verdict::inconclusive);
  EXPECT_EQ(verify(question, *solve({}, {3, 40}), budget).verdict, Verdict::inconclusive);
}

TEST(Verify, APositionThatIsNoCounterexampleIsNeverReportedAsOne) {
  const Question question{.bounds = Bounds::box(4, 10)};
  EXPECT_THROW(
      conclude(question, *solve({}, question.bounds.domain()), {1001, 66, 1, {{1, 2}}}, Budget()),
      Inconclusive);
}

}  // namespace
}  // namespace cairn
