#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

class ProveCommand : public CommandTest {
 protected:
  // Runs `cairn prove --json` with a shell script as its solver. The question is in the file "$1".
  ShellResult prove_with(const std::string& script,
                         const std::string& options = "--piles 2") const {
    save("my solver", "#!/bin/sh\n" + script + "\n");
    return shell("chmod +x 'my solver' && cairn prove --json --solver './my solver' " + options);
  }

  static void expect_inconclusive(const ShellResult& result, const std::string& reason) {
    EXPECT_EQ(result.exit, 3) << reason;
    EXPECT_EQ(result.json().at("verdict"), "inconclusive");
    EXPECT_THAT(result.err, HasSubstr(reason));
  }

  static void expect_nothing_decided(const ShellResult& result, const std::string& reason) {
    expect_inconclusive(result, reason);
    const Json json = result.json();
    EXPECT_EQ(json.at("proved_piles"), nullptr);
    for (const Json& step : json.at("steps")) EXPECT_EQ(step.at("status"), "undecided") << reason;
  }

  // A solver that is z3 until a question has three piles.
  static std::string at_three_piles(const std::string& script) {
    return "if grep -q pile3 \"$1\"; then " + script + "; else exec z3 \"$1\"; fi";
  }
};

TEST_F(ProveCommand, TheTheoremHoldsDespiteTheGap) {
  const ShellResult result = shell("cairn prove");
  EXPECT_EQ(result.exit, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("refuted    step-1"));
  EXPECT_THAT(result.out,
              HasSubstr("Smallest counterexample, confirmed in the literal game: (2, 2)"));
  EXPECT_THAT(result.out, HasSubstr("proved: with up to 10 piles of any size"));
  EXPECT_THAT(result.out, Not(HasSubstr("undecided")));
}

TEST_F(ProveCommand, SolversAndThreadsChangeNothing) {
  Json z3 = shell("cairn prove --piles 4 --json --threads 4").json();
  Json cvc5 = shell("cairn prove --piles 4 --json --threads 1 --solver cvc5").json();
  EXPECT_EQ(z3.at("verdict"), "verified");
  EXPECT_EQ(z3.at("gaps").at(0).at("piles"), Json({2, 2}));
  for (const char* key : {"solver", "seconds"}) z3[key] = cvc5[key];
  EXPECT_EQ(z3, cvc5);
}

TEST_F(ProveCommand, OnePileLeavesStepOneOut) {
  const ShellResult result = shell("cairn prove --piles 1");
  EXPECT_EQ(result.exit, 0);
  EXPECT_THAT(result.out, Not(HasSubstr("step-1")));
}

