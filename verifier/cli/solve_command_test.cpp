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

TEST_F(SolveCommandTest, BadInputGivesNoAnswersAtAll) {
  for (const std::string arguments :
       {"", "--input missing", "--input .", "-3 1", "1 x", "9999999 9", "--by-rule --misere 1"}) {
    const ShellResult run = shell("cairn solve " + arguments, "2 1 1\n2 1");
    EXPECT_EQ(run.exit, 2) << arguments;
    EXPECT_EQ(run.out, "");
  }
}

TEST_F(SolveCommandTest, ListStreamsTheLossesInOrder) {
  EXPECT_EQ(shell("cairn list --piles 4 --max-size 2").out,
            "empty\n1 1\n2 2\n1 1 1 1\n1 1 2 2\n2 2 2 2\n");
  EXPECT_EQ(shell("cairn list --piles 3 --max-size 3 --transfer none --json").out,
            "[]\n[1,1]\n[2,2]\n[3,3]\n[1,2,3]\n");
  EXPECT_EQ(shell("cairn list --piles 6 --max-size 50 | sort -u | wc -l").out, "23426\n");
  EXPECT_EQ(shell("cairn list --piles 6 --max-size 50 | wc -l").out, "23426\n");
}

TEST_F(SolveCommandTest, ListEndsQuietlyWhenItsReaderDoes) {
  const ShellResult run = shell("cairn list --piles 30 --max-size 1000 | head -n 2");
  EXPECT_EQ(run.out, "empty\n1 1\n");
  EXPECT_EQ(run.err, "");
}

TEST_F(SolveCommandTest, AListThatCannotBeFinishedStillBeginsAndSaysSo) {
  const ShellResult run = shell("cairn list --transfer none");
  EXPECT_EQ(run.exit, 3);
  EXPECT_THAT(run.out, ::testing::StartsWith("empty\n1 1\n2 2\n1 1 1 1\n3 3\n1 2 3\n"));
  EXPECT_THAT(run.err, HasSubstr("the list is cut short"));
  EXPECT_THAT(run.err, HasSubstr("would fit"));
}

}  // namespace
}  // namespace cairn
