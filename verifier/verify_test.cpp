#include "verifier/verify.hpp"

#include <gmock/gmock.h>

#include "solver/budget/errors.hpp"
#include "solver/testing.hpp"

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
  const Verification walked = ask(claim, {}, bounds);
  ASSERT_EQ(walked.verdict, Verdict::verified);
  EXPECT_EQ(walked.counts->positions, 2'496'144);

  const Verification too_many = ask(claim);
  EXPECT_EQ(too_many.verdict, Verdict::inconclusive);
  EXPECT_THAT(too_many.reason, HasSubstr("out of reach"));
}

TEST(Verify, AFalseClaimOnBoundsOutOfReachIsRefutedWithoutCounts) {
  for (const auto& [result, smallest] :
       {std::pair(ask("paired", {Transfer::one}), Position{1, 2, 3, 4, 5}),
        std::pair(ask("sum(x * x) == total * max"), Position{1}),
        std::pair(verify({.rules = {Transfer::one}, .counterexamples = 0}),
                  Position{1, 2, 3, 4, 5})}) {
    EXPECT_EQ(result.verdict, Verdict::refuted);
    EXPECT_FALSE(result.counts);
    EXPECT_EQ(result.counterexamples.at(0).position, smallest);
  }
}

TEST(Verify, ATrueClaimOnBoundsOutOfReachIsInconclusiveWithTheBoundsThatHeld) {
  const Verification result = verify({.engine = Engine::reference});
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
  EXPECT_GE(result.checked->max_total, 10);
  EXPECT_THAT(result.reason, HasSubstr("would take under a minute"));
}

TEST(Verify, TheMemoryNeededDoesNotDependOnTheLimit) {
  const auto needed = [](std::uint64_t limit) {
    const Question question{.rules = {Transfer::one}, .bounds = Bounds::box(7, 100)};
    const std::string reason = verify(question, Budget({.memory_bytes = limit})).reason;
    return reason.substr(0, reason.find(", but the memory limit"));
  };
  EXPECT_THAT(needed(1ULL << 29), HasSubstr("needs about"));
  EXPECT_EQ(needed(1ULL << 29), needed(1ULL << 31));
}

TEST(Verify, ASlackTotalAddsNothingToWhatIsSolved) {
  EXPECT_EQ(ask("paired", {}, {10, 5, 1'000'000}).solved, (Bounds{10, 50, 50}));
}

TEST(Verify, ASinglePileOfASumGoesToTheHeapEngine) {
  const Question question{.rules = {.moves = {"x -> x - d for d in divisors(x)"}},
                          .bounds = Bounds::box(1, 1'000'000)};
  EXPECT_EQ(plan_verify(Game(question.rules), question, Budget()).engine, Engine::heap);
}

TEST(Verify, AFilterNarrowsTheCheckAndNotThePlay) {
  const Verification result = verify({.bounds = Bounds::box(3, 9),
                                      .claim = parse_claim("min == max"),
                                      .where = parse_claim("n == 2")});
  EXPECT_EQ(result.verdict, Verdict::verified);
  EXPECT_EQ(result.counts->positions, 45);
  EXPECT_EQ(result.counts->losing, 9);
}

TEST(Verify, AClaimAboutValuesMustStateThemExactly) {
  Question question{
      .rules = {Transfer::none}, .bounds = Bounds::box(3, 7), .measure = Measure::grundy};
  question.claim = parse_claim("xor(x)");
  EXPECT_EQ(verify(question).verdict, Verdict::verified);
  question.claim = parse_claim("xor(x) != 0");
  const Counterexample first = verify(question).counterexamples.at(0);
  EXPECT_EQ(std::tuple(first.position, first.value, first.claimed), std::tuple(Position{2}, 2, 1));
}

TEST(Verify, AMalformedQuestionIsBadInput) {
  EXPECT_THROW(verify({.bounds = {.piles = 5, .max_size = 20}, .claim = parse_claim("1")}),
               BadInput);
  EXPECT_THROW(verify({.bounds = Bounds::box(1000, 10'000'000)}), BadInput);
  EXPECT_THROW(verify({.claim = {.text = "paired"}}), BadInput);
  EXPECT_THROW(verify({.counterexamples = -1}), BadInput);
  EXPECT_THROW(verify({.rules = {Transfer::one}}, *solve({}, {10, 1000}), Budget()), BadInput);
  EXPECT_THROW(Budget({.threads = -1}), BadInput);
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