TEST_F(ProveCommand, BothSolversGiveEachWrittenFileItsStatus) {
  const ShellResult result = shell(R"sh(
    cairn prove --piles 2 --out proof >/dev/null || exit
    for file in proof/*.smt2; do
      status=$(sed -n 's/(set-info :status \(.*\))/\1/p' "$file")
      [ "$(z3 "$file" 2>&1) $(cvc5 --strict-parsing "$file" 2>&1)" = "$status $status" ] && echo "$status"
    done | sort | uniq -c | xargs)sh");
  EXPECT_EQ(result.out, "12 sat 10 unsat\n");
  EXPECT_THAT(file("proof/step-1-02.smt2"), HasSubstr(":status sat"));
  EXPECT_EQ(Json::parse(file("proof/proof.json")).at("verdict"), "verified");
}

TEST_F(ProveCommand, AWrapperMayReadAFileOrItsInput) {
  for (const char* script : {"exec z3 \"$@\"", "cat | z3 -in", "exec z3 -in \"$@\""}) {
    EXPECT_EQ(prove_with(script, "--piles 0").exit, 0) << script;
  }
}

TEST_F(ProveCommand, AMissingSolverDecidesNothing) {
  expect_nothing_decided(shell("cairn prove --json --solver no-such-solver"),
                         "'no-such-solver' cannot be started");
}

TEST_F(ProveCommand, AFaultySolverDecidesNothing) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"echo unknown", "printed 'unknown'"},
      {"echo unsat", "says unsat when asked for an example of the hypotheses"},
      {"echo sat", "instead of a counterexample"},
      {"true", "printed nothing"},
      {"echo '(error \"line 1\")'; z3 -in", "(error"},
      {"z3 -in; echo 'error: lost an assertion' >&2", "lost an assertion"},
      {"z3 -in; exit 1", "exited with code 1"},
      {"z3 -in; kill -KILL $$", "SIGKILL"},
      {"yes unsat", "more than the output limit"},
      {"echo sat; grep -q get-value && echo '((pile1 0) (played 1) (discarded 1) (gift1 0))'; true",
       "does not satisfy"},
  };
  for (const auto& [script, reason] : cases) expect_nothing_decided(prove_with(script), reason);
  expect_nothing_decided(prove_with("sleep 600", "--solver-timeout 0.2"), "still running");
}

TEST_F(ProveCommand, ASolverThatPassesTheGapIsBelievedInNothing) {
  expect_nothing_decided(
      prove_with("if grep -q 'The reply' \"$1\"; then echo unsat; else z3 -in; fi"),
      "passed step-1 at (2, 2)");
}

TEST_F(ProveCommand, ARunThatStopsSaysHowFarItGotAndKeepsTheGap) {
  const ShellResult result = prove_with(at_three_piles("echo unknown"), "--piles 100");
  expect_inconclusive(result, "pile count 3");
  EXPECT_EQ(result.json().at("proved_piles"), 2);
  EXPECT_EQ(result.json().at("gaps").at(0).at("piles"), Json({2, 2}));
}

TEST_F(ProveCommand, AnInterruptionKeepsWhatWasFound) {
  save("solver", "#!/bin/sh\n" + at_three_piles("kill -TERM $(cat pid); sleep 600"));
  const ShellResult result =
      shell("chmod +x solver; echo $$ >pid; exec cairn prove --json --threads 1 --solver ./solver");
  expect_inconclusive(result, "interrupted");
  EXPECT_EQ(result.json().at("proved_piles"), 2);
  EXPECT_EQ(result.json().at("gaps").size(), 1U);
}

TEST_F(ProveCommand, ACounterexampleIsKeptIfShrinkingFails) {
  const ShellResult result =
      prove_with("if grep -q 'smaller than' \"$1\"; then echo unknown; else z3 -in; fi");
  expect_inconclusive(result, "unknown");
  EXPECT_EQ(result.json().at("gaps").at(0).at("smallest"), false);
}

TEST_F(ProveCommand, TheLimitsBindTheSolverToo) {
  expect_nothing_decided(prove_with("sleep 600", "--time-limit 0.2"), "time limit");
  expect_nothing_decided(shell("cairn prove --json --memory-limit 1M"), "memory limit");
  prove_with("ulimit -d >limit", "--memory-limit 500M");
  EXPECT_LT(std::stoi(file("limit")), 500 * 1024);
}

TEST_F(ProveCommand, ASolverThatPrintsSuccessUntilToldNotToIsUnderstood) {
  const std::string strict =
      R"(echo success; grep -q 'print-success false' "$1" || echo success; z3 "$1")";
  EXPECT_EQ(prove_with(strict, "--piles 1").exit, 0);
  EXPECT_EQ(prove_with(strict, "--piles 1 --claim 'n == 0'").exit, 0);
}

TEST_F(ProveCommand, AFaultyDeciderProvesNoClaim) {
  const std::string claim = "--piles 2 --move 'x -> x - d for d in 1..3' --claim 'xor(x % 4) == 0'";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"echo unsat", "believed in nothing"},
      {"echo 'Formula is unsatisfiable'", "believed in nothing"},
      {"echo sat", "instead of the answer"},
      {"kill -ABRT $$", "SIGABRT"},
      {"sleep 600", "still running"},
      {"if grep -q pile1 \"$1\"; then kill -ABRT $$; else z3 \"$1\"; fi", "SIGABRT"},
  };
  for (const auto& [script, reason] : cases) {
    const ShellResult result =
        prove_with(script, claim + (script == "sleep 600" ? " --solver-timeout 0.2" : ""));
    expect_inconclusive(result, reason);
    EXPECT_EQ(result.json().at("proved_piles"), nullptr);
  }
  expect_inconclusive(shell("PATH=/nowhere $(command -v cairn) prove --json " + claim),
                      "'mona' cannot be started");
  expect_inconclusive(shell("cairn prove --json --solver z3 --piles 2 --transfer none --misere "
                            "--claim '(xor(x) == 0) != all(x == 1)'"),
                      "the package mona");
}

TEST_F(ProveCommand, AnExampleThatTheLiteralGamePassesRefutesNothing) {
  const std::string liar =
      R"(if ! grep -q some-move-wins "$1" || ! grep -q pile1 "$1" ; then exec z3 "$1"; fi
    echo sat; grep -q get-value "$1" && echo '((pile1 1))'; true)";
  expect_inconclusive(prove_with(liar, "--piles 1 --transfer none --claim 'n == 0 || max < 0'"),
                      "the literal game passes it");
}

TEST_F(ProveCommand, AClaimsObligationsCanBeCheckedAgain) {
  const ShellResult result = shell(R"sh(
    for solver in mona z3; do
      cairn prove --piles 2 --misere --claim 'paired != all(x == 1)' --solver $solver --out $solver >&2 || exit
    done
    for file in mona/*.mona; do mona -q $file | head -1; done | sort -u
    for file in z3/*.smt2; do cvc5 $file; done | sort -u)sh");
  EXPECT_EQ(result.out, "Formula is unsatisfiable\nunsat\n") << result.err;
  EXPECT_EQ(Json::parse(file("mona/proof.json")).at("proved_piles"), 2);
}

TEST_F(ProveCommand, WhatNoDeciderExpressesIsRefusedByName) {
  const ShellResult result = shell("cairn prove --claim 'sum(x * x) == 0' --out out");
  EXPECT_EQ(result.exit, 2);
  EXPECT_THAT(result.err, HasSubstr("a product (*)"));
  EXPECT_THAT(result.err, HasSubstr("cairn verify"));
  EXPECT_FALSE(exists(path("out")));
}

TEST_F(ProveCommand, CoqChecksEveryPileCount) {
  const ShellResult result = shell("cairn prove --piles all --json --out out");
  EXPECT_EQ(result.exit, 0) << result.err;
  EXPECT_EQ(result.json().at("proved_piles"), "all");
  EXPECT_THAT(file("out/poj1740.v"), HasSubstr("Definition the_theorem"));
  expect_inconclusive(shell("PATH=/nowhere $(command -v cairn) prove --json --piles all"),
                      "the package coq");
  expect_inconclusive(prove_with("echo Closed under the global context", "--piles all"),
                      "instead of");
}

TEST_F(ProveCommand, ARunThatDecidesNothingKeepsAFinishedResult) {
  EXPECT_EQ(shell("cairn prove --piles 1 --out out; cairn prove --solver z33 --out out").exit, 3);
  EXPECT_EQ(Json::parse(file("out/proof.json")).at("verdict"), "verified");
  EXPECT_TRUE(exists(path("out/step-2-01.smt2")));
}

TEST_F(ProveCommand, AnUnusableOutIsFoundBeforeTheSolverRuns) {
  save("taken", "");
  const ShellResult result = prove_with("touch ran", "--out taken/proof");
  EXPECT_EQ(result.exit, 3);
  EXPECT_THAT(result.err, HasSubstr("cannot write"));
  EXPECT_FALSE(exists(path("ran")));
}

TEST_F(ProveCommand, AFileOfTheUsersIsNotReplaced) {
  const ShellResult result =
      shell("mkdir -p out; echo mine >out/step-2-01.smt2; cairn prove --piles 1 --out out");
  EXPECT_EQ(result.exit, 2);
  EXPECT_EQ(file("out/step-2-01.smt2"), "mine\n");
}

TEST_F(ProveCommand, ExtremeBoundsAreRefused) {
  for (const std::string piles : {"101", "-1", "1000000000000000000", "ten"}) {
    const ShellResult result = shell("cairn prove --piles=" + piles);
    EXPECT_EQ(result.exit, 2) << piles;
    EXPECT_THAT(result.err, HasSubstr(piles));
  }
}

}  // namespace
}  // namespace cairn
