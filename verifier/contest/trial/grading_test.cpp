#include "verifier/contest/trial/grading.hpp"

#include <gtest/gtest.h>

namespace cairn {
namespace {

const std::vector<Case> statement_sample = {{{2, 1, 3}, Outcome::win}, {{1, 1}, Outcome::loss}};

std::string_view grade_of(std::string_view output, const JudgeFormat& format = {}) {
  const auto failure = grade(output, statement_sample, format);
  return failure ? to_string(failure->kind) : "pass";
}

TEST(Grading, CasesAreWrittenAsTheStatementHasThem) {
  EXPECT_EQ(input_text(statement_sample, {}), "3\n2 1 3\n2\n1 1\n0\n");
  EXPECT_EQ(answers_text(statement_sample, {}), "1\n0\n");
  EXPECT_EQ(input_text(statement_sample, format_of(Judge::spoj)), "3 2 1 3\n2 1 1\n");
  EXPECT_EQ(answers_text(statement_sample, format_of(Judge::spoj)),
            "first player\nsecond player\n");
}

TEST(Grading, SpaceAroundAnAnswerIsIgnored) {
  for (const char* output : {"1\n0\n", "1\r\n0\r\n", "1 \n0\t\n", "1\n0", "\n 1\n\n0\n\n"}) {
    EXPECT_EQ(grade_of(output), "pass") << output;
  }
  EXPECT_EQ(grade_of("first player \r\nsecond player", format_of(Judge::spoj)), "pass");
}

TEST(Grading, NothingElseIsForgiven) {
  for (const char* output :
       {"1 0\n", "10", "01\n0\n", "1\n0.\n", "first player\nsecond player\n"}) {
    EXPECT_EQ(grade_of(output), "unreadable answer") << output;
  }
  EXPECT_EQ(grade_of(std::string_view("1\n0\0", 4)), "unreadable answer");
  EXPECT_EQ(grade_of("First player\nSecond player\n", format_of(Judge::spoj)), "unreadable answer");
  EXPECT_EQ(grade_of(" \n"), "no output");
  EXPECT_EQ(grade_of("0\n"), "too few answers");
  EXPECT_EQ(grade_of("1\n0\n0\n"), "too many answers");
}

TEST(Grading, TheFirstWrongAnswerIsBlamed) {
  EXPECT_EQ(grade("0\n1\n", statement_sample, {}).value().blamed, 0);
  const Failure failure = grade("1\n1\n", statement_sample, {}).value();
  EXPECT_EQ(failure.blamed, 1);
  EXPECT_EQ(failure.detail, "printed '1' instead of '0'");
}

}  // namespace
}  // namespace cairn
