#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

using ArgumentsTest = CommandTest;

TEST_F(ArgumentsTest, ValuesArriveAsTheyWereTyped) {
  EXPECT_EQ(shell("cairn solve '[]' --json", "1 1\n").json()["piles"], Json::array());
  EXPECT_EQ(shell("cairn solve --json -- 3 1").json()["piles"], Json({3, 1}));
  EXPECT_EQ(shell("cairn solve 2 --move '-> rest(r - 1)' --json").json()["outcome"], "loss");
  for (const std::string claim : {"[0,1][n%2]", "[[1,0][0]][0]", "-n", "--n"}) {
    for (const std::string option : {"--claim ", "--claim="}) {
      EXPECT_EQ(
          shell("cairn verify --piles 1 --json " + option + shell_word(claim)).json()["claim"],
          claim);
    }
  }
  EXPECT_EQ(shell("cairn test --piles 1 --json -- echo '[1,2]' '{}' '' --json -- verify")
                .json()["command"],
            Json({"echo", "[1,2]", "{}", "", "--json", "--", "verify"}));
}

TEST_F(ArgumentsTest, MistakesAreNamedInOrder) {
  EXPECT_THAT(shell("cairn verify a --b c").err, HasSubstr("'a' '--b' 'c'"));
  EXPECT_THAT(shell("cairn verify a.toml").err, HasSubstr("goes after --game"));
  EXPECT_THAT(shell("cairn verify --claim --json").err,
              HasSubstr("--claim: read '--json', but expected EXPR"));
}

TEST_F(ArgumentsTest, ACommaThatMayGroupDigitsIsRefused) {
  for (const std::string command :
       {"sweep --max-size 1,000", "sweep --max-size 1..2,050", "solve 1,000 1", "solve 1,500 2",
        "solve '(1,500, 2)'", "verify --lost-at 2,000"}) {
    const ShellResult run = shell("cairn " + command);
    EXPECT_EQ(run.exit, 2) << command;
    EXPECT_THAT(run.err, HasSubstr("a comma may group digits"));
  }
  EXPECT_THAT(shell("cairn verify --max-size 1,000").err, HasSubstr("without commas"));
  EXPECT_EQ(shell("cairn solve 10,100 --json").json()["piles"], Json({10, 100}));
  EXPECT_EQ(shell("cairn solve 1, 500, 2 --json").json()["piles"], Json({1, 500, 2}));
}

}  // namespace
}  // namespace cairn
