#include "verifier/check/flat/ranges.hpp"

#include <fmt/format.h>

#include "solver/testing.hpp"
#include "verifier/claim/fold.hpp"

namespace cairn {
namespace {

std::string random_arithmetic(int depth) {
  if (depth == 0) {
    return *rc::gen::element<std::string>(
        "0", "1", "3", "62", "9223372036854775807", "n", "max", "min", "total", "distinct",
        "xor(x)", "sum(2 - x)", "count(i)", "all(x > 1)", "any(m > 1)", "sum(6 / (x - 2))");
  }
  const auto symbol = *rc::gen::element<std::string>("+", "-", "*", "/", "%", "<<", ">>", "&", "^",
                                                     "|", "==", "!=", "<", "<=", ">", ">=", "&&",
                                                     "||", "? min :", "* -", "+ !");
  const std::string first = random_arithmetic(random_int(0, depth - 1));
  return fmt::format("({} {} {})", first, symbol, random_arithmetic(depth - 1));
}

TEST(Ranges, HoldTheValueAtEveryEndingOfAPrefix) {
  const Budget budget;
  const Bounds bounds = Bounds::box(3, 4);
  const std::vector<Position> positions = all_positions(bounds);
  check_property(3000, [&] {
    const Claim claim = parse_claim(random_arithmetic(random_int(1, 3)));
    RC_LOG() << claim.text;
    Fold fold(claim, budget);
    std::vector<Range> ranges;
    const Position& position = positions[random_int(1, static_cast<int>(positions.size()) - 1)];
    const Value value = value_at(claim, position.sizes());
    State prefix = fold.start(position.pile_count());
    for (int size = 1; size <= position.largest_pile(); ++size) {
      const auto piles = static_cast<int>(std::ranges::count(position.sizes(), size));
      if (piles > 0) prefix = fold.step(prefix, size, piles);
      find_ranges(claim, Fold::bindings_of(prefix), size, bounds, ranges);
      const Range range = ranges[claim.root];
      if (!range) continue;
      RC_ASSERT(value.fault == Fault::none);
      RC_ASSERT(range->least <= value.number && value.number <= range->most);
    }
  });
}

}  // namespace
}  // namespace cairn
