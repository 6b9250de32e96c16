#include "verifier/contest/format/answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "solver/budget/errors.hpp"
#include "solver/testing.hpp"

namespace cairn {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

std::string answers_to(const std::string& input, bool by_rule, Format format = Format::poj) {
  const Budget budget({.threads = 1});
  try {
    std::string answers;
    for (const bool win : by_rule
                              ? answer_by_rule(input, format, budget)
                              : answer_by_search(input, format, {}, Engine::automatic, budget)) {
      answers += win ? '1' : '0';
    }
    return answers;
  } catch (const BadInput& error) {
    return error.what();
  }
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
             {"1000001 1", "at most 1,000,000"},
             {"99999999999999999999999 1", "at most 1,000,000"}}) {
      EXPECT_THAT(answers_to(input, by_rule), HasSubstr(message));
    }
    EXPECT_THAT(answers_to("1 1\n0\n", by_rule, Format::spoj), HasSubstr("only --format poj"));
  }
}

TEST(JudgeInput, TheRuleTakesWhatSearchRefuses) {
  const std::string huge(500, '7');
  const std::string long_sizes = fmt::format("2 {0} 0{0}\n2 {0} {0}0\n", huge);
  EXPECT_EQ(answers_to(long_sizes, true), "01");
  EXPECT_THAT(answers_to(long_sizes, false), HasSubstr("--by-rule"));

  std::string many_piles = "1000000";
  for (int pile = 0; pile < 1'000'000; ++pile) many_piles += fmt::format(" {}", 1 + pile % 500'000);
  EXPECT_EQ(answers_to(many_piles + " 1 5", true), "01");
  EXPECT_THAT(answers_to(many_piles, false), HasSubstr("--by-rule"));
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

}  // namespace
}  // namespace cairn
