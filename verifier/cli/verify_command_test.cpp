#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

using VerifyCommandTest = CommandTest;

TEST_F(VerifyCommandTest, TheDefaultIsTheJudgesWholeDomain) {
  const ShellResult run = shell("cairn verify");
  EXPECT_EQ(run.exit, 0);
  EXPECT_THAT(run.out, HasSubstr("verified: \"all sizes paired\" holds for all "
                                 "46,897,636,623,981 positions of up to 10 piles of up to 100"));
  EXPECT_EQ(run.err, "");
}

TEST_F(VerifyCommandTest, EachCounterexampleHasACommandThatReplaysIt) {
  const ShellResult run = shell(
      "cairn verify --piles 4 --max-size 6 --transfer one --misere --lost-at 1,2,4 "
      "--counterexamples 4 | grep -o 'cairn solve.*' | bash");
  EXPECT_EQ(run.out,
            "(0) is a win for the player to move: there is no move, which wins in misere play.\n"
            "(1) is a loss for the player to move: every move hands the opponent a win.\n"
            "(1, 1) is a win for the player to move: from pile 2 (size 1) discard 1, leaving "
            "(1, 0).\n"
            "(1, 1, 1) is a loss for the player to move: every move hands the opponent a win.\n");
}

TEST_F(VerifyCommandTest, SaysWhenAClaimIsExactlyBackwards) {
  EXPECT_THAT(shell("cairn verify --claim '!paired'").out, HasSubstr("exactly backwards"));
  EXPECT_THAT(shell("cairn verify --claim 'n % 2'").out, Not(HasSubstr("backwards")));
}

TEST_F(VerifyCommandTest, ACounterexampleRefutesBoundsThatAreOutOfReach) {
  const std::string verify = "cairn verify --transfer one --piles 10 --max-size 100";
  EXPECT_THAT(shell(verify).out,
              ::testing::StartsWith("refuted: \"all sizes paired\" fails at (1, 2, 3, 4, 5)"));
  const ShellResult run = shell(verify + " --counterexamples 0 --json");
  EXPECT_EQ(run.exit, 1);
  EXPECT_EQ(run.json()["positions"], nullptr);
  EXPECT_EQ(run.json()["counterexamples"][0]["piles"], Json({1, 2, 3, 4, 5}));
}

TEST_F(VerifyCommandTest, ATrueClaimOutOfReachSaysOnceWhyAndHowFarItHeld) {
  const ShellResult run = shell("cairn verify --engine reference --time-limit 0.3");
  EXPECT_EQ(run.exit, 3);
  EXPECT_THAT(run.out, HasSubstr("The claim holds for up to "));
  EXPECT_EQ(run.err, "");
}

TEST_F(VerifyCommandTest, ValuesAndFiltersAreShown) {
  const std::string verify =
      "cairn verify --transfer none --piles 2 --max-size 3 --value grundy --claim total";
  const ShellResult run = shell(verify + " --where 'n == 2' --out r");
  for (const char* text :
       {"at 5 of the 6 positions of up to 2 piles of up to 3 stones that pass the filter",
        "(1, 1) has Grundy value 0, claimed 2", "  where    n == 2\n", "  value    grundy\n"}) {
    EXPECT_THAT(run.out, HasSubstr(text));
  }
  EXPECT_THAT(file("r/counterexamples.csv"), HasSubstr(" --value grundy,2,3,6,0,2\n"));
}

TEST_F(VerifyCommandTest, AFilterThatHoldsNowhereGetsNoVerdict) {
  for (const std::string command : {"verify --piles 2", "sweep --piles 1..2"}) {
    const ShellResult run = shell("cairn " + command + " --where 'n == 3'");
    EXPECT_EQ(run.exit, 3) << command;
    EXPECT_THAT(run.out, ::testing::StartsWith("inconclusive: the filter holds at no position"));
    EXPECT_EQ(shell("cairn " + command + " --where 'n == 3' --json").json()["verdict"],
              "inconclusive");
  }
  EXPECT_EQ(shell("cairn sweep --piles 1..3 --where 'n == 3'").exit, 0);
  EXPECT_EQ(shell("cairn verify --where 0 --json > b; cairn sweep --baseline b").exit, 0);
}

TEST_F(VerifyCommandTest, OutWritesTheResultAndItsTables) {
  const ShellResult run =
      shell("cairn verify --piles 2 --max-size 6 --lost-at 1,9 --out a/b --json");
  EXPECT_EQ(run.exit, 1);
  EXPECT_EQ(file("a/b/result.json"), run.out);
  EXPECT_EQ(file("a/b/counterexamples.csv"),
            "piles,outcome,move_result,replay,max_piles,max_size,max_total\n"
            "6 6,win,9 1,\"cairn solve 6 6 --lost-at 1,9\",2,6,12\n");
  EXPECT_THAT(file("a/b/timing.csv"), HasSubstr("peak_memory_bytes\n2,6,12,diagram,"));
}

TEST_F(VerifyCommandTest, BoundsAreDecimalAndMaxTotalAloneCapsNoPile) {
  EXPECT_EQ(shell("cairn verify --piles 010 --max-size 02 --json").json()["positions"], "66");
  EXPECT_EQ(shell("cairn verify --piles 1 --max-size 2e3 --json").json()["positions"], "2001");
  EXPECT_EQ(shell("cairn verify --let K=-10^2+1 --claim 'paired && K == -99'").exit, 0);
  EXPECT_EQ(shell("cairn verify --piles 1 --max-total 500 --json").json()["positions"], "501");
}

TEST_F(VerifyCommandTest, BadUsageExitsTwoAndSaysWhatWasRead) {
  for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
           {"--piles -1", "--piles: read '-1', but expected a whole number from 0 to 1,000"},
           {"--max-size ten", "read 'ten'"},
           {"--max-size 1.5e3", "read '1.5e3'"},
           {"--max-size ''", "--max-size"},
           {"--max-total 1000000000000000000", "to 10,000,000"},
           {"--piles 1000 --max-size 100000", "at most 10,000,000"},
           {"--threads 0", "from 1 to"},
           {"--memory-limit 5", "at least 1M"},
           {"--time-limit nan", "seconds above 0"},
           {"--lost-at 1,,2", "pile sizes"},
           {"--transfer all", "one of any, one, merge, none"},
           {"--engine diagram --transfer one", "the table engine can solve this"},
           {"--claim 'n +'", "column 4"},
           {"--claim \"$(printf '!%.0s' {1..100000})1\"", "at most 10,000"},
           {"--claim '1 / n'", "division by zero"},
           {"--pile 3", "--help"}}) {
    const ShellResult run = shell("cairn verify " + options);
    EXPECT_EQ(run.exit, 2) << options;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_EQ(run.out, "");
  }
}

TEST_F(VerifyCommandTest, EveryHelpEndsWithAnExample) {
  for (const std::string name :
       {"verify", "solve", "list", "sweep", "report", "prove", "test", "gen", "guess", "plot"}) {
    EXPECT_THAT(shell("cairn " + name + " --help | grep . | tail -n 2").out,
                ::testing::StartsWith("Example:\n  cairn " + name));
  }
}

}  // namespace
}  // namespace cairn
