#include "verifier/cli/testing.hpp"
#include "verifier/stored/result.hpp"

namespace cairn {
namespace {

class SweepCommandTest : public CommandTest {
 protected:
  // Each cell's bounds and answers, without its timings.
  std::vector<std::string> answers(const std::string& folder) const {
    std::vector<std::string> cells;
    for (const Json& result : parse_results(file(folder + "/sweep.jsonl"), folder)) {
      cells.push_back(result["bounds"].dump());
      for (const std::string& field : answer_fields) cells.back() += result[field].dump();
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
  for (const std::string engine : {"diagram", "table"}) {
    const std::string sweep =
        "cairn sweep --piles 0..5 --max-size 0..7 --lost-at 1,9 --engine " + engine;
    shell("rm -rf a b; " + sweep + " --out a; " + sweep + " --isolated --out b");
    EXPECT_EQ(answers("a").size(), 48);
    EXPECT_EQ(answers("a"), answers("b"));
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
    shell("rm -rf s; " + stopped);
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
  std::vector<Json> cells = parse_results(file("s/sweep.jsonl"), "s");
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
        "sed 's/\"format_version\":1/\"format_version\":2/' s/sweep.jsonl",
        "printf '[%.0s' {1..99999}"}) {
    EXPECT_EQ(shell(damage + " > damaged; cairn sweep --baseline damaged").exit, 2) << damage;
  }
  EXPECT_EQ(shell("cairn sweep --baseline missing").exit, 2);
}

}  // namespace
}  // namespace cairn
