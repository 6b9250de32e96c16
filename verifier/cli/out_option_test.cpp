// What every command with an output folder promises, and folders that Cairn 0.1.0 wrote.
#include <fmt/format.h>

#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

struct FolderWriter {
  std::string name;
  std::string command;  // writes into the folder of that name
  std::vector<std::string> files;
};

const std::vector<FolderWriter> folder_writers = {
    {"verify",
     "cairn verify --piles 2 --out verify",
     {"result.json", "timing.csv", "counterexamples.csv"}},
    {"sweep",
     "cairn sweep --transfer one --piles 4 --max-size 3 --resume --out sweep",
     {"sweep.json", "sweep.jsonl", "sweep.csv", "counterexamples.csv"}},
    {"prove", "cairn prove --piles 0 --out prove", {"proof.json", "empty-00.smt2"}},
    {"test", "cairn test --piles 2 --max-size 2 --out test -- echo 1", {"test.json", "failure.in"}},
    {"gen", "cairn gen --piles 3 --max-size 5 --files 1 --out gen", {"gen.json", "01.ans"}},
    {"report", "cairn report report", {"README.md", "time.svg"}}};

class OutOptionTest : public CommandTest {
 protected:
  void copy_old_folders() const {
    copy(source_folder / "verifier/fixtures/0.1.0", path(""),
         std::filesystem::copy_options::recursive);
  }
};

TEST_F(OutOptionTest, NoCommandReplacesAFileThatItDidNotWrite) {
  shell("cairn sweep --piles 2 --max-size 2 --out results");
  for (const auto& [name, command, files] : folder_writers) {
    for (const std::string& taken : files) {
      shell(fmt::format(
          "rm -rf {0}; mkdir {0} report; cp results/sweep.json* report; echo mine > {0}/{1}", name,
          taken));
      EXPECT_GE(shell(command).exit, 2) << name << " " << taken;
      EXPECT_EQ(file(name + "/" + taken), "mine\n");
    }
  }
}

TEST_F(OutOptionTest, FoldersOfTheFirstReleaseAreKnownAsCairns) {
  copy_old_folders();
  for (const auto& [name, command, files] : folder_writers) {
    const ShellResult run = shell(command);
    EXPECT_LE(run.exit, 1) << name << run.err;
  }
  EXPECT_FALSE(exists(path("gen/02.in")));
  EXPECT_THAT(file("sweep/sweep.csv"), HasSubstr("\n5,5,25,one,false,,paired,refuted,252,"));
  EXPECT_THAT(file("report/README.md"), HasSubstr("3 cells verified, 1 cell refuted"));
}

TEST_F(OutOptionTest, BaselinesOfTheFirstReleasePass) {
  copy_old_folders();
  for (const std::string name : {"baseline.jsonl", "sweep/sweep.jsonl", "verify/result.json"}) {
    EXPECT_EQ(shell("cairn sweep --baseline " + name).exit, 0) << name;
  }
  // The digest of a line with a slack total is still checked.
  EXPECT_EQ(
      shell(R"(sed -n '2s/"digest":"./"digest":"f/p' baseline.jsonl > b; cairn sweep --baseline b)")
          .exit,
      1);

  const ShellResult run = shell("head -n 2 unfinished.jsonl > b; cairn sweep --baseline b --json");
  EXPECT_EQ(run.exit, 0);
  EXPECT_EQ(run.json()["newly_decided"], "1");
  EXPECT_EQ(shell(R"(sed -i '1s/\[1,3\]/[2,2]/' b; cairn sweep --baseline b)").exit, 1);
}

TEST_F(OutOptionTest, ARunWithNoVerdictLeavesAFinishedResult) {
  copy_old_folders();
  shell("cairn verify --out new");
  for (const std::string folder : {"verify", "new"}) {
    const std::string before = file(folder + "/result.json");
    const ShellResult run =
        shell("cairn verify --max-size 100000 --time-limit 0.01 --out " + folder);
    EXPECT_EQ(run.exit, 3);
    EXPECT_THAT(run.err, HasSubstr("kept the finished result"));
    EXPECT_EQ(file(folder + "/result.json"), before);
  }
}

TEST_F(OutOptionTest, ARefusedCommandLeavesNothing) {
  for (const std::string command :
       {"verify --claim '1 / n' --out a/b", "sweep --resume --out a/b", "verify --out --json",
        "sweep --piles 1..4 --isolated --claim '1 / (n - 3)' --out a/b",
        "sweep --move 'x -> x' --piles 1 --out a/b"}) {
    EXPECT_EQ(shell("cairn " + command).exit, 2) << command;
    EXPECT_TRUE(is_empty(path(""))) << command;
  }
}

}  // namespace
}  // namespace cairn
