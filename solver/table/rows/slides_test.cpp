#include "solver/table/rows/slides.hpp"

#include <gtest/gtest.h>

namespace cairn {
namespace {

std::vector<Slide> slides_of(std::string_view text) {
  const Rule rule = parse_rule(text);
  const std::optional<SlidingRule> sliding = as_slides(rule, 10);
  return sliding ? sliding->slides : std::vector<Slide>();
}

TEST(Slides, AChoiceIsARayOnlyIfItsUpperEndNeverBinds) {
  using Slides = std::vector<Slide>;
  EXPECT_EQ(slides_of("x -> x - d for d in 2..x"), (Slides{{{2}, {{1}}}}));
  EXPECT_EQ(slides_of("x -> x - d for d in 1..10"), (Slides{{{1}, {{1}}}}));
  EXPECT_EQ(slides_of("x -> x - d for d in 8..9"), (Slides{{{8}, {}}, {{9}, {}}}));
  EXPECT_EQ(slides_of("x -> x - 2 * d for d in 1..x / 2"), (Slides{{{2}, {{2}}}}));
  EXPECT_EQ(slides_of("x -> x - d for d in 1..x if d % 5 == 0"), (Slides{{{5}, {}}, {{10}, {}}}));
  EXPECT_EQ(slides_of("x, y -> y - d, x - 2 * d for d in 1..min(x, y)"),
            (Slides{{{2, 1}, {{2, 1}}}}));
  EXPECT_EQ(slides_of("x, y -> x - 1, y - e for e in 0..y"),
            (Slides{{{1, 0}, {}}, {{1, 1}, {{0, 1}}}}));
  for (const char* text : {"x -> x - d for d in 1..x / 2", "x -> x - d for d in 1..x - 1",
                           "x, y -> x - 1, y - d for d in 1..x", "x, y -> x - 2, y + 1",
                           "x, y -> x - y, y", "x -> x - d for d in 1..x if d != n"}) {
    EXPECT_EQ(slides_of(text), Slides()) << text;
  }
}

}  // namespace
}  // namespace cairn
