#include "verifier/proof/prove.hpp"

#include <fmt/ranges.h>
#include <fstream>
#include <gmock/gmock.h>
#include <numeric>

#include "solver/game/testing.hpp"
#include "verifier/proof/account.hpp"
#include "verifier/system/files.hpp"
#include "verifier/verify.hpp"

namespace cairn {
namespace {

using ::testing::HasSubstr;
using FarPiles = std::vector<std::int64_t>;

const std::string nim_rule = "x -> x - d for d in 1..x";
const std::string split_rule = "x -> a, x - a for a in 1..x - 1";

ClaimProof proof_of(Rules rules, const std::string& claim, int piles, const std::string& where = "",
                    Measure measure = Measure::outcome) {
  Conjecture conjecture{Game(std::move(rules)), parse_claim(claim), {}, measure, piles};
  if (!where.empty()) conjecture.where = parse_claim(where);
  return prove(conjecture);
}

void expect_proved(const ClaimProof& proof, int piles) {
  EXPECT_EQ(proof.verdict, Verdict::verified) << proof.reason;
  EXPECT_EQ(proof.proved_piles, piles);
}

void expect_refuted(const ClaimProof& proof, const FarPiles& piles) {
  ASSERT_EQ(proof.verdict, Verdict::refuted) << proof.reason;
  EXPECT_EQ(proof.refutation->piles, piles);
}

void expect_open(const ClaimProof& proof, int proved_piles, const std::string& reason) {
  EXPECT_EQ(proof.verdict, Verdict::inconclusive);
  EXPECT_EQ(proof.proved_piles, proved_piles);
  EXPECT_THAT(proof.reason, HasSubstr(reason));
}

TEST(ProveClaim, ASumOfPilesIsProvedForEveryCount) {
  const std::string lasker = "xor(x % 4 == 0 ? x - 1 : x % 4 == 3 ? x + 1 : x)";
  expect_proved(proof_of({.transfer = Transfer::none}, "!xor(x)", all_piles), all_piles);
  expect_proved(proof_of({.moves = {split_rule}}, "(total - n) % 2 == 0", all_piles), all_piles);
  expect_proved(proof_of({.moves = {nim_rule, split_rule}}, lasker, all_piles, "", Measure::grundy),
                all_piles);
  expect_proved(proof_of({.moves = {nim_rule, split_rule}}, lasker + " == 0", 3), 3);
}

// Each is right about one pile, and about all that a small search sees.
TEST(ProveClaim, OnePileSettlesNothingElse) {
  const Rules nim{.transfer = Transfer::none};
  expect_refuted(proof_of(nim, "xor(x + (m == 2 && x == 50 && i == 0)) == 0", 2), {50, 50});
  expect_refuted(proof_of({.transfer = Transfer::none, .lost_at = {{20, 21}}}, "xor(x) == 0", 2),
                 {20, 21});
  expect_refuted(proof_of(nim, "xor(x == 41 ? 40 : x) == 0", 2), {40, 41});
  expect_proved(proof_of(nim, "xor(2 * x) == 0", 2), 2);
}

TEST(ProveClaim, AFarCounterexampleIsTheSmallest) {
  const Rules nim{.transfer = Transfer::none};
  expect_refuted(proof_of(nim, "xor(x) == 0 && max != 100003", 2), {100003, 100003});
  // It has more piles than (40, 40), and fewer stones.
  expect_refuted(proof_of(nim, "xor(x) == 0 && max != 40 && !(n == 3 && total == 30)", 3),
                 {1, 14, 15});
  const ClaimProof past_play = proof_of({.moves = {"x -> x - 1"}}, "xor(x % 2 + (x > 5000000000))",
                                        all_piles, "", Measure::grundy);
  expect_refuted(past_play, {5000000001});
  EXPECT_EQ(past_play.refutation.value().evidence, ClaimProof::Refutation::Evidence::decider);
}

TEST(ProveClaim, OneReceiverHoldsForFourPilesOnly) {
  const ClaimProof proof = proof_of({.transfer = Transfer::one}, "paired", 10);
  expect_refuted(proof, {1, 2, 3, 4, 5});
  expect_proved(proof_of({.transfer = Transfer::one}, "paired", 4), 4);
}

TEST(ProveClaim, BothEndingsAndPlantedLossesCount) {
  const ClaimProof misere = proof_of({.misere = true}, "paired != all(x == 1)", 3);
  expect_proved(misere, 3);
  EXPECT_EQ(misere.route, ClaimProof::Route::move_lemma);
  // A pile of 30 is stuck.
  const std::vector<std::string> stuck = {"x -> 0 if x != 30"};
  expect_refuted(proof_of({.moves = stuck}, "n == 0", 1), {30});
  expect_refuted(proof_of({.misere = true, .moves = stuck}, "n == 1", 1), {30});
  expect_proved(proof_of({.misere = true, .moves = stuck}, "n == 1 && max != 30", 1), 1);
  expect_proved(proof_of({.lost_at = {{30}}, .moves = {"x -> 0"}}, "n == 0 || max == 30", 1), 1);
}

// The claim is locally right at one pile, and wrong at 40 because it is wrong about two.
TEST(ProveClaim, AMoveThatAddsAPileBreaksTheInduction) {
  const Rules rules{.moves = {"x -> 0 if x != 40", "x -> 20, 19 if x == 40"}};
  expect_refuted(proof_of(rules, "n == 0 || max == 40", 1), {40});
  expect_open(proof_of(rules, "n != 1", 1), 0, "leads past 1 pile");
  const Rules two_at_most{.moves = {"x, y -> x - 2 * d, y + d for d in 1..x / 2",
                                    "x -> x - 2 * d, d for d in 1..x / 2 if n == 1"}};
  expect_proved(proof_of(two_at_most, "max - (n == 2 ? min : 0) <= 1", 2), 2);
}

TEST(ProveClaim, AFilterThatMovesLeaveIsNoInvariant) {
  const Rules take_one{.moves = {"x -> x - 1"}};
  expect_proved(proof_of(take_one, "total % 2 == 0 && max < 50", 2, "max < 50"), 2);
  expect_proved(proof_of(take_one, "total % 2 == 0", 2, "n == 2"), 2);
  // Every move keeps this claim's own logic, but it is backwards.
  expect_refuted(proof_of(take_one, "total % 2 == 1", 1, "total > 30"), {31});
  expect_open(proof_of(take_one, "total % 2 == 0 && n >= 0", 2, "n == 3"), -1,
              "holds at no position");
}

TEST(ProveClaim, WhereNoCountWasChosenItStatesThoseThatItReached) {
  const ScratchFolder scratch;
  const auto within = [&](const std::string& hangs_at, const Budget& budget) {
    const std::string solver = scratch.path() / hangs_at;
    std::ofstream(solver) << "#!/bin/sh\ngrep -q " << hangs_at << " $1 && sleep 600; z3 $1\n";
    permissions(std::filesystem::path(solver), std::filesystem::perms::owner_all);
    Conjecture conjecture{Game({.misere = true}), parse_claim("paired != all(x == 1)")};
    const ClaimProof proof = prove_within(conjecture, {solver}, budget, 3);
    return describe(conjecture, proof);
  };
  EXPECT_THAT(within("pile2", Budget()), HasSubstr("proved: the claim holds for up to 1 pile of"));
  EXPECT_THAT(within("pile2", Budget({.seconds = 1})), HasSubstr("inconclusive: the time limit"));
}

TEST(ProveClaim, AnEndlessGameProvesNothing) {
  // Every other obligation holds.
  const Rules grows{.moves = {"x -> x - 1 if x < 30", "x -> x + 1 if x >= 30"}};
  // The first search sees the growth, unless the machine is too busy for it to get that far.
  try {
    const ClaimProof proof =
        prove({Game(grows), parse_claim("xor(x % 2) == 0"), {}, {}, 1}, {}, Budget({.seconds = 2}));
    EXPECT_EQ(proof.verdict, Verdict::inconclusive);
    EXPECT_LT(proof.proved_piles, 1);
  } catch (const BadInput& refusal) {
    EXPECT_THAT(refusal.what(), ::testing::HasSubstr("may never end"));
  }
  // No search comes near this one.
  const Rules far{.moves = {"x -> x - 1 if x < 1000000000", "x -> x + 1 if x >= 1000000000"}};
  const ClaimProof distant = proof_of(far, "xor(x % 2) == 0", 1);
  EXPECT_EQ(distant.verdict, Verdict::inconclusive);
  EXPECT_LT(distant.proved_piles, 1);
  const Rules cycles{.moves = {"x -> x - 1", "x -> 41 if x == 40"}};
  EXPECT_THROW(proof_of(cycles, "total % 2 == 0", 1), BadInput);
}

TEST(ProveClaim, PlayMayEndWithoutTheTotalFalling) {
  expect_proved(proof_of({.moves = {"x, y -> x + y + 1"}}, "n == 0 || n % 2 == 1", 3), 3);
  expect_proved(
      proof_of({.moves = {"x -> x + 1 if x < 20"}}, "xor(x < 20 && x % 2) == 0", all_piles),
      all_piles);
}

TEST(ProveClaim, AFarFaultIsBadInput) {
  const auto complaint = [](const Rules& rules, const std::string& claim) -> std::string {
    try {
      return proof_of(rules, claim, 1).reason + " (no complaint)";
    } catch (const BadInput& error) {
      return error.what();
    }
  };
  EXPECT_THAT(complaint({.moves = {"x -> 0"}}, "[1, 0][n + (max > 99)]"),
              HasSubstr("no value at (100)"));
  EXPECT_THAT(complaint({.moves = {"x -> 0 / (x != 77)"}}, "n == 0"),
              HasSubstr("at (77), the rule"));
  EXPECT_THAT(complaint({.moves = {"x -> 0"}}, "xor(omega(x))"), HasSubstr("express omega"));
}

// The shortest table that repeats and fits one pile of up to 16 stones. So the first search passes
// it at one pile, and it is left to the deciders whether it goes on being right.
std::string fitted_table(const Game& game, Measure measure, const std::string& size) {
  const auto solution = solve(game, Bounds::box(1, 16), {.measure = measure});
  std::vector<int> values(17);
  for (int stones = 0; stones <= 16; ++stones) values[stones] = solution->value({stones});
  for (int length = 1;; ++length) {
    for (int period = 1; period <= length; ++period) {
      if (!std::equal(values.begin() + length, values.end(), values.begin() + length - period))
        continue;
      return fmt::format("[{0}][{1} < {2} ? {1} : {2} + ({1} - {2}) % {3}]",
                         fmt::join(std::span(values).first(length), ", "), size, length - period,
                         period);
    }
  }
}

TEST(ProveClaim, ItNeverContradictsVerify) {
  int proved = 0;
  int refuted_far_out = 0;
  check_property(40, [&] {
    const Rules rules = random_written_rules({2, 8});
    const Game game(rules);
    const bool is_sum = game.is_sum_of_piles();
    Question question{
        .rules = rules, .bounds = Bounds::of({is_sum ? 2 : 1, 30}), .counterexamples = 1};
    question.claim =
        parse_claim((is_sum ? "xor(" + fitted_table(game, Measure::grundy, "x") + ") == 0"
                            : fitted_table(game, Measure::outcome, "total")) +
                    one_of({"", "", "", " || max == 19"}));
    const Conjecture conjecture{game, question.claim, {}, {}, question.bounds.piles};
    if (!is_expressible(conjecture)) return;
    // Hard proofs are cut short, but not so as to leave a busy machine with no refutation to check.
    const double seconds = refuted_far_out == 0 ? 10 : 1;
    const ClaimProof proof = prove(conjecture, {}, Budget({.seconds = seconds}));
    SCOPED_TRACE(describe(conjecture, proof));
    const Verification checked = verify(question, Budget({.seconds = 1}));
    proved += proof.proved_piles > 0 ? 1 : 0;
    refuted_far_out += proof.refutation && proof.refutation->piles.back() > 16 ? 1 : 0;
    if (checked.counterexamples.empty()) {
      if (!proof.refutation || checked.verdict != Verdict::verified) return;
      const FarPiles& piles = proof.refutation->piles;
      ASSERT_GT(std::reduce(piles.begin(), piles.end()), 30);
      return;
    }
    const Position& wrong = checked.counterexamples[0].position;
    ASSERT_LT(proof.proved_piles, wrong.pile_count());
    if (!proof.refutation || proof.refutation->smallest_up_to < conjecture.piles) return;
    ASSERT_EQ(proof.refutation->piles, FarPiles(wrong.sizes().begin(), wrong.sizes().end()));
  });
  EXPECT_GT(proved, 0);
  EXPECT_GT(refuted_far_out, 0);
}

}  // namespace
}  // namespace cairn
