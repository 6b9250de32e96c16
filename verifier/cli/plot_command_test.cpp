#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

using PlotCommandTest = CommandTest;

TEST_F(PlotCommandTest, TheGridTellsBothKindsOfCounterexampleAndLeavesFilteredCellsBlank) {
  const ShellResult result =
      shell("cairn plot --max-size 3 --claim 'total == 2' --where 'total != 5'");
  EXPECT_EQ(result.exit, 0);
  EXPECT_THAT(result.out, HasSubstr("3 | . .   X\n"
                                    "2 | o . X\n"
                                    "1 | . # . .\n"
                                    "0 | X . o .\n"));
  EXPECT_THAT(result.out, HasSubstr("fails at 4 of the 9 positions shown, first at ()"));
}

TEST_F(PlotCommandTest, NimBesideFixedPilesHasTheXorOfThemAll) {
  const Json json =
      shell("cairn plot --transfer none --value grundy --with 3,20 --max-size 9 --json").json();
  ASSERT_EQ(json["values"].size(), 10);
  for (int up = 0; up <= 9; ++up) {
    for (int across = 0; across <= 9; ++across) {
      EXPECT_EQ(json["values"][up][across], up ^ across ^ 3 ^ 20);
    }
  }
}

TEST_F(PlotCommandTest, OnePileGivesValuesAgainstSize) {
  const Json json = shell(
                        "cairn plot --move 'x -> a, x - a for a in 1..(x - 1) / 2' --piles 1 "
                        "--max-size 13 --value grundy --claim 'total % 3 == 2' --json")
                        .json();
  EXPECT_EQ(json["values"], Json({0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3}));
  EXPECT_EQ(json["counterexamples"].front(), Json::array({2}));
}

TEST_F(PlotCommandTest, ThePictureHasEachLossInItsPlaceAndTheClaimAsText) {
  ASSERT_EQ(shell("cairn plot --max-size 2 --claim 'paired && n < 9' --out p.svg").exit, 0);
  // The diagonal, with the origin at the bottom.
  EXPECT_THAT(file("p.svg"), HasSubstr("\"M0 2h1v1h-1zM1 1h1v1h-1zM2 0h1v1h-1z\""));
  EXPECT_THAT(file("p.svg"), HasSubstr("paired &amp;&amp; n &lt; 9"));
}

TEST_F(PlotCommandTest, ReplacesItsOwnPictureButNoOtherFile) {
  ASSERT_EQ(shell("cairn plot --out p.svg && cairn plot --piles 1 --out p.svg").exit, 0);
  EXPECT_THAT(file("p.svg"), HasSubstr("one pile"));
  save("mine.svg", "<svg/>");
  EXPECT_EQ(shell("cairn plot --out mine.svg").exit, 2);
  EXPECT_EQ(file("mine.svg"), "<svg/>");
}

TEST_F(PlotCommandTest, BadInputIsNamedAndLeavesNoFile) {
  for (const auto& [options, words] : std::vector<std::pair<std::string, std::string>>{
           {"--max-size 1001", "up to 1,000"},
           {"--piles 0", "1 pile or 2"},
           {"--with 3,x", "--with"},
           {"--claim 'total % n'", "no value at ()"},
           {"--misere --value grundy", "normal play"}}) {
    const ShellResult result = shell("cairn plot --out p.svg " + options);
    EXPECT_EQ(result.exit, 2) << options;
    EXPECT_THAT(result.err, HasSubstr(words));
    EXPECT_FALSE(exists(path("p.svg")));
  }
}

}  // namespace
}  // namespace cairn
