#include <algorithm>
#include <set>
#include <sstream>

#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

class GenCommand : public CommandTest {
 protected:
  ShellResult gen_small(const std::string& arguments) const {
    return shell("cairn gen --piles 4 --max-size 9 --cases-per-file 50 " + arguments);
  }

  // Whether `command` gives the expected answers to every file in data/.
  bool passes_data(const std::string& command) const {
    return shell("for f in data/*.in; do " + command +
                 " <$f | cmp -s - ${f%.in}.ans || exit 1; done")
               .exit == 0;
  }

  // Reads a POJ input, and checks that writing it back plainly gives the same bytes.
  std::vector<std::vector<int>> strict_cases(const std::string& name) const {
    std::istringstream input(file(name));
    std::vector<std::vector<int>> cases;
    std::string plain;
    for (int count = 0; input >> count && count > 0;) {
      plain += std::to_string(count) + "\n";
      for (int& size : cases.emplace_back(count)) {
        input >> size;
        plain += std::to_string(size) + " ";
      }
      plain.back() = '\n';
    }
    EXPECT_EQ(plain + "0\n", input.str());
    return cases;
  }
};

TEST_F(GenCommand, FilesAreLegalAndBalancedAndReachBothBounds) {
  const Json files = shell("cairn gen --json --out data").json()["files"];
  ASSERT_EQ(files.size(), 10);
  std::vector<std::vector<int>> all;
  for (const Json& entry : files) {
    const auto cases = strict_cases("data/" + entry["input"].get<std::string>());
    const std::string answers = file("data/" + entry["answers"].get<std::string>());
    EXPECT_EQ(cases.size(), 1000);
    EXPECT_EQ(std::ranges::count(answers, '0'), 500);
    EXPECT_EQ(std::ranges::count(answers, '1'), 500);
    all.insert(all.end(), cases.begin(), cases.end());
  }
  for (const std::vector<int>& piles : all) {
    ASSERT_TRUE(piles.size() <= 10 && std::ranges::min(piles) >= 1 &&
                std::ranges::max(piles) <= 100);
  }
  EXPECT_THAT(all, ::testing::Contains(std::vector(10, 100)));
  EXPECT_THAT(all, ::testing::Contains(std::vector{1}));
}

TEST_F(GenCommand, TheFilesAloneDefeatEveryWrongAnswer) {
  ASSERT_EQ(shell("cairn gen --out data").exit, 0);
  EXPECT_TRUE(passes_data("contestant"));
  for (const std::string fault :
       {"nim", "always-wins", "even-zero-xor", "all-repeated", "equal-halves", "ignores-last-pile",
        "keeps-state", "squares-xor-to-zero", "wrong-at-size-100", "wrong-at-10-piles",
        "first-case-only", "extra-answer"}) {
    ASSERT_EQ(shell("contestant " + fault + " <data/01.in").exit, 0) << fault;
    EXPECT_FALSE(passes_data("contestant " + fault)) << fault;
  }
}

TEST_F(GenCommand, TheFirstFileRepeatsNoPositionAndNoTwoFilesAreAlike) {
  EXPECT_THAT(shell("cairn gen --out data --files 2").out, HasSubstr("game     POJ 1740\n"));
  std::set<std::multiset<int>> positions;
  for (const auto& piles : strict_cases("data/01.in"))
    positions.emplace(piles.begin(), piles.end());
  EXPECT_EQ(positions.size(), 1000);

  for (const std::string bounds :
       {"--piles 1 --max-size 1", "--piles 2 --max-size 2", "--piles 3 --max-size 4"}) {
    const Json files = shell("cairn gen --json --out data " + bounds).json()["files"];
    std::set<std::set<std::vector<int>>> different;
    for (const Json& entry : files) {
      const auto cases = strict_cases("data/" + entry["input"].get<std::string>());
      EXPECT_EQ(different.emplace(cases.begin(), cases.end()).first->size(), cases.size());
    }
    EXPECT_EQ(different.size(), files.size()) << bounds;
  }
}

TEST_F(GenCommand, AKilledRunLeavesDataOfOneSeedAndAFolderThatCanBeUsed) {
  gen_small("--out data --files 3");
  shell(
      "cairn gen --piles 6 --max-size 30 --files 999 --cases-per-file 20 --seed 2 --out data &"
      "until [ -e data/.cairn-gen.part ] && [ \"$(ls -A data/.cairn-gen.part)\" ] || ! kill -0 $!; "
      "do :; done;"
      "kill -KILL $!; wait");
  EXPECT_EQ(shell("cairn test --data data -- contestant").exit, 0);
  EXPECT_EQ(gen_small("--out data --files 1").exit, 0);
  EXPECT_EQ(shell("cd data; echo $(LC_ALL=C ls -A)").out, ".cairn-gen 01.ans 01.in gen.json\n");
}

