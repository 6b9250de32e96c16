#include <csignal>
#include <fmt/format.h>

#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

class TestCommand : public CommandTest {
 protected:
  // 3 piles of 3, for the facts that do not depend on the bounds. Only a test of the timeout should
  // meet it, however busy the machine.
  ShellResult test_small(const std::string& arguments) const {
    const bool timed = arguments.contains("--timeout");
    return shell(std::string("cairn test --piles 3 --max-size 3 ") +
                 (timed ? "" : "--timeout 60 ") + arguments);
  }

  static Json refutation(const ShellResult& result, const std::string& failure) {
    EXPECT_EQ(result.exit, 1) << result.out << result.err;
    Json json = result.json();
    EXPECT_EQ(json["verdict"], "refuted");
    EXPECT_EQ(json["failure"], failure);
    return json;
  }

  // The piles of the wrong answer that a default run ends on.
  Json wrong_piles(const std::string& behaviour) const {
    return refutation(shell("cairn test --json --timeout 60 -- contestant " + behaviour),
                      "wrong answer")["counterexamples"][0]["piles"];
  }

  static bool has_ended(const std::string& pid) { return kill(std::stoi(pid), 0) != 0; }
};

TEST_F(TestCommand, ADefaultRunTriesEverySmallCaseAndBalancedSamples) {
  const ShellResult result =
      shell("cairn test --timeout 60 --samples 200000 --out out -- contestant");
  EXPECT_EQ(result.exit, 0) << result.out;
  EXPECT_THAT(result.out, HasSubstr("up to 6 piles of up to 6 stones, in every order"));
  EXPECT_THAT(result.out, HasSubstr("sampled  passed all 200,000 cases (100,000 losses)"));
  EXPECT_THAT(result.out, HasSubstr("game     POJ 1740\n"));
  EXPECT_THAT(result.out, HasSubstr("slowest  "));
  const Json json = Json::parse(file("out/test.json"));
  EXPECT_EQ(json["verdict"], "verified");
  EXPECT_EQ(json["exhaustive"]["passed"], std::to_string(6 + 36 + 216 + 1296 + 7776 + 46656));
  EXPECT_EQ(json["cases"], "255986");
}

TEST_F(TestCommand, ARightSolutionPassesOnlyInItsOwnFormat) {
  EXPECT_EQ(test_small("--format spoj -- contestant right spoj").exit, 0);
  refutation(test_small("--json --format spoj -- contestant"), "unreadable answer");
}

TEST_F(TestCommand, CairnSolvePassesInBothFormatsAndUnderOtherRules) {
  for (const std::string options : {"", "--format spoj", "--transfer one --misere --lost-at 1,2"}) {
    const ShellResult result = test_small(fmt::format("{0} -- cairn solve {0}", options));
    EXPECT_EQ(result.exit, 0) << options << result.out;
  }
}

TEST_F(TestCommand, AnswersFollowTheRulesAskedFor) {
  EXPECT_EQ(test_small("--transfer none -- contestant nim").exit, 0);
  for (const std::string rules : {"--transfer none", "--misere", "--lost-at 1,2"}) {
    refutation(test_small("--json " + rules + " -- contestant"), "wrong answer");
  }
}

TEST_F(TestCommand, IgnoringTheLastPileIsShrunkToTheFewestStones) {
  EXPECT_EQ(wrong_piles("ignores-last-pile"), Json({1, 2}));
}

TEST_F(TestCommand, AFaultAtEitherBoundIsFound) {
  EXPECT_EQ(wrong_piles("wrong-at-size-100"), Json({100}));
  EXPECT_EQ(wrong_piles("wrong-at-10-piles"), Json(std::vector(10, 1)));
}

TEST_F(TestCommand, AFailureIsShownWithItsReasonAndSaved) {
  const ShellResult result = test_small("--out out -- contestant nim");
  EXPECT_THAT(result.out, HasSubstr("printed '0' instead of '1'"));
  EXPECT_THAT(result.out,
              HasSubstr("The answer to (1, 2, 3) is '1', by search: the first player wins: from"));
  EXPECT_EQ(file("out/failure.in"), "3\n1 2 3\n0\n");
  EXPECT_EQ(file("out/failure.ans"), "1\n");
  EXPECT_TRUE(Json::parse(file("out/test.json"))["counterexamples"][0].contains("move"));
}

TEST_F(TestCommand, APassLeavesNoFailureFilesAndReplacesNoneOfTheUsers) {
  test_small("--out out -- contestant nim");
  EXPECT_EQ(test_small("--out out -- contestant").exit, 0);
  EXPECT_EQ(shell("ls out").out, "test.json\n");
  save("out/failure.in", "mine");
  EXPECT_EQ(test_small("--out out -- contestant nim").exit, 2);
  EXPECT_EQ(file("out/failure.in"), "mine");
}

