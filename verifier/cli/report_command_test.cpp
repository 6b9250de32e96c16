#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

using ReportCommandTest = CommandTest;

TEST_F(ReportCommandTest, AClaimStaysPlainTextInTheTableThePageAndThePlots) {
  const std::string claim = "-1*paired*1 < 0 | 0";
  ASSERT_EQ(shell("cairn sweep --piles 1..3 --max-size 1..4 --claim '" + claim +
                  "' --out s && cairn report s")
                .exit,
            0);
  EXPECT_THAT(file("s/sweep.csv"), HasSubstr(",'" + claim + ",verified,"));
  EXPECT_THAT(file("s/README.md"), HasSubstr("\n    claim     " + claim + "\n"));
  for (const std::string plot : {"s/time.svg", "s/sweep-1.svg"}) {
    EXPECT_THAT(file(plot), HasSubstr("-1*paired*1 &lt; 0 | 0"));
    EXPECT_THAT(file(plot), Not(HasSubstr("< 0")));
  }
}

TEST_F(ReportCommandTest, AReportComparesEnginesAndMarksRefutedCells) {
  const std::string sweep = "cairn sweep --piles 4..5 --max-size 4..5 --transfer one --isolated";
  ASSERT_EQ(shell(sweep + " --out r/table; " + sweep +
                  " --engine reference --out r/plain; cairn report r")
                .exit,
            0);
  EXPECT_THAT(file("r/README.md"), HasSubstr("](speed-up.svg)"));
  EXPECT_THAT(file("r/README.md"), HasSubstr("command   " + sweep + " --out r/table"));
  EXPECT_THAT(file("r/sweep-1.svg"), HasSubstr(">refuted<"));
  EXPECT_EQ(shell("cairn report r").exit, 0);
}

TEST_F(ReportCommandTest, ALastLineWithoutItsNewlineCounts) {
  shell(
      "cairn sweep --transfer one --piles 4..5 --max-size 5 --out s; truncate -s -1 s/sweep.jsonl; "
      "cairn report s");
  EXPECT_THAT(file("s/README.md"), HasSubstr("1 cell verified, 1 cell refuted"));
}

TEST_F(ReportCommandTest, AHeatMapShowsVerdictsInTheOrderOfTheTerminalAndLinesAreLabelled) {
  shell("cairn sweep --engine table --piles 2,12 --max-size 1,900 --out s; cairn report s");
  const std::string map = file("s/sweep-1.svg");
  for (const char* text : {">verified<", ">inconclusive<", "Claim: paired", "Game: POJ 1740"}) {
    EXPECT_THAT(map, HasSubstr(text));
  }
  EXPECT_THAT(map, Not(HasSubstr("seconds")));
  const auto height_of = [&](const std::string& label) {
    return std::stod(
        map.substr(map.find(',', map.rfind("translate(", map.find(">" + label + "<"))) + 1));
  };
  EXPECT_LT(height_of("2"), height_of("12"));
  EXPECT_THAT(file("s/time.svg"), HasSubstr(">12 piles<"));
}

TEST_F(ReportCommandTest, AReportNeedsResultsAndGnuplotAndSparesAUsersOwnPage) {
  EXPECT_EQ(shell("cairn report .").exit, 2);
  shell("cairn sweep --piles 2 --max-size 2 --out s");
  EXPECT_EQ(shell("program=$(command -v cairn); PATH=/nowhere \"$program\" report s").exit, 3);
  save("s/README.md", "my notes");
  EXPECT_EQ(shell("cairn report s").exit, 2);
  EXPECT_EQ(file("s/README.md"), "my notes");
}

TEST_F(ReportCommandTest, BenchmarksShowTheirMediansInTheOrderOfTheSuite) {
  const auto row = [](int threads, const char* aggregate, double milliseconds) {
    return Json{
        {"run_name", "Work/job/threads:" + std::to_string(threads) + "/min_time:0.300/real_time"},
        {"family_index", threads},
        {"repetitions", 5},
        {"aggregate_name", aggregate},
        {"real_time", milliseconds},
        {"time_unit", "ms"}};
  };
  const Json rows = {row(2, "mean", 900), row(2, "median", 400), row(1, "median", 700)};
  save("benchmarks.json", Json{{"context", Json::object()}, {"benchmarks", rows}}.dump());
  ASSERT_EQ(shell("cairn report .").exit, 0);
  EXPECT_THAT(file("README.md"),
              HasSubstr("|--:|\n| job, 1 thread | 700 ms |  |\n| job, 2 threads | 400 ms |"));
  EXPECT_THAT(file("README.md"), Not(HasSubstr("900 ms")));
  EXPECT_THAT(file("threads.svg"), HasSubstr(">1.75<"));
}

}  // namespace
}  // namespace cairn
