#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

class GuessCommandTest : public CommandTest {
 protected:
  Json guessed(const std::string& options, int exit = 0) const {
    const ShellResult result = shell("cairn guess --json " + options);
    EXPECT_EQ(result.exit, exit) << options << "\n" << result.out << result.err;
    return result.json();
  }
};

TEST_F(GuessCommandTest, FindsTheJudgesRuleAndThoseOfItsVariants) {
  EXPECT_EQ(guessed("")["claim"], "paired");
  if (is_sanitized) return;
  EXPECT_EQ(guessed("--misere")["claim"], "paired != (max <= 1)");
  // Where xor(x - 1) is 0, the total and the pile count have the same parity.
  EXPECT_THAT(guessed("--transfer merge")["claim"].get<std::string>(),
              ::testing::MatchesRegex(R"((n|total) % 2 == 0 && xor\(x - 1\) == 0)"));
}

TEST_F(GuessCommandTest, ARuleThatOnlyFitsFewPilesIsALeadAndNoClaim) {
  if (is_sanitized) GTEST_SKIP() << "a search that fails takes seconds even in a release build";
  const Json json = guessed("--transfer one --piles 6", 3);
  EXPECT_EQ(json["verdict"], "inconclusive");
  EXPECT_TRUE(json["claim"].is_null());
  EXPECT_EQ(json["leads"].front()["counterexample_count"], "0");
  EXPECT_EQ(json["leads"].back()["claim"], "paired");
  EXPECT_NE(json["leads"].back()["counterexample_count"], "0");
}

TEST_F(GuessCommandTest, ItsCommandVerifiesTheClaimWithinTheBoundsGiven) {
  const Json json = guessed("--move 'x -> x - d for d in 1..K' --let K=5 --piles 3 --max-size 4");
  // Within those bounds the game is Nim.
  EXPECT_EQ(json["claim"], "xor(x % (K + 1)) == 0");
  EXPECT_EQ(json["bounds"]["piles"], 3);
  EXPECT_EQ(json["bounds"]["max_size"], 4);
  EXPECT_EQ(json["period"], 6);
  const ShellResult verified = shell(json["verify"].get<std::string>() + " --json");
  EXPECT_EQ(verified.exit, 0);
  EXPECT_EQ(verified.json()["positions"], json["positions"]);
}

TEST_F(GuessCommandTest, ANumberThatOnlyHappensToEqualAConstantKeepsItsDigits) {
  EXPECT_EQ(guessed("--move 'x -> x - d for d in {1, 2 * K + 1}' --let K=2 --piles 1")["claim"],
            "total % 2 == 0");
}

TEST_F(GuessCommandTest, ASmallConstantStillGetsTheRuleForEveryValue) {
  EXPECT_EQ(guessed("--move 'x -> x - d for d in 1..x if d != K' --let K=3 --piles 2")["claim"],
            "xor(K * (x / (2 * K)) + x % K) == 0");
}

TEST_F(GuessCommandTest, KaylesGetsATableWithItsPeriod) {
  const Json json =
      guessed("--move 'x -> a, x - d - a for d in 1..2, a in 0..x - d' --value grundy --piles 2");
  EXPECT_EQ(json["preperiod"], 71);
  EXPECT_EQ(json["period"], 12);
  EXPECT_THAT(json["claim"].get<std::string>(),
              HasSubstr("x < 71 ? [0, 1, 2, 3, 1, 4, 3, 2, 1, 4,"));
}

TEST_F(GuessCommandTest, ValuesThatRiseHaveNoPeriod) {
  const Json json = guessed(
      "--move 'x -> x - d for d in 1..x' --move 'x -> a, x - a for a in 1..x - 1' --piles 2");
  EXPECT_EQ(json["claim"], "xor(x + [-1, 0, 0, 1][x % 4]) == 0");
  EXPECT_FALSE(json.contains("period"));
  EXPECT_EQ(json["rising"]["rise"], 4);
}

TEST_F(GuessCommandTest, RulesThatAreNoGamePastTheSizeGivenStillGetARule) {
  const std::string game = "--move 'x -> x - 1' --move 'x -> x if x == 300' --piles 1";
  EXPECT_EQ(shell("cairn guess " + game).exit, 2);
  EXPECT_EQ(guessed(game + " --max-size 200")["claim"], "total % 2 == 0");
}

TEST_F(GuessCommandTest, AListOfRangesIsNotPassedOffAsARule) {
  // Every size from 200 on loses, so any list of the smaller losses passes all larger bounds.
  const Json json = guessed("--move 'x -> x * d for d in 2..9 if x < 200' --piles 1", 3);
  EXPECT_TRUE(json["claim"].is_null());
  EXPECT_EQ(json["leads"].front()["counterexample_count"], "0");
}

TEST_F(GuessCommandTest, NothingIsVerifiedOfNoPositionsOrInNoTime) {
  for (const char* options :
       {"--where 0", "--piles 0", "--where 'total == 2'", "--time-limit 0.001"}) {
    EXPECT_TRUE(guessed(options, 3)["claim"].is_null()) << options;
  }
}

TEST_F(GuessCommandTest, AFilterWithNoValueFarOutIsNamed) {
  const ShellResult run =
      shell("cairn guess --transfer none --piles 1 --where '1 + 0 / (max - 900)'");
  EXPECT_EQ(run.exit, 2);
  EXPECT_THAT(run.err, HasSubstr("the filter has no value at (900)"));
}

TEST_F(GuessCommandTest, AClaimThatFailsWithinTheBoundsGivenIsNoLead) {
  // The odd size lies past the boxes that the guesser chooses, and is no number of the rule.
  const Json json =
      guessed("--move 'x -> x - 1 if x * 3 != 1500003' --piles 1 --max-size 600000", 3);
  for (const Json& lead : json["leads"]) EXPECT_NE(lead["claim"], "total % 2 == 0");
}

TEST_F(GuessCommandTest, GoesOnToProveWhatItFound) {
  const Json proved = guessed("--move 'x -> x - d for d in 1..3' --piles 2 --prove");
  EXPECT_EQ(proved["claim"], "xor(x % 4) == 0");
  EXPECT_EQ(proved["proved_piles"], "all");
  // The one odd size lies past every search, and is no number that the rule mentions.
  const Json refuted = guessed(
      "--move 'x -> x - 1 if x != 1000 * 1000 * 1000 + 1' --piles 1 --max-size 1000 --prove", 1);
  EXPECT_EQ(refuted["verdict"], "refuted");
}

TEST_F(GuessCommandTest, AClaimThatNoDeciderTakesIsKeptButNotProved) {
  const Json json = guessed("--move 'x -> d for d in divisors(x) if d < x' --piles 2 --prove", 3);
  EXPECT_EQ(json["claim"], "xor(omega(x)) == 0");
  EXPECT_TRUE(json["prove"].is_null());
  EXPECT_THAT(json["proof"]["reason"].get<std::string>(), HasSubstr("express"));
}

}  // namespace
}  // namespace cairn
