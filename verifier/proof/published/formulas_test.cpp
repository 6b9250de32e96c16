#include "verifier/proof/published/formulas.hpp"

#include <map>

#include "solver/testing.hpp"
#include "verifier/proof/published/faults.hpp"

namespace cairn::proof {
namespace {

Row<int> random_row(int count, int least, int most) {
  Row<int> row(count);
  for (int& number : row) number = random_int(least, most);
  return row;
}

TEST(Formulas, PairedMeansThatEverySizeOccursEvenly) {
  check_property(1000, [] {
    const Row<int> piles = random_piles(8, 0, 3);
    std::map<int, int> occurrences;
    for (const int size : piles) ++occurrences[size];
    occurrences.erase(0);
    RC_ASSERT(is_paired(piles) ==
              std::ranges::all_of(occurrences, [](auto entry) { return entry.second % 2 == 0; }));
  });
}

TEST(Formulas, TheAllowedPlaysAreExactlyTheLiteralMoves) {
  const Row<int> piles = {3, 0, 4, 2};
  std::vector<Move> literal;
  any_move(piles, Transfer::any, [&](const Move& move) {
    literal.push_back(move);
    return false;
  });
  // Each of the six numbers of a play runs from -1 to 4.
  std::vector<Move> allowed;
  for (int code = 0; code < 6 * 6 * 6 * 6 * 6 * 6; ++code) {
    Row<int> digits;
    for (int rest = code; digits.size() < 6; rest /= 6) digits.push_back(rest % 6 - 1);
    const Play<int> play{digits[4], digits[5], {digits.begin(), digits.begin() + 4}};
    if (is_allowed(piles, play)) allowed.push_back(to_move(piles, play));
  }
  EXPECT_EQ(allowed.size(), 34U);
  EXPECT_TRUE(std::ranges::is_permutation(allowed, literal));
}

TEST(Formulas, TheUnaryCounterCounts) {
  check_property(500, [] {
    const Row<int> piles = random_piles(9, 0, 5);
    const int threshold = random_int(0, 6);
    const int wanted = random_int(0, 10);
    const auto reaching = std::ranges::count_if(piles, [&](int size) { return size >= threshold; });
    RC_ASSERT(enough_reach(wanted, piles, threshold) == (reaching >= wanted));
  });
}

TEST(Formulas, TheSortedPilesPassAsSortedWhateverTheThresholds) {
  check_property(500, [] {
    const int count = random_int(1, 14);
    const Row<int> piles = random_row(count, 0, 9);
    Row<int> sorted = piles;
    std::ranges::sort(sorted);
    RC_ASSERT(passes_as_sorted(sorted, piles, random_row(count, 0, 10)));
  });
  EXPECT_FALSE(passes_as_sorted<int>({2, 2}, {3, 1}, {3, 3}));
}

template <class Number>
std::vector<Truth<Number>> everything_about(const Row<Number>& piles, const Row<Number>& other) {
  const Play<Number> play{other[0], other[1], other};
  return {is_paired(piles),
          twins_are_equal(piles),
          is_allowed(piles, play),
          is_in_reach(piles, other),
          passes_as_sorted(other, piles, piles),
          is_paired(after(piles, mirror(play))),
          is_allowed(piles, pair_odd_count(piles)),
          is_allowed(piles, pair_even_count(piles)),
          is_allowed(piles, move_into_reach(piles, other))};
}

TEST(Formulas, AFormulaEvaluatesToWhatTheSameCodeComputes) {
  check_property(500, [] {
    const int count = 2 * random_int(1, 2);
    const Row<int> piles = random_row(count, 0, 3);
    const Row<int> other = random_row(count, 0, 2);
    const std::vector<bool> computed = everything_about(piles, other);
    const std::vector<Term> formulas =
        everything_about<Term>({piles.begin(), piles.end()}, {other.begin(), other.end()});
    for (std::size_t i = 0; i < computed.size(); ++i) {
      RC_ASSERT((evaluate(formulas[i], {}) == 1) == computed[i]);
    }
  });
}

}  // namespace
}  // namespace cairn::proof
