#include "verifier/system/text.hpp"

#include <gtest/gtest.h>

namespace cairn {
namespace {

TEST(Text, ACsvFieldIsNeverAFormula) {
  EXPECT_EQ(csv_field("paired"), "paired");
  EXPECT_EQ(csv_field("-n < 0"), "'-n < 0");
  EXPECT_EQ(csv_field(" +1"), "' +1");
  EXPECT_EQ(csv_field("=A1,\"b\""), "\"'=A1,\"\"b\"\"\"");
}

TEST(Text, AShellWordIsQuotedOnlyWhenItMustBe) {
  EXPECT_EQ(shell_word("1,2,4"), "1,2,4");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("it's $HOME"), "'it'\\''s $HOME'");
}

TEST(Text, AnExcerptShowsControlBytesAndStaysShort) {
  EXPECT_EQ(excerpt("a\033[2J"), "'a\\x1b[2J'");
  EXPECT_EQ(excerpt(std::string(1000, 'x')), "'" + std::string(60, 'x') + "...'");
}

}  // namespace
}  // namespace cairn