TEST_F(TestCommand, TheCountOfPassedCasesIsTrueOrAbsent) {
  // 3 cases of one pile, 9 of two and 10 of three hold fewer stones than (1, 2, 3).
  EXPECT_EQ(test_small("--json -- contestant nim").json()["exhaustive"]["passed"], "22");
  EXPECT_EQ(test_small("--json -- contestant crashes").json()["exhaustive"]["passed"], nullptr);
}

TEST_F(TestCommand, ASlowFailureIsShrunkToTheGuiltyCase) {
  const Json json = refutation(
      shell("cairn test --json --samples 10000 --max-size 9 -- contestant exits-late-at-10-piles"),
      "nonzero exit");
  EXPECT_EQ(json["input"], "10\n1 1 1 1 1 1 1 1 1 1\n0\n");
}

TEST_F(TestCommand, AProgramHasAJudgesLargeStack) {
  EXPECT_EQ(
      shell("ulimit -S -s 8192; cairn test --piles 2 --max-size 2 -- contestant large-array").exit,
      0);
}

TEST_F(TestCommand, BeingSuspendedIsNotHeldAgainstTheProgram) {
  // The program suspends Cairn for longer than the timeout, and meanwhile ends.
  save("run.sh",
       "[ -e once ] || { touch once; read -r _ _ _ cairn _ </proc/$PPID/stat; kill -STOP $cairn;"
       " setsid sh -c \"sleep 1.3; kill -CONT $cairn\" >&- 2>&- & }; contestant");
  const ShellResult result = test_small("--timeout 1 -- sh run.sh");
  EXPECT_EQ(result.exit, 0) << result.out;
}

TEST_F(TestCommand, TheSavedFileKeepsTheEarlierCaseThatStateComesFrom) {
  refutation(test_small("--json --out out -- contestant keeps-state"), "wrong answer");
  EXPECT_EQ(file("out/failure.in"), "1\n1\n1\n1\n0\n");
  EXPECT_EQ(shell("contestant keeps-state <out/failure.in | cmp - out/failure.ans").exit, 1);
}

TEST_F(TestCommand, AWrongNumberOfAnswersIsNamed) {
  EXPECT_EQ(
      refutation(test_small("--json -- contestant first-case-only"), "too few answers")["detail"],
      "printed 1 answer for 2 cases");
  refutation(test_small("--json -- contestant extra-answer"), "too many answers");
  refutation(test_small("--json -- true"), "no output");
}

TEST_F(TestCommand, EndlessOutputAndSleepAreCutOff) {
  refutation(test_small("--json -- yes 1"), "output limit");
  refutation(test_small("--json --output-file out -- sh -c 'yes 1 >out'"), "output limit");
  refutation(test_small("--json --timeout 0.1 -- sleep 100"), "timeout");
}

TEST_F(TestCommand, ACrashNamesItsSignalAndItsCase) {
  const Json json = refutation(test_small("--json -- contestant crashes"), "crash");
  EXPECT_THAT(json["detail"].get<std::string>(), HasSubstr("SIGABRT"));
  EXPECT_EQ(json["input"], "3\n1 1 1\n0\n");
}

TEST_F(TestCommand, RightAnswersDoNotExcuseANonzeroExit) {
  const ShellResult result = test_small("-- sh -c 'contestant; echo my trace >&2; exit 4'");
  EXPECT_EQ(result.exit, 1);
  EXPECT_THAT(result.out, HasSubstr("exited with code 4"));
  EXPECT_THAT(result.out, HasSubstr("my trace"));
}

TEST_F(TestCommand, AGrandchildThatHoldsTheOutputIsATimeoutAndIsEnded) {
  const Json json =
      refutation(test_small("--json --timeout 1 -- contestant leaves-grandchild"), "timeout");
  EXPECT_TRUE(has_ended(json["stderr"]));
}

TEST_F(TestCommand, NoProcessOutlivesAnInterruptionOrAKill) {
  for (const std::string signal : {"INT", "KILL"}) {
    const ShellResult result = shell(
        "set -m; rm -f pid; cairn test --piles 2 --timeout 100 -- sh -c 'contestant "
        "leaves-grandchild "
        "2>pid' &"
        "until [ -s pid ]; do sleep 0.01; done; kill -" +
        signal + " $!; wait $!");
    if (signal == "INT") {
      EXPECT_EQ(result.exit, 3);
      EXPECT_THAT(result.out, HasSubstr("inconclusive: interrupted"));
    } else {
      // A killed Cairn cannot wait for the clean-up.
      shell("for i in {1..3000}; do kill -0 $(<pid) || break; sleep 0.01; done");
    }
    EXPECT_TRUE(has_ended(file("pid"))) << signal;
  }
}

TEST_F(TestCommand, TheTimeLimitIsInconclusiveAndNotTheProgramsFault) {
  const ShellResult result = test_small("--json --time-limit 0.2 -- sleep 100");
  EXPECT_EQ(result.exit, 3);
  EXPECT_EQ(result.json()["verdict"], "inconclusive");
}