TEST_F(GenCommand, AFolderOfCairn01IsTestedAndRegenerated) {
  shell("mkdir data; cp " + shell_word((source_folder / "verifier/fixtures/0.1.0/gen").string()) +
        "/* data");
  const ShellResult tested = shell("cairn test --data data -- contestant");
  EXPECT_EQ(tested.exit, 0);
  EXPECT_THAT(tested.out, HasSubstr("game     POJ 1740"));
  EXPECT_THAT(gen_small("--out data --files 1").out, HasSubstr("Removed 2 files"));
  EXPECT_TRUE(passes_data("contestant"));
}

TEST_F(GenCommand, TheSeedAloneDecidesTheFiles) {
  gen_small("--out a --seed 7");
  gen_small("--out b --seed 7 --threads 1 --engine table");
  gen_small("--out c --seed 8");
  EXPECT_EQ(shell("diff -r a b").exit, 0);
  EXPECT_NE(file("a/02.in"), file("c/02.in"));
}

TEST_F(GenCommand, TheFormatAndTheRulesAreFollowed) {
  gen_small("--out data --format spoj --transfer none");
  EXPECT_TRUE(passes_data("contestant nim spoj"));
  EXPECT_FALSE(passes_data("contestant right spoj"));
  EXPECT_EQ(shell("grep -qw 0 data/*.in").exit, 1);
}

TEST_F(GenCommand, EmptyPilesGetAFileOfTheirOwn) {
  gen_small("--out data --empty-piles");
  EXPECT_TRUE(passes_data("contestant"));
  EXPECT_FALSE(passes_data("contestant counts-empty-piles"));
  shell("rm data/empty-piles.*");
  EXPECT_TRUE(passes_data("contestant counts-empty-piles"));
}

TEST_F(GenCommand, ARerunRemovesItsStaleFilesAndNoOthers) {
  gen_small("--out data --files 4");
  save("data/sample.in", "mine");
  save("data/04.in", "edited");
  EXPECT_THAT(gen_small("--out data --files 2 --seed 2").out, HasSubstr("Removed 3 files"));
  EXPECT_EQ(shell("cd data; echo $(LC_ALL=C ls -A)").out,
            ".cairn-gen 01.ans 01.in 02.ans 02.in 04.in gen.json sample.in\n");
}

TEST_F(GenCommand, AFileThatItDidNotWriteIsNeverOverwritten) {
  for (const std::string name : {"data/02.ans", "data/gen.json"}) {
    shell("rm -rf data");
    gen_small("--out data");
    const std::string untouched = file("data/03.in");
    save(name, "mine");
    const ShellResult result = gen_small("--out data --seed 2");
    EXPECT_EQ(result.exit, 2);
    EXPECT_THAT(result.err, HasSubstr("was not written by"));
    EXPECT_EQ(file(name), "mine");
    EXPECT_EQ(file("data/03.in"), untouched);
  }
}

TEST_F(GenCommand, AFailedWriteLeavesTheEarlierData) {
  gen_small("--out data");
  EXPECT_EQ(shell("cp -r data before; ulimit -f 4; cairn gen --piles 4 --files 3 --out data").exit,
            3);
  EXPECT_EQ(shell("diff -r before data").exit, 0);
}

TEST_F(GenCommand, BoundsWithoutALossStillGiveDataAndThoseWithoutACaseDoNot) {
  EXPECT_EQ(shell("cairn gen --out data --piles 1 --max-size 5").exit, 0);
  EXPECT_TRUE(passes_data("contestant always-wins"));
  EXPECT_EQ(shell("cairn gen --out none --piles 0").exit, 2);
  EXPECT_FALSE(exists(path("none")));
}

TEST_F(GenCommand, EvenOneOrTwoFilesKeepToTheLimitOnTheirPiles) {
  for (const std::string files : {"1", "2"}) {
    ASSERT_EQ(shell("cairn gen --by-rule --piles 10000 --out data --files " + files).exit, 0);
    std::size_t piles = 0;
    for (const std::vector<int>& sizes : strict_cases("data/0" + files + ".in"))
      piles += sizes.size();
    EXPECT_GT(piles, 1000);
    EXPECT_LE(piles, 10'000);
  }
}

TEST_F(GenCommand, AProgramThatFailsOnlyOnceIsNotTakenForDefeated) {
  save("flaky", "[ -e " + shell_word(path("once").string()) + " ] && exec contestant; touch " +
                    shell_word(path("once").string()) + "; exit 1");
  const ShellResult run = gen_small("--out data --reject 'sh flaky'");
  EXPECT_EQ(run.exit, 3);
  EXPECT_THAT(run.out + run.err, HasSubstr("failed once"));
}

}  // namespace
}  // namespace cairn
