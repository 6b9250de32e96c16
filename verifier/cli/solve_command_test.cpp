#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

using SolveCommandTest = CommandTest;

TEST_F(SolveCommandTest, APositionMayBeTypedInSeveralWays) {
  for (const std::string piles :
       {"3 1 4 2", "3,1,4,2", "'(3, 1, 4, 2)'", "3, 1, 4, 2", "[3,1,4,2]"}) {
    EXPECT_EQ(
        shell("cairn solve " + piles).out,
        "(3, 1, 4, 2) is a win for the player to move: from pile 3 (size 4) discard 2, give 1 "
        "to pile 4, leaving (3, 1, 1, 3).\n");
  }
}

TEST_F(SolveCommandTest, EmptyPilesKeepTheirPlaceAndTakeNoPart) {
  EXPECT_EQ(shell("cairn solve 5 0 2 --json").json()["move"]["result"], Json({2, 0, 2}));
  EXPECT_EQ(shell("cairn solve 0 1 1 --json").json()["outcome"], "loss");
  EXPECT_EQ(shell("cairn solve --lost-at 1,2 2 1 --json").json()["outcome"], "loss");
}

TEST_F(SolveCommandTest, APositionBeyondSearchIsSentToTheRuleWhichAnswersIt) {
  for (const std::string piles :
       {"3000000 3000000", "4294967297 4294967297", "$(seq 600) $(seq 600)"}) {
    const ShellResult refused = shell("cairn solve " + piles);
    EXPECT_EQ(refused.exit, 2);
    EXPECT_THAT(refused.err, HasSubstr("--by-rule"));
    EXPECT_EQ(shell("cairn solve --by-rule --json " + piles).json()["outcome"], "loss");
  }
  EXPECT_THAT(shell("cairn solve --by-rule 4294967297 1").out,
              HasSubstr("(4294967297, 1) is a win"));
}

TEST_F(SolveCommandTest, AnswersJudgeInputInBothFormats) {
  EXPECT_EQ(shell("cairn solve", "3\n2 1 3\n2\n1 1\n0\n").out, "1\n0\n");
  EXPECT_EQ(shell("cairn solve --transfer none", "3\n2 1 3\n0\n").out, "0\n");
  EXPECT_EQ(shell("cairn solve --json", "1 1 2 1 1").json()["outcomes"], Json({"win", "loss"}));
  save("cases", "3 2 1 3\n2 1 1\n");
  EXPECT_EQ(shell("cairn solve --format spoj --input cases --by-rule").out,
            "first player\nsecond player\n");
}

TEST_F(SolveCommandTest, EmptyBracketsAreTheEmptyPosition) {
  EXPECT_THAT(shell("cairn solve '[]'", "1 1").out, HasSubstr("() is a loss"));
}

TEST_F(SolveCommandTest, AnswersAnyGameInAnyFormat) {
  const std::string solve =
      "cairn solve --move 'x -> x - d for d in 1..K' --let K=1..10 --framing count "
      "--layout 'K size' --win 'Case {case}: A' --loss 'Case {case}: B' ";
  EXPECT_EQ(shell(solve, "2\n3 8\n4 8\n").out, "Case 1: B\nCase 2: A\n");
  EXPECT_EQ(shell(solve + "--by-rule --claim 'max % (K + 1) == 0'", "1\n9 1000000000000\n").out,
            "Case 1: B\n");
  EXPECT_EQ(shell(solve + "8").exit, 2);
}

TEST_F(SolveCommandTest, AClaimAnswersOnlyOnceItIsVerified) {
  const std::string solve = "cairn solve --transfer none --by-rule 4294967296 1 4294967297 ";
  EXPECT_THAT(shell(solve + "--claim 'xor(x) == 0'").out, HasSubstr("is a loss"));
  const ShellResult refused = shell(solve);
  EXPECT_EQ(refused.exit, 2);
  EXPECT_THAT(refused.err, HasSubstr("(1, 2, 3) is a loss, but the claim makes it a win"));
}

TEST_F(SolveCommandTest, BadInputGivesNoAnswersAtAll) {
  for (const std::string arguments :
       {"", "--input missing", "--input .", "-3 1", "1 x", "9999999 9", "--by-rule --misere 1"}) {
    const ShellResult run = shell("cairn solve " + arguments, "2 1 1\n2 1");
    EXPECT_EQ(run.exit, 2) << arguments;
    EXPECT_EQ(run.out, "");
  }
}

TEST_F(SolveCommandTest, ShowsValuesAndEveryWinningMove) {
  const Json nim =
      shell("cairn solve 3 5 7 --transfer none --value grundy --all-moves --json").json();
  EXPECT_EQ(nim["value"], 1);
  ASSERT_EQ(nim["moves"].size(), 3);
  EXPECT_EQ(nim["moves"][0]["result"], Json({2, 5, 7}));
  EXPECT_EQ(shell("cairn solve 7 --move 'x -> x - d for d in 1..2' --value distance").out,
            "(7) is a win for the player to move: change pile 1 from 7 to 6, leaving (6).\n"
            "With best play it lasts 5 moves.\n\n"
            "  game     --move 'x -> x - d for d in 1..2'\n");
  EXPECT_EQ(shell("cairn solve 1 --misere --value grundy").exit, 2);
}

}  // namespace
}  // namespace cairn
