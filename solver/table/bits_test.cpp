#include "solver/table/bits.hpp"

#include "solver/testing.hpp"

namespace cairn {
namespace {

TEST(Bits, EveryWayToSetAndReadMatchesAPlainArray) {
  check_property(100, [] {
    constexpr int count = 300;
    Bits bits(count);
    std::vector<bool> plain(count);
    for (int step = random_int(0, 6); step > 0; --step) {
      const int first = random_int(0, count - 1);
      const int way = random_int(0, 2);
      const int last = way == 0 ? std::min(first + random_int(0, 140), count - 1) : first;
      if (way == 0) bits.fill(first, last);
      if (way == 1) bits.set(first);
      if (way == 2) Bits::Setter().set(bits, first);
      std::fill(plain.begin() + first, plain.begin() + last + 1, true);
    }
    for (int at = 0; at < count; ++at) RC_ASSERT(bits.test(at) == plain[at]);
    const int at = random_int(0, count - 1);
    const int kept = random_int(1, 70);
    for (int bit = 0; bit < Bits::window; ++bit) {
      const bool above = at + bit < count && plain[at + bit];
      RC_ASSERT((bits.rising(at) >> bit & 1) == above);
      RC_ASSERT((bits.rising(at, kept) >> bit & 1) == (above && bit < kept));
      RC_ASSERT((bits.falling(at) >> bit & 1) == (at >= bit && plain[at - bit]));
    }
  });
}

TEST(Bits, FillingDownStopsAfterAWordThatHadABitSet) {
  Bits bits(300);
  bits.set(150);
  EXPECT_FALSE(bits.fill_down(3, 150));
  EXPECT_FALSE(bits.test(149));
  EXPECT_TRUE(bits.fill_down(3, 280));
  for (int at = 0; at < 300; ++at) EXPECT_EQ(bits.test(at), at >= 128 && at <= 280) << at;
  EXPECT_TRUE(bits.fill_down(3, 100));
  for (int at = 0; at < 128; ++at) EXPECT_EQ(bits.test(at), at >= 3 && at <= 100) << at;
}

}  // namespace
}  // namespace cairn
