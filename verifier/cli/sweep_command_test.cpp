#include <sstream>

#include "verifier/cli/testing.hpp"
#include "verifier/stored/result.hpp"

namespace cairn {
namespace {

class SweepCommandTest : public CommandTest {
 protected:
  std::vector<Json> lines_of(const std::string& folder) const {
    std::vector<Json> lines;
    std::istringstream text(file(folder + "/sweep.jsonl"));
    for (std::string line; std::getline(text, line);) lines.push_back(Json::parse(line));
    return lines;
  }

  // Each cell's bounds and answers, without its timings.
  std::vector<std::string> answers(const std::string& folder) const {
    std::vector<std::string> cells;
    for (const Json& result : lines_of(folder)) {
      cells.push_back(result["bounds"].dump());
      for (const std::string_view field : ResultWriter::answer_fields)
        cells.back() += result[std::string(field)].dump();
    }
    return cells;
  }
};

TEST_F(SweepCommandTest, PrintsAGridAndWritesARowForEachCell) {
  const ShellResult run =
      shell("cairn sweep --piles 4..5 --max-size 2,4..8:2 --transfer one --out s");
  EXPECT_EQ(run.exit, 1);
  EXPECT_THAT(run.out, HasSubstr("      2 4 6 8\n    4 . . . .\n    5 . . X X\n"));
  EXPECT_THAT(file("s/sweep.csv"),
              HasSubstr("\n5,6,30,one,false,,paired,refuted,462,29,5326,79,1,"));
  EXPECT_THAT(file("s/counterexamples.csv"), HasSubstr("\n1 2 3 4 5,loss,"));
  EXPECT_EQ(answers("s").size(), 8);
}

TEST_F(SweepCommandTest, SharingASolveChangesNoAnswer) {
  for (const std::string options :
       {"--max-size 0..7 --lost-at 1,9 --engine diagram",
        "--max-size 0..7 --lost-at 1,9 --engine table", "--max-total 0..7 --claim 'n % 2 == 0'",
        "--max-size 0..7 --max-total 9 --where 'max > 2' --misere",
        ("--max-size 0..7 --move 'x -> x - d for d in {1, K}' --let K=4 --value grundy --claim "
         "'xor(x % 2)'")}) {
    const std::string sweep = "cairn sweep --piles 0..5 " + options;
    shell("rm -rf a b; " + sweep + " --out a; " + sweep + " --isolated --out b");
    EXPECT_EQ(answers("a").size(), 48);
    EXPECT_EQ(answers("a"), answers("b"));
    EXPECT_EQ(shell("cairn sweep --baseline a/sweep.jsonl").exit, 0) << options;
  }
}

TEST_F(SweepCommandTest, ACellThatHoldsAKnownCounterexampleIsRefuted) {
  for (const std::string listed : {"0", "10"}) {
    const ShellResult run = shell(
        "rm -rf s; cairn sweep --transfer one --piles 5,40,50 --max-size 5,9000 --out s "
        "--counterexamples " +
        listed);
    EXPECT_EQ(run.exit, 1);
    EXPECT_THAT(run.out, HasSubstr("    5 X    X\n   40 X    X\n   50 X    X\n"));
    const Json last = lines_of("s").back();
    EXPECT_EQ(last["positions"], nullptr);
    EXPECT_EQ(last["counterexamples"][0]["piles"], Json({1, 2, 3, 4, 5}));
    EXPECT_EQ(shell("tail -n 1 s/sweep.jsonl > b; cairn sweep --baseline b").exit, 0);
  }
}

TEST_F(SweepCommandTest, CheapCellsAreSavedBeforeTheCostlySolve) {
  const ShellResult run = shell(
      "set -m; cairn sweep --engine reference --piles 2..6 --max-size 2..16:2 --out s & "
      "until [ -s s/sweep.jsonl ]; do sleep 0.002; done; kill -INT $!; wait $!");
  EXPECT_EQ(run.exit, 3);
  EXPECT_THAT(run.err, HasSubstr("cairn sweep --resume --out s"));
  EXPECT_THAT(lines_of("s").size(), ::testing::AllOf(::testing::Gt(0), ::testing::Lt(40)));
}

TEST_F(SweepCommandTest, ResumingNeverShrinksThePlanOrReplacesItsCommand) {
  shell("cairn sweep --piles 1..3 --max-size 5 --out s; sed -i 2,3d s/sweep.jsonl");
  const std::string plan = file("s/sweep.json");
  EXPECT_EQ(shell("cairn sweep --piles 2 --max-size 5 --out s --resume").exit, 0);
  EXPECT_EQ(file("s/sweep.json"), plan);
  // The last line has lost its newline, too.
  shell("truncate -s -1 s/sweep.jsonl; cairn sweep --piles 4 --max-size 5 --out s --resume");
  EXPECT_EQ(Json::parse(file("s/sweep.json"))["run"], Json::parse(plan)["run"]);
  EXPECT_EQ(shell("cairn sweep --resume --out s").exit, 0);
  EXPECT_EQ(lines_of("s").size(), 4);
}

TEST_F(SweepCommandTest, AWrittenGameResumesAndIsNeverMixedWithAnother) {
  const std::string sweep =
      "cairn sweep --piles 1..2 --max-size 9 --claim 'xor(x % (K + 1)) == 0' --out s ";
  const std::string move = " --move 'x -> x - d for d in 1..K'";
  shell(sweep + "--let K=3" + move + "; sed -i 2d s/sweep.jsonl");
  for (const std::string& other : {"--let K=4" + move, "--let K=3 --where n" + move,
                                   "--let K=3 --value grundy" + move, std::string("--let K=3")}) {
    EXPECT_THAT(shell(sweep + other + " --resume").err, HasSubstr("cannot resume")) << other;
  }
  EXPECT_EQ(shell("cairn sweep --resume --out s").exit, 0);
  EXPECT_EQ(lines_of("s").size(), 2);
}

TEST_F(SweepCommandTest, ABaselineMayBePrettyPrintedOrAWholeSweepsJson) {
  const Json sweep = shell("cairn sweep --piles 1..2 --max-size 3 --json").json();
  for (const std::string& text : {sweep["cells"][0].dump(2) + "\r\n" + sweep["cells"][1].dump(2),
                                  sweep["cells"].dump(1), "\xef\xbb\xbf" + sweep.dump()}) {
    save("pinned", text);
    EXPECT_EQ(shell("cairn sweep --baseline pinned").out,
              "verified: the baseline of 2 cells is unchanged.\n");
  }
}

TEST_F(SweepCommandTest, ACellThatHitsALimitIsInconclusiveAndTheRestGoOn) {
  for (const std::string limit : {"--engine table", "--engine reference --time-limit 2",
                                  "--engine reference --cell-time-limit 0.5"}) {
    const ShellResult run = shell("cairn sweep --piles 1,12 --max-size 1,900 " + limit);
    EXPECT_EQ(run.exit, 3);
    EXPECT_THAT(run.out, HasSubstr("    1 .   .\n   12 .   ?\n")) << limit;
  }
}

TEST_F(SweepCommandTest, ResumeCompletesASweepThatWasStoppedInAnyWay) {
  const std::string sweep =
      "cairn sweep --piles 5..8 --max-size 1..40 --isolated --claim 'xor(x)==0'";
  const std::string midway = " & until [ -s s/sweep.jsonl ]; do sleep 0.002; done; ";
  shell(sweep + " --out whole");
  for (const std::string& stopped : {sweep + " --out s" + midway + "kill -KILL $!; wait",
                                     sweep + " --out s" + midway + "kill -INT $!; wait",
                                     "ulimit -f 50; " + sweep + " --out s"}) {
    shell("set -m; rm -rf s; " + stopped);
    const std::string before = file("s/sweep.jsonl");
    EXPECT_LT(std::ranges::count(before, '\n'), 160) << stopped;
    EXPECT_EQ(shell(sweep + " --out s --resume").exit, 1);
    EXPECT_EQ(answers("s"), answers("whole"));
    EXPECT_THAT(file("s/sweep.jsonl"), HasSubstr(before.substr(0, before.find('\n'))));
  }
}

TEST_F(SweepCommandTest, AnEarlierSweepIsNeverWrittenOver) {
  const std::string sweep = "cairn sweep --piles 1..3 --max-size 5 --out s";
  shell(sweep + " --misere");
  const std::string before = file("s/sweep.jsonl");
  for (const std::string& command :
       {sweep + " --misere", sweep + " --resume", sweep + " --resume --misere --claim 1",
        sweep + " --resume --misere --lost-at 2", std::string("cairn verify --out s")}) {
    EXPECT_EQ(shell(command).exit, 2) << command;
    EXPECT_EQ(file("s/sweep.jsonl"), before);
  }
  EXPECT_EQ(shell("cairn sweep --resume --out s").exit, 1);
  EXPECT_EQ(file("s/sweep.jsonl"), before);
}

TEST_F(SweepCommandTest, ABaselineNamesEachCellAndFieldThatMoved) {
  shell("cairn sweep --piles 4..6 --max-size 6 --transfer one --out s");
  EXPECT_EQ(shell("cairn sweep --baseline s/sweep.jsonl").exit, 0);
  std::vector<Json> cells = lines_of("s");
  cells[0]["digest"] = "0000000000000000";
  cells[0]["seconds"]["total"] = 1000;
  cells[1]["losing"] = "30";
  cells[2]["verdict"] = "verified";
  cells[2]["counterexamples"][0]["piles"][0] = 9;
  save("moved", json_line(cells[0]) + json_line(cells[1]) + json_line(cells[2]));
  const ShellResult run = shell("cairn sweep --baseline moved --json");
  EXPECT_EQ(run.exit, 1);
  std::string moved;
  const Json result = run.json();
  for (const Json& change : result["changes"]) {
    moved +=
        change["cell"].get<std::string>().substr(0, 10) + change["field"].get<std::string>() + "; ";
  }
  EXPECT_EQ(moved,
            "--piles 4 digest; --piles 5 losing; --piles 6 verdict; --piles 6 counterexamples; ");
  EXPECT_THAT(shell("cairn sweep --baseline moved").out, HasSubstr("losing was \"30\", is \"29\""));
}

TEST_F(SweepCommandTest, AnEmptyOrDamagedBaselineIsAnError) {
  shell("cairn sweep --piles 1..2 --max-size 3 --out s");
  for (const std::string damage :
       {"true", "echo", "echo {}", "head -c -20 s/sweep.jsonl",
        "sed s/digest/digits/ s/sweep.jsonl",
        "sed 's/\"format_version\":2/\"format_version\":3/' s/sweep.jsonl",
        "printf '[%.0s' {1..99999}"}) {
    EXPECT_EQ(shell(damage + " > damaged; cairn sweep --baseline damaged").exit, 2) << damage;
  }
  EXPECT_EQ(shell("cairn sweep --baseline missing").exit, 2);
}

}  // namespace
}  // namespace cairn