TEST_F(TestCommand, HarmlessHabitsPass) {
  for (const std::string habit :
       {"crlf", "trailing-spaces", "floods-stderr", "flushes-at-exit", "flushes-each-line"}) {
    EXPECT_EQ(test_small("--samples 10000 -- contestant " + habit).exit, 0) << habit;
  }
}

TEST_F(TestCommand, NamedFilesLiveInAScratchFolderWhereRelativePathsStillWork) {
  shell(
      "mkdir bin; cp \"$(command -v contestant)\" bin/a.out; echo 'bin/a.out named-files' >run.sh");
  save("stones.in", "mine");
  save("stones.out", "mine too");
  const std::string files = "--input-file stones.in --output-file stones.out -- ";
  EXPECT_EQ(test_small(files + "bin/a.out named-files").exit, 0);
  EXPECT_EQ(test_small(files + "sh run.sh").exit, 0);
  EXPECT_EQ(
      shell("cd bin; mkdir bin; cp a.out bin; cairn test --piles 1 " + files + "sh ../run.sh").exit,
      0);
  EXPECT_EQ(file("stones.in"), "mine");
  EXPECT_EQ(file("stones.out"), "mine too");
  refutation(test_small("--json " + files + "contestant"), "no output");
  EXPECT_EQ(test_small("--input-file ../x -- contestant").exit, 2);
}

TEST_F(TestCommand, AnOutputFileFromAnEarlierRunDoesNotCount) {
  // With a single pile every answer is 1, so the first run's file would suit them all.
  const ShellResult result = shell(
      "cairn test --json --piles 1 --max-size 3 --cases-per-run 1 --output-file out -- "
      "sh -c '[ -e once ] || { touch once; contestant >out; }'");
  refutation(result, "no output");
}

TEST_F(TestCommand, TheCommandsWordsArriveUnchanged) {
  const Json json = test_small("--json -- true '[a,b]' '' '{}' --json -- gen").json();
  EXPECT_EQ(json["command"], Json({"true", "[a,b]", "", "{}", "--json", "--", "gen"}));
}

TEST_F(TestCommand, AProgramThatCannotStartIsNamed) {
  save("source.cpp", "int main() {}");
  for (const std::string command : {"./missing", "./source.cpp"}) {
    const ShellResult result = test_small("-- " + command);
    EXPECT_EQ(result.exit, 2);
    EXPECT_THAT(result.err, HasSubstr(command + " cannot be started"));
  }
  EXPECT_EQ(shell("cairn test").exit, 2);
}

TEST_F(TestCommand, AFailureThatDoesNotRecurIsNeverVerified) {
  const ShellResult result = test_small("--json -- sh -c '[ -e once ] && contestant; touch once'");
  EXPECT_EQ(result.exit, 3);
  EXPECT_EQ(result.json()["verdict"], "inconclusive");
  EXPECT_EQ(result.json()["failure"], "no output");
}

TEST_F(TestCommand, EmptyPilesComeOnlyOnRequestAndAreReportedApart) {
  EXPECT_EQ(test_small("-- contestant counts-empty-piles").exit, 0);
  EXPECT_EQ(test_small("--empty-piles -- contestant").exit, 0);
  const ShellResult result = test_small("--empty-piles --out out -- contestant counts-empty-piles");
  EXPECT_EQ(result.exit, 1);
  EXPECT_THAT(result.out, HasSubstr("only once empty piles were allowed"));
  EXPECT_EQ(file("out/failure.in"), "1\n0\n0\n");
}

TEST_F(TestCommand, AnUnusableOutIsFoundBeforeTheProgramRuns) {
  save("taken", "");
  EXPECT_EQ(test_small("--out taken/out -- touch ran").exit, 3);
  EXPECT_FALSE(exists(path("ran")));
}

TEST_F(TestCommand, AFailureThatCannotBeSavedIsStillShown) {
  const ShellResult result = test_small("--out out -- sh -c 'mkdir -p out/failure.in'");
  EXPECT_EQ(result.exit, 3);
  EXPECT_THAT(result.out, HasSubstr("refuted: no output"));
  EXPECT_THAT(result.out, Not(HasSubstr("Saved")));
}

TEST_F(TestCommand, BoundsWithoutACaseAreRefusedNotVerified) {
  for (const std::string bounds : {"--piles 0", "--max-size 0", "--max-total 0"}) {
    EXPECT_EQ(shell("cairn test " + bounds + " -- true").exit, 2) << bounds;
  }
}

TEST_F(TestCommand, ExtremeShapesWork) {
  for (const std::string bounds : {"--piles 1 --max-size 1000000", "--piles 100 --max-size 1"}) {
    const ShellResult result =
        shell("cairn test --timeout 60 --samples 100 " + bounds + " -- contestant");
    EXPECT_EQ(result.exit, 0) << bounds << result.out;
  }
}

}  // namespace
}  // namespace cairn
