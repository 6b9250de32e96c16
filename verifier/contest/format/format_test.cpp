#include "verifier/contest/format/format.hpp"

#include <gtest/gtest.h>

#include "solver/budget/errors.hpp"

namespace cairn {
namespace {

TEST(Layout, IsReadHoweverItIsSpaced) {
  EXPECT_EQ(to_string(parse_layout("  n K/sizes/ ", {"K"})), "n K / sizes");
  EXPECT_EQ(parse_layout("size\tsize").fixed_piles(), 2);
  EXPECT_EQ(parse_layout("n sizes").fixed_piles(), std::nullopt);
}

TEST(Layout, MustGiveThePilesInOneWay) {
  for (const char* text : {"", "n", "sizes", "sizes n", "n size", "n sizes size", "n n sizes", "K",
                           "/ size", "size / / size", "size J", "size K K"}) {
    EXPECT_THROW(parse_layout(text, {"K"}), BadInput) << text;
  }
}

TEST(Layout, ClosesWithAZeroForEachNumberThatEveryCaseHas) {
  EXPECT_EQ(closing_zeros(parse_layout("n / sizes")), "0\n");
  EXPECT_EQ(closing_zeros(parse_layout("n sizes")), "0\n");
  EXPECT_EQ(closing_zeros(parse_layout("n K / sizes", {"K"})), "0 0\n");
  EXPECT_EQ(closing_zeros(parse_layout("size size / K", {"K"})), "0 0\n0\n");
}

TEST(JudgeFormat, AnswersMayBeNumberedButNotAlikeOrEmpty) {
  const JudgeFormat format{.win = "Case {case}: {}%s", .loss = "-1"};
  EXPECT_EQ(answer_text(format, Outcome::win, 12), "Case 12: {}%s");
  EXPECT_EQ(answer_text(format, Outcome::loss, 12), "-1");
  for (const char* win : {"0", "", " 1", "1\n2"}) {
    EXPECT_THROW(require_valid(JudgeFormat{.win = win}), BadInput) << win;
  }
}

}  // namespace
}  // namespace cairn
