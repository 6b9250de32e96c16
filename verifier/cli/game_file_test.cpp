#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

using GameFileTest = CommandTest;

TEST_F(GameFileTest, EveryGameOfTheGalleryHasItsRule) {
  int games = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_folder / "docs/games")) {
    if (entry.path().extension() != ".toml") continue;
    const std::string text = read_file(entry.path());
    const bool is_of_stones = entry.path().filename().string().starts_with("stones");
    const std::string bounds = text.contains("\npiles =")        ? ""
                               : is_of_stones                    ? " --piles 6 --max-total 14"
                               : entry.path().stem() == "kayles" ? " --piles 3 --max-size 100"
                                                                 : " --piles 5 --max-size 12";
    const ShellResult run =
        shell("cairn verify --game " + shell_word(entry.path().string()) + bounds);
    EXPECT_EQ(run.exit, !text.contains("\nclaim =") ? 1 : 0) << entry.path() << run.err;
    ++games;
  }
  EXPECT_GE(games, 12);
}

TEST_F(GameFileTest, TheCommandLineWinsOptionByOptionAndConstantByConstant) {
  save("g.toml",
       "\xef\xbb\xbfmove = 'x -> x - d for d in L..R'\r\npiles = 1\r\nmax_size = 9\r\nlost-at = "
       "[[7]]\r\n"
       "claim = '1'\r\nwin = 'Alice'\r\n[let]\r\nL = 1\r\nR = 2\r\n");
  EXPECT_EQ(shell("cairn list --game g.toml").out, "empty\n3\n6\n7\n");
  EXPECT_EQ(shell("cairn list --game g.toml --let R=3 --lost-at 9").out, "empty\n4\n8\n9\n");
  EXPECT_EQ(shell("cairn list --game g.toml --transfer none --max-total 6").out, "empty\n");
  EXPECT_EQ(shell("cairn list --move 'x -> x - R' --max-size 4 --game g.toml").out,
            "empty\n1\n4\n");
}

TEST_F(GameFileTest, AListOfNumbersServesASweepAndAPosition) {
  save("g.toml", "piles = [1, 2, 4]\nmax-size = [3, 100]\nlost-at = [1, 500]\n");
  const Json cells = shell("cairn sweep --game g.toml --json").json()["cells"];
  EXPECT_EQ(cells.size(), 6);
  EXPECT_EQ(cells[0]["rules"]["lost_at"].dump(), "[[1,500]]");
}

TEST_F(GameFileTest, AJudgesHugeBoundsDoNotStopTheOtherCommands) {
  save("g.toml",
       "transfer = 'none'\nclaim = 'xor(x) == 0'\nby-rule = true\npiles = 200000\nmax-size = "
       "'1e18'");
  EXPECT_EQ(shell("cairn verify --game g.toml --json").json()["positions"], "46897636623981");
  EXPECT_EQ(shell("cairn plot --game g.toml").exit, 0);
  save("two.toml", "by-rule = true\npiles = 2\nmax-size = 1e18");
  EXPECT_EQ(shell("cairn verify --game two.toml --json").json()["positions"], "5151");
  EXPECT_THAT(shell("cairn gen --game two.toml --out data --files 1").out,
              HasSubstr("2 piles of up to 1,000,000,000,000,000,000 stones"));
}

TEST_F(GameFileTest, APositionInReachIsSearchedThoughTheJudgeAnswersByRule) {
  save("g.toml", "transfer = 'none'\nclaim = 'xor(x) == 0'\nby-rule = true\n");
  EXPECT_EQ(shell("cairn solve --game g.toml 2 5 --json").json()["move"]["result"], Json({2, 2}));
  EXPECT_EQ(shell("cairn solve --game g.toml 2 5 --value grundy --json").json()["value"], 7);
  EXPECT_THAT(shell("cairn solve --game g.toml 1e15 5").out, HasSubstr("so says the claim"));
}

TEST_F(GameFileTest, AFileThatIsNoGameSaysWhere) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"move = x -> x - 1", "g.toml, line 1: this is not TOML"},
           {"\nmoves = 'x -> 0'",
            "line 2: 'moves' is no option of a game file; did you mean 'move'?"},
           {"out = 'folder'", "'out' is no option"},
           {"piles = 2.5", "whole number"},
           {"let = { K = '2..9' }", "line 1: K has a range, but this takes one game; choose"},
           {"piles = -1", "line 1: --piles: read '-1'"},
           {"piles = [1, 2]", "line 1: --piles"},
           {"misere = 'perhaps'", "line 1"},
           {"move = []", "lists no rule"},
           {"move = 'x -> 0'\ntransfer = 'one'", "only one"},
           {"max_size = 1\nmax-size = 2", "twice"},
           {"# nothing", "gives no options"}}) {
    save("g.toml", text);
    const ShellResult run = shell("cairn verify --game g.toml");
    EXPECT_EQ(run.exit, 2) << text;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
  EXPECT_THAT(shell("cairn verify --game missing.toml").err, HasSubstr("cannot read missing.toml"));
}

TEST_F(GameFileTest, RulesThatAreNoGameNeverGetAVerdict) {
  for (const auto& [rule, message] : std::vector<std::pair<std::string, std::string>>{
           {"x -> x - d for d in 0..x", "cycle: (1) -> (1)"},
           {"x -> 2 * x", "10,000,000 stones"},
           {"x -> x - k", "unknown name 'k'"},
           {"x -> x / (x - 2) - 1 if x > 1", "2), the rule"},
           {"x -> copies(1000000000000, 1)", "1,000 piles"}}) {
    for (const std::string command :
         {"verify --misere", "verify --piles 10 --max-size 100", "list", "solve 1 2"}) {
      const ShellResult run = shell("cairn " + command + " --move " + shell_word(rule));
      EXPECT_EQ(run.exit, 2) << command << rule;
      EXPECT_THAT(run.err, HasSubstr(message)) << command;
    }
  }
}

}  // namespace
}  // namespace cairn
