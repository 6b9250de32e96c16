// Limits, interruptions, failed writes and extreme shapes, across the commands.
#include <fmt/format.h>

#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

using FaultsTest = CommandTest;

// Each of these is within reach, and would run for several seconds at least.
const std::vector<std::string> long_verifies = {
    "cairn verify --engine diagram --piles 20 --max-size 20000",
    "cairn verify --engine table --piles 6 --max-size 100",
    "cairn verify --engine reference --piles 5 --max-size 10"};

TEST_F(FaultsTest, ATimeLimitEndsEveryEngineWhichSaysHowFarItGotAndWhatItFound) {
  for (const std::string& command : long_verifies) {
    const ShellResult run = shell(command + " --claim 'n % 2 == 0' --time-limit 0.4 --json");
    EXPECT_EQ(run.exit, 1) << command;
    const Json result = run.json();
    EXPECT_EQ(result["verdict"], "refuted");
    EXPECT_THAT(result["reason"], HasSubstr("time limit"));
    EXPECT_GT(result["solved"]["max_total"], 2);
    EXPECT_EQ(result["counterexamples"][0]["piles"], Json({1, 2}));
    EXPECT_EQ(result["positions"], nullptr);
  }
}

TEST_F(FaultsTest, ATimeLimitEndsTheOtherCommandsEvenWhileTheyAreBlocked) {
  for (const std::string command :
       {"cairn list --piles 30 --time-limit 0.2 > /dev/null",
        "cairn solve 90 91 92 93 94 95 --engine reference --time-limit 0.2",
        "mkfifo in; cairn solve --time-limit 0.2 <> in",
        ("mkfifo in2; timeout -s KILL 20 env --block-signal=ALRM cairn solve --time-limit 0.2 <> "
         "in2"),
        "mkfifo out; cairn list --time-limit 0.2 1<> out"}) {
    EXPECT_EQ(shell(command).exit, 3) << command;
  }
}

// A private mount stands in for a control group.
TEST_F(FaultsTest, AControlGroupsSoftLimitBoundsTheMemory) {
  const auto under_limit = [&](const std::string& command) {
    return shell(
        "unshare -rm sh -c 'grep -q ^0:: /proc/self/cgroup && mount -t tmpfs none /sys/fs/cgroup "
        "&& "
        "echo 104857600 > /sys/fs/cgroup/memory.high && " +
        command + "'");
  };
  if (under_limit("true").exit != 0) GTEST_SKIP() << "this system allows no private mounts";
  EXPECT_THAT(under_limit("cairn verify --transfer one --piles 9 --max-size 100 --claim paired==0 "
                          "--counterexamples 1 --json")
                  .out,
              HasSubstr("memory limit is 80.0 MB"));
}

TEST_F(FaultsTest, AnInterruptedRunIsInconclusive) {
  for (const std::string& command : long_verifies) {
    const ShellResult run = shell("timeout --preserve-status -s INT 0.4 " + command);
    EXPECT_EQ(run.exit, 3);
    EXPECT_THAT(run.out, HasSubstr("inconclusive: interrupted"));
    EXPECT_THAT(run.out, HasSubstr("solved   up to "));
    EXPECT_THAT(run.out, Not(HasSubstr("verified")));
  }
}

TEST_F(FaultsTest, AnIgnoredInterruptStaysIgnored) {
  const ShellResult run = shell(
      "trap '' INT; { sleep 0.3; echo 1 1; } | cairn solve & sleep 0.15; kill -INT $!; wait $!");
  EXPECT_EQ(run.exit, 0);
  EXPECT_EQ(run.out, "1\n");
}

TEST_F(FaultsTest, AStreamThatDoesNotBlockIsWaitedFor) {
  // dd sets the flag on the pipe that it shares with Cairn.
  EXPECT_EQ(shell("{ sleep 0.2; echo 1 1; } | { dd iflag=nonblock count=0; cairn solve; }").out,
            "1\n");
  const std::string list = "cairn list --piles 6 --max-size 50";
  EXPECT_EQ(shell("{ dd oflag=nonblock count=0; " + list + "; } | { sleep 0.2; cksum; }").out,
            shell(list + " | cksum").out);
}

TEST_F(FaultsTest, ABadTmpdirIsNamed) {
  EXPECT_THAT(shell("TMPDIR=/no/such cairn test --piles 1 --input-file in -- true 2>&1").out,
              HasSubstr("/no/such (set TMPDIR"));
}

TEST_F(FaultsTest, AMemoryLimitHoldsWhileLongResultsAreWrittenAndRead) {
  if (is_sanitized) GTEST_SKIP();
  // Past its address space a run would fail, where these must finish.
  const std::string limited = "ulimit -d 70000; cairn ";
  EXPECT_EQ(shell(limited + "verify --claim 'n % 2 == 0' --counterexamples 50000 --threads 1 --out "
                            "v --json > /dev/null")
                .exit,
            1);
  EXPECT_EQ(shell("wc -l < v/counterexamples.csv").out, "50001\n");
  const std::string sweep = limited + "sweep --threads 1 --time-limit 0.3 ";
  EXPECT_THAT(shell(sweep + "--piles 1..100 --max-size 1..400 --out s").out,
              HasSubstr(" of 40,000 cells"));
  EXPECT_EQ(shell("wc -l < s/sweep.jsonl").out, "40000\n");
  EXPECT_EQ(shell(limited + "report s").exit, 0);
}

