#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

using ListCommandTest = CommandTest;

TEST_F(ListCommandTest, StreamsTheLossesInOrder) {
  EXPECT_EQ(shell("cairn list --piles 4 --max-size 2").out,
            "empty\n1 1\n2 2\n1 1 1 1\n1 1 2 2\n2 2 2 2\n");
  EXPECT_EQ(shell("cairn list --piles 3 --max-size 3 --transfer none --json").out,
            "[]\n[1,1]\n[2,2]\n[3,3]\n[1,2,3]\n");
  EXPECT_EQ(shell("cairn list --piles 6 --max-size 50 | sort -u | wc -l").out, "23426\n");
  EXPECT_EQ(shell("cairn list --piles 6 --max-size 50 | wc -l").out, "23426\n");
}

TEST_F(ListCommandTest, EndsQuietlyWhenItsReaderDoes) {
  const ShellResult run = shell("cairn list --piles 30 --max-size 1000 | head -n 2");
  EXPECT_EQ(run.out, "empty\n1 1\n");
  EXPECT_EQ(run.err, "");
}

TEST_F(ListCommandTest, AListThatCannotBeFinishedStillBeginsAndSaysSo) {
  const ShellResult run = shell("cairn list --transfer one --max-size 100");
  EXPECT_EQ(run.exit, 3);
  EXPECT_THAT(run.out, ::testing::StartsWith("empty\n1 1\n2 2\n1 1 1 1\n3 3\n"));
  EXPECT_THAT(run.err, HasSubstr("the list is cut short"));
  EXPECT_THAT(run.err, HasSubstr("under a minute"));
}

TEST_F(ListCommandTest, TakesWrittenRulesFiltersAndValues) {
  const std::string game = "cairn list --move 'x -> x - d for d in 1..K' --let K=2 ";
  EXPECT_EQ(shell(game + "--piles 2 --max-size 4 --where 'n == 2 && max > K'").out,
            "1 4\n3 3\n4 4\n");
  EXPECT_EQ(shell(game + "--piles 1 --max-size 3 --value grundy").out,
            "empty: 0\n1: 1\n2: 2\n3: 0\n");
  EXPECT_EQ(shell(game + "--piles 1 --max-size 1 --value distance --json").out,
            "{\"piles\":[],\"value\":0}\n{\"piles\":[1],\"value\":1}\n");
  EXPECT_EQ(shell(game + "--piles 1 --max-size 3 --where '1 / n'").exit, 2);
}

}  // namespace
}  // namespace cairn
