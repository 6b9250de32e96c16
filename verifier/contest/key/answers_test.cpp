#include "verifier/contest/key/answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "solver/budget/errors.hpp"
#include "solver/testing.hpp"

namespace cairn {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

std::string answers_to(const std::string& input, const Problem& problem) {
  try {
    std::string answers;
    for (const bool win : answer_input(input, problem, Budget({.threads = 1})).wins) {
      answers += win ? '1' : '0';
    }
    return answers;
  } catch (const BadInput& error) {
    return error.what();
  }
}

std::string answers_to(const std::string& input, bool by_rule, const JudgeFormat& format = {}) {
  Problem problem{.format = format};
  if (by_rule) problem.claim = "paired";
  return answers_to(input, problem);
}

TEST(JudgeInput, GivesTheSameAnswersHoweverItWasSaved) {
  for (const bool by_rule : {false, true}) {
    for (const char* input :
         {"3\n2 1 3\n2\n1 1\n0\n", "3\r\n2 1 3\r\n2\r\n1 1\r\n0\r\n", "3\r2 1 3\r2\r1 1\r0\r",
          "\ufeff3\n2 1 3\n2\n1 1\n0\n", "\n3\n\n2 1 3\n\n\n2\n1 1\n0\n\n",
          "3\t2\t1\t3\n2\t1\t1\t\n0", "3 2 1 3 2 1 1 0", "3\n2 1 3\n2\n1 1",
          "03\n2 1 3\n2\n1 01\n00\n", "3\n2 1 3\n3\n0 1 1\n0\n"}) {
      EXPECT_EQ(answers_to(input, by_rule), "10") << input;
    }
    EXPECT_EQ(answers_to("", by_rule), "");
    EXPECT_EQ(answers_to("2 0 0", by_rule), "0");
  }
}

TEST(JudgeInput, BadInputNamesTheLineAndTheCause) {
  for (const bool by_rule : {false, true}) {
    for (const auto& [input, message] : std::vector<std::pair<std::string, std::string>>{
             {"32 1 321 10", "line 1: the case is cut short: it announces 32 piles and has 3"},
             {"1\n1\n2\n1 -1\n", "line 4: the size '-1' is negative"},
             {"1\r\n1\r\n2\r\n1 1.5\r\n", "line 4: the size '1.5' is not a number"},
             {"1\r1\rtwo\r", "line 3: the pile count 'two' is not a number"},
             {"1 1\n0\n2 1 1\n", "line 3: more input after the final 0 on line 2"},
             {"\xff\xfe"
              "1\0 \0"s,
              "UTF-16"},
             {"1\0 \0"s, "UTF-16"},
             {"1 1\n0\n\x1a", "line 3: it holds the invisible '\\x1a' (Ctrl-Z"},
             {"1 1\n0\x1a", "line 2: it holds the invisible '\\x1a' (Ctrl-Z"},
             {"1000001 1", "at most 1,000,000"},
             {"99999999999999999999999 1", "at most 1,000,000"}}) {
      EXPECT_THAT(answers_to(input, by_rule), HasSubstr(message));
    }
    EXPECT_THAT(answers_to("1 1\n0\n", by_rule, format_of(Judge::spoj)),
                HasSubstr("a case of 0 piles"));
  }
}

TEST(JudgeInput, TheRuleTakesWhatSearchRefuses) {
  const std::string huge(500, '7');
  const std::string long_sizes = fmt::format("2 {0} 0{0}\n2 {0} {0}0\n", huge);
  EXPECT_EQ(answers_to(long_sizes, true), "01");
  EXPECT_THAT(answers_to(long_sizes, false), HasSubstr("beyond the reach of search"));

  std::string many_piles = "1000000";
  for (int pile = 0; pile < 1'000'000; ++pile) many_piles += fmt::format(" {}", 1 + pile % 500'000);
  EXPECT_EQ(answers_to(many_piles + " 1 5", true), "01");
  EXPECT_THAT(answers_to(many_piles, false), HasSubstr("beyond the reach of search"));
}

TEST(JudgeInput, SearchAndTheRuleAgreeOnRandomCases) {
  check_property(50, [] {
    std::string input;
    for (int count = 0; count < 30; ++count) {
      const std::vector<int> piles = random_piles(6, 0, 3);
      input += fmt::format("{} 0 {}\n", piles.size() + 1, fmt::join(piles, " "));
    }
    RC_ASSERT(answers_to(input, false).size() == 30U);
    RC_ASSERT(answers_to(input, false) == answers_to(input, true));
  });
}

TEST(JudgeInput, EachFramingKnowsWhereItsCasesEnd) {
  const JudgeFormat count{Framing::count};
  EXPECT_EQ(answers_to("3\n1 5\n0\n2 1 1\n", false, count), "100");
  EXPECT_THAT(answers_to("3\n1 5\n", false, count), HasSubstr("announces 3 cases and has 1"));
  EXPECT_THAT(answers_to("1\n1 5\n1 5", false, count),
              HasSubstr("line 3: more input after the 1 case"));
  const JudgeFormat single{Framing::single, parse_layout("size size")};
  EXPECT_EQ(answers_to("0 0", false, single), "0");
  EXPECT_THAT(answers_to("1 2 3", false, single), HasSubstr("after the only case"));
  EXPECT_THAT(answers_to("1", false, single), HasSubstr("cut short"));
  EXPECT_THAT(answers_to(" ", false, single), HasSubstr("empty"));
  EXPECT_EQ(answers_to("0 1\n2 2\n0 0\n", false, {Framing::zero, single.layout}), "10");
}

TEST(JudgeInput, EachCaseIsPlayedWithItsOwnConstants) {
  Problem problem{.rules = {.moves = {"x -> x - d for d in 1..K"}},
                  .drawn = {{"K", {1, 10}}},
                  .format = {.layout = parse_layout("K n / sizes", {"K"})}};
  const std::string input = "3 1 4\n4 1 4\n1 2 3 5\n";
  EXPECT_EQ(answers_to(input + "0 0\n", problem), "010");
  problem.claim = "xor(x % (K + 1)) == 0";
  EXPECT_EQ(answers_to(input + "999999999 1 5000000000000", problem), "0100");
  problem.claim = "xor(x % 4) == 0";
  EXPECT_THAT(answers_to(input, problem), HasSubstr("(2) with K=1 is a loss"));
}

TEST(JudgeInput, NoAnswerIsGivenThatTheClaimDidNotGive) {
  Problem problem{.rules = {.moves = {"x -> x - 1"}}, .claim = "total % 2 == 0"};
  const std::string huge = " 4000000000000000001";
  EXPECT_EQ(answers_to("2" + huge + huge, problem), "0");
  EXPECT_THAT(answers_to("1 1\n3" + huge + huge + huge, problem),
              HasSubstr("line 2: the claim or the filter has no value for this case: overflow"));
  EXPECT_THAT(answers_to("1" + huge + "0", problem), HasSubstr("past the 64 bits"));
  problem.claim = "n % 2 == 0";
  problem.where = "all(x % 2 == 1)";
  EXPECT_EQ(answers_to("1" + huge, problem), "1");
  EXPECT_THAT(answers_to("1 2", problem), HasSubstr("the filter does not hold"));
}

TEST(JudgeInput, ASumOfPilesIsSearchedHoweverManyTheyAre) {
  std::string input = "100001";
  for (int pile = 0; pile < 100'001; ++pile) input += " 7001";
  EXPECT_EQ(answers_to(input + " 1 7002", {.rules = {.moves = {"x -> x - d for d in {1, 3, 4}"}}}),
            "10");
}

}  // namespace
}  // namespace cairn