TEST_F(FaultsTest, AMemoryLimitHoldsWhileSolvingAndWhileChecking) {
  if (is_sanitized) GTEST_SKIP();
  for (const std::string options :
       {"--piles 20 --max-size 50000", "--piles 6 --max-size 90 --engine table",
        "--piles 1 --max-size 10000000 --engine reference"}) {
    const ShellResult run = shell("cairn verify --memory-limit 64M --json " + options);
    EXPECT_EQ(run.exit, 3) << options;
    EXPECT_THAT(run.json()["reason"], HasSubstr("memory limit"));
    EXPECT_LE(run.json()["peak_memory_bytes"], 1.1 * (64 << 20)) << options;
  }
}

TEST_F(FaultsTest, ARunUnderUlimitIsInconclusiveAndNotKilled) {
  if (is_sanitized) GTEST_SKIP();
  for (const int kilobytes : {40'000, 150'000}) {
    for (const std::string options :
         {"--piles 20 --max-size 100000", "--piles 8 --max-size 100 --engine table"}) {
      const ShellResult run = shell(
          fmt::format("ulimit -v {}; cairn verify {} --time-limit 1 --json", kilobytes, options));
      EXPECT_EQ(run.exit, 3) << kilobytes << options;
      EXPECT_THAT(run.json()["reason"], HasSubstr("memory"));
    }
  }
}

TEST_F(FaultsTest, AFailedWriteToStandardOutputIsNeverASuccess) {
  for (const std::string command : {"verify", "solve 1 2", "solve <<< '1 1'", "list --piles 2",
                                    "sweep --piles 1..2", "--help"}) {
    for (const std::string broken : {" > /dev/full", " >&-"}) {
      const ShellResult run = shell(fmt::format("cairn {}{}", command, broken));
      EXPECT_EQ(run.exit, 3) << command << broken;
      EXPECT_THAT(run.err, HasSubstr("cannot write to standard output"));
    }
  }
}

TEST_F(FaultsTest, AnUnusableOutIsFoundBeforeTheRun) {
  save("taken", "");
  for (const std::string command :
       {"verify --out taken", "verify --out /proc/self", "sweep --out taken/below"}) {
    const ShellResult run = shell("cairn " + command + " --engine reference");
    EXPECT_EQ(run.exit, 3);
    EXPECT_THAT(run.err, HasSubstr("cannot write"));
  }
}

TEST_F(FaultsTest, AFullDiskLeavesEarlierResultsWhole) {
  shell("cairn verify --out r");
  const std::string before = shell("ls -A r; cat r/*").out;
  const ShellResult run =
      shell("ulimit -f 2; cairn verify --claim 1 --counterexamples 99 --out r > /dev/null");
  EXPECT_EQ(run.exit, 3);
  EXPECT_EQ(shell("ls -A r; cat r/*").out, before);
}

TEST_F(FaultsTest, ExtremeShapesWork) {
  for (const auto& [options, positions] : std::vector<std::pair<std::string, std::string>>{
           {"--piles 1 --max-size 1000000", "1000001"},
           {"--piles 1 --max-size 1000000 --engine table", "1000001"},
           {"--piles 2 --max-size 100000 --lost-at 1,199999", "5000150001"},
           {"--piles 1000 --max-size 1", "1001"},
           {"--piles 1000 --max-total 12 --engine table", "272"},
           {"--piles 0", "1"},
           {"--max-size 0 --engine table", "1"},
           {"--max-total 0 --engine reference", "1"}}) {
    const Json result = shell("cairn verify --json " + options).json();
    EXPECT_EQ(result["verdict"], "verified") << options;
    EXPECT_EQ(result["positions"], positions) << options;
  }
}

TEST_F(FaultsTest, ShapesThatAnEngineCouldNeverFinishAreRefused) {
  for (const std::string engine : {"table", "reference"}) {
    const ShellResult run =
        shell("cairn verify --piles 1000 --max-size 1 --time-limit 0.5 --engine " + engine);
    EXPECT_EQ(run.exit, 3);
    EXPECT_THAT(run.out, HasSubstr("is out of reach"));
  }
}

TEST_F(FaultsTest, CasesAreDrawnAtTenTimesTheJudgesSizesInLittleMemory) {
  if (is_sanitized) GTEST_SKIP();
  EXPECT_EQ(shell("cairn gen --out data --max-size 1000 --memory-limit 200M").exit, 0);
}

TEST_F(FaultsTest, AMoveAmongLargePilesIsFoundInLittleMemory) {
  const ShellResult run = shell("cairn solve 20000 60000 60000 60000 --memory-limit 1G --json");
  EXPECT_EQ(run.json()["move"]["result"], Json({20000, 60000, 60000, 20000}));
}

TEST_F(FaultsTest, AGigabyteOfInputIsRefused) {
  for (const std::string command : {"truncate -s 1G huge; cairn solve --input huge",
                                    "yes 1 | head -c 1G | cairn solve --by-rule"}) {
    const ShellResult run = shell(command);
    EXPECT_EQ(run.exit, 2);
    EXPECT_THAT(run.err, HasSubstr("larger than the limit of 128.0 MB"));
  }
}

}  // namespace
}  // namespace cairn
