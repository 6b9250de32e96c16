#include "verifier/guess/period.hpp"

#include <gtest/gtest.h>

#include "solver/testing.hpp"
#include "verifier/claim/claim.hpp"

namespace cairn::guessing {
namespace {

TEST(GuessPeriods, TablesStateTheSequenceThatWasPlanted) {
  check_property(100, [] {
    const Repetition planted{random_int(0, 9), random_int(1, 9),
                             random_int(0, 1) * random_int(1, 9)};
    std::vector<int> values;
    values.reserve(700);
    for (int at = 0; at < 700; ++at) {
      values.push_back(at < planted.preperiod + planted.period
                           ? random_int(0, 2)
                           : values[at - planted.period] + planted.rise);
    }
    const std::optional<Repetition> found = find_repetition(values);
    ASSERT_TRUE(found);
    EXPECT_LE(found->preperiod, planted.preperiod);
    EXPECT_EQ(planted.period % found->period, 0);
    if (found->preperiod > 0) {
      EXPECT_NE(values[found->preperiod - 1] + found->rise,
                values[found->preperiod - 1 + found->period]);
    }
    const Claim value = parse_claim("sum(" + table_of_values(values, *found).phrase.text + ")");
    const Claim loss = parse_claim(table_of_losses(values, *found).phrase.text);
    for (int size = 1; size < 50; ++size) {
      ASSERT_EQ(value_at(value, Piles(&size, 1)).number, values[size]) << value.text;
      if (found->rise != 0) continue;
      ASSERT_EQ(value_at(loss, Piles(&size, 1)).number, values[size] != 0) << loss.text;
    }
  });
}

TEST(GuessPeriods, ALongFlatRunAtTheEndIsNoPeriod) {
  std::vector<int> logarithms(9999);
  for (int at = 10; at < std::ssize(logarithms); ++at) logarithms[at] = logarithms[at / 10] + 1;
  EXPECT_FALSE(find_repetition(logarithms));
  EXPECT_FALSE(find_repetition({}));
}

}  // namespace
}  // namespace cairn::guessing
