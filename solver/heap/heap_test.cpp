#include "solver/heap/heap.hpp"

#include <gmock/gmock.h>
#include <random>

#include "solver/game/testing.hpp"
#include "solver/heap/pile_values.hpp"
#include "solver/solution/columns.hpp"
#include "solver/solve.hpp"

namespace cairn::heap {
namespace {

using Texts = std::vector<std::string>;

const std::string nim = "x -> x - d for d in 1..x";
const std::string kayles = "x -> a, x - d - a for d in 1..2, a in 0..x - d";
const std::string unequal_parts = "x -> a, x - a for a in 1..(x - 1) / 2";

std::unique_ptr<Solution> solved_by(Engine engine, const Texts& rules, const Bounds& bounds,
                                    Measure measure = Measure::grundy) {
  return solve(Game({.moves = rules}), bounds, {engine, measure});
}

PileValues quick_values(const Texts& rules, int max_size) {
  const auto solution = solved_by(Engine::heap, rules, Bounds::box(1, max_size));
  PileValues values;
  for (int size = 0; size <= max_size; ++size) values.push_back(solution->value({size}));
  return values;
}

PileValues literal_values(const Texts& rules, int max_size) {
  const Game game({.moves = rules});
  const Budget budget;
  PileValues values = {0};
  PileSearch search(game, values, budget);
  for (int size = 1; size <= max_size; ++size) search.solve(size);
  values.resize(max_size + 1);
  return values;
}

// The values, or why there are none.
std::pair<PileValues, std::string> attempt(decltype(quick_values) way, const Texts& rules,
                                           int max_size) {
  try {
    return {way(rules, max_size), ""};
  } catch (const BadInput& error) {
    return {{}, error.what()};
  }
}

// Of every shape, and near misses of each. Some fault, grow or go round.
std::string random_shaped_rule() {
  const auto number = [] { return std::to_string(random_int(1, 5)); };
  const std::string set = one_of({random_amounts("x"), random_amounts("x"), "1..x", "1..x - 1",
                                  "-3..x", "x / 3 + 1..x - " + number(), "1..x % 23", "1..6000",
                                  "{1, x / 2, 40}", "divisors(x * x + 1)", "1..(x % 2 ? x : 9)"});
  const std::string result = one_of({"x - d",
                                     "x - d",
                                     "d - 1",
                                     "x - 2 * d",
                                     "x - d, " + number(),
                                     "d, x - d",
                                     "d, x - d - " + number(),
                                     "x - d - 1, d, x % 3",
                                     "d, x - 2 * d",
                                     "d, d",
                                     "x - d * d",
                                     "x - popcount(d + 3) - d",
                                     "x / (d + 1)",
                                     "x / d - 1",
                                     "(x - 1) / d, x / 2 / d",
                                     "copies(d % 4, x / 2 - j)",
                                     "copies(x / d, 1 - 1 / x)",
                                     "x - d * (x % 3 + 1)",
                                     "x - [1, 3, 4][d % 3]",
                                     "x / 2 + -d",
                                     "x - (d > 3 ? d : 1 << d)"});
  const auto test = [&] {
    return one_of({"d > 0",
                   "d != x - d",
                   "2 * d < x",
                   "3 * d >= x - " + number(),
                   "d != " + number(),
                   "x - d > 4",
                   "2 * d == x",
                   "d <= 30",
                   "d % 3 == 1",
                   "(x - d) % " + number() + " != 1",
                   "(d - 9) % 4 != 1",
                   "d % 2 == x % 2",
                   "d % 2 == 0 || d % 5 == 0",
                   "x % 3 != 0",
                   "x > 20",
                   "d in {1, 2, 7}",
                   "d in 3..x / 2",
                   "gcd(x, d) == 1",
                   "d * d <= x",
                   "100 / (d - 33) != 1",
                   "100 / (x - 50) != 1",
                   "!(d & 2)"});
  };
  const std::string guard = one_of(
      {"", " if d > 0", " if " + test(), " if d > 0 && (" + test() + ") && (" + test() + ")"});
  if (random_int(0, 4) > 0) return "x -> " + result + " for d in " + set + guard;
  return "x -> " + one_of({"x - d - e", "d, x - d - e", "e, d, x - d - e - 1", "x - d * e"}) +
         one_of({" for e in 1..3, d in " + set, " for d in " + set + ", e in {1, 2}",
                 " for d in " + set + ", e in 1..min(d, 12)"}) +
         guard;
}

TEST(Heap, ValuesAndRefusalsMatchLiteralSearch) {
  int games = 0;
  check_property(400, [&] {
    Texts rules = {random_shaped_rule()};
    if (random_int(0, 2) == 0) rules.push_back(random_shaped_rule());

    RC_LOG() << testing::PrintToString(rules);
    const auto expected = attempt(literal_values, rules, 90);
    games += expected.second.empty() ? 1 : 0;
    RC_ASSERT(attempt(quick_values, rules, 90) == expected);
  });
  EXPECT_GT(games, 200);
}

// An octal game: bit k of the d-th digit lets one take d stones and leave k piles.
PileValues plain_octal_values(const std::vector<int>& digits, int max_size) {
  PileValues values(max_size + 1);
  std::vector<int> marks(1 << 16);
  for (int size = 1; size <= max_size; ++size) {
    for (int taken = 1; taken <= std::min<int>(size, std::ssize(digits)); ++taken) {
      const int digit = digits[taken - 1];
      const int left = size - taken;
      if ((digit & (left == 0 ? 1 : 2)) != 0) marks[values[left]] = size;
      for (int part = 1; (digit & 4) != 0 && 2 * part <= left; ++part) {
        marks[values[part] ^ values[left - part]] = size;
      }
    }
    while (marks[values[size]] == size) ++values[size];
  }
  return values;
}

// These sizes bring in the patterns and the sieve.
TEST(Heap, OctalGamesMatchPlainSums) {
  const int max_size = 7000;
  check_property(8, [&] {
    std::vector<int> digits = {random_int(0, 7), random_int(0, 7), random_int(0, 7)};
    digits[random_int(0, 2)] |= 4;
    Texts rules;
    for (int taken = 1; taken <= 3; ++taken) {
      const std::array forms = {fmt::format("x -> 0 if x == {}", taken),
                                fmt::format("x -> x - {0} if x > {0}", taken),
                                fmt::format("x -> a, x - {0} - a for a in 1..x - {0} - 1", taken)};
      for (int piles = 0; piles < 3; ++piles) {
        if ((digits[taken - 1] >> piles & 1) != 0) rules.push_back(forms[piles]);
      }
    }
    RC_ASSERT(quick_values(rules, max_size) == plain_octal_values(digits, max_size));
  });
}

TEST(Heap, KaylesHasPreperiod71AndPeriod12) {
  const PileValues values = quick_values({kayles}, 20'000);
  EXPECT_NE(values[70], values[82]);
  EXPECT_TRUE(std::equal(values.begin() + 83, values.end(), values.begin() + 71));
  for (const int shorter : {4, 6}) {
    EXPECT_FALSE(std::equal(values.begin() + 71 + shorter, values.end(), values.begin() + 71));
  }
}

TEST(Heap, GrundysGameHasItsKnownValues) {
  const int max_size = 280'000;  // so that the sieve's rows start afresh
  const PileValues values = quick_values({unequal_parts}, max_size);
  EXPECT_EQ(PileValues(values.begin(), values.begin() + 14),
            PileValues({0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3}));
  for (int size = 3; size <= max_size; size += 1 + size / 200) {
    std::vector<char> is_reached(512);
    for (int part = 1; 2 * part < size; ++part) is_reached[values[part] ^ values[size - part]] = 1;
    ASSERT_EQ(values[size], std::ranges::find(is_reached, 0) - is_reached.begin()) << size;
  }
  EXPECT_EQ(quick_values({"x -> a, x - a for a in 1..x - 1 if 2 * a != x"}, 9000),
            PileValues(values.begin(), values.begin() + 9001));
}

TEST(Heap, LongSlidesHaveTheirKnownValues) {
  const int max_size = 100'000;
  const PileValues halves = quick_values({"x -> x - d for d in 1..x / 2"}, max_size);
  const PileValues lasker = quick_values({nim, "x -> a, x - a for a in 1..x - 1"}, max_size);
  for (int x = 1; x <= max_size; ++x) {
    ASSERT_EQ(halves[x], x % 2 == 0 ? x / 2 : halves[x / 2]) << x;
    ASSERT_EQ(lasker[x], x % 4 == 0 ? x - 1 : x + (x % 4 == 3 ? 1 : 0)) << x;
  }
}

// The end that a position's path comes to.
NodeId follow(const LossColumns& columns, const Position& position) {
  NodeId node = columns.roots[position.pile_count()];
  int level = 1;
  for (const int size : position.sizes()) {
    for (; level < size; ++level) node = columns.nodes[node].right;
    node = columns.nodes[node].down;
  }
  return node;
}

TEST(Heap, AnswersEveryQuestionAsTheReferenceDoes) {
  const Budget budget;
  check_property(60, [&] {
    Texts rules = {random_heap_rule()};
    if (random_int(0, 1) == 0) rules.push_back(random_heap_rule());
    if (random_int(0, 7) == 0) rules = {"x -> x * d, x % 2 for d in 2..3 if x in 2..5"};
    const Bounds bounds =
        Bounds{random_int(0, 6), random_int(0, 12), random_int(0, 18)}.tightened();
    const Measure measure = random_int(0, 1) == 0 ? Measure::outcome : Measure::grundy;
    const auto heap = solved_by(Engine::heap, rules, bounds, measure);
    const auto reference = solved_by(Engine::reference, rules, bounds, measure);

    RC_ASSERT(heap->tally(bounds, budget) == reference->tally(bounds, budget));
    RC_ASSERT(all_losses(*heap, bounds) == all_losses(*reference, bounds));
    const auto draw = [&](const Solution& solution) {
      std::mt19937 bits(1);
      return solution.draw_losses(20, bounds, [&] { return bits() / 4294967296.0; }, budget);
    };
    RC_ASSERT(draw(*heap) == draw(*reference));
    const auto columns = heap->columns(bounds, budget);
    for (const Position& position : all_positions(bounds)) {
      const int value = reference->value(position);
      RC_ASSERT(heap->value(position) == value);
      const NodeId end = measure == Measure::grundy ? done + value : value;
      RC_ASSERT(follow(*columns, position) == end);
    }
    for (int tries = 0; tries < 10; ++tries) {
      const std::vector<int> piles = random_piles(bounds.piles, 0, bounds.max_size);
      if (!bounds.contains(Position(piles))) continue;
      RC_ASSERT(heap->winning_move(piles, budget) == reference->winning_move(piles, budget));
      RC_ASSERT(heap->winning_moves(piles, budget) == reference->winning_moves(piles, budget));
    }
  });
}

TEST(Heap, ReadsLossesInLexicographicOrder) {
  const auto solution = solved_by(Engine::heap, {kayles}, Bounds::box(3, 20));
  std::vector<std::uint64_t> bits(4);
  ASSERT_TRUE(solution->read_losses(std::array{3}, 2, 4, 20, bits));
  for (int a = 4, at = 0; a <= 20; ++a) {
    for (int b = a; b <= 20; ++b, ++at) {
      EXPECT_EQ((bits[at / 64] >> at % 64 & 1) != 0, solution->value({3, a, b}) == 0);
    }
  }
}

TEST(Heap, DrawsLossesFromBoundsTooLargeToCount) {
  const Bounds bounds{50, 100'000, 1'000'000};
  const auto solution = solved_by(Engine::heap, {nim}, bounds);
  std::mt19937 bits(1);
  const auto drawn =
      solution->draw_losses(200, bounds, [&] { return bits() / 4294967296.0; }, Budget());
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 200);
  for (const Position& loss : drawn) {
    EXPECT_TRUE(bounds.contains(loss) && solution->value(loss) == 0) << loss;
  }
}

TEST(Heap, FindsAnEmptyLayerEmptyWithoutVisitingIt) {
  const auto solution = solved_by(Engine::heap, {nim}, Bounds::box(10, 40));
  EXPECT_TRUE(solution->for_each_loss({10, 201}, 40, [](Piles) { return false; }));
  EXPECT_FALSE(solution->for_each_loss({10, 200}, 40, [](Piles) { return false; }));
}

TEST(Heap, TakesAPileThatBecomesThousands) {
  const auto solution = solved_by(
      Engine::heap, {"x -> copies(k, x / k) for k in divisors(x) if k > 1"}, Bounds::box(1, 5000));
  EXPECT_EQ(solution->winning_move(std::array{4999}, Budget()).value().result,
            std::vector<int>(4999, 1));
}

TEST(Heap, RefusesRulesThatAreNoGame) {
  for (const auto& [rule, message] : std::vector<std::pair<std::string, std::string>>{
           {"x -> x - d for d in 0..x", "cycle: (1) -> (1)"},
           {"x -> x % 3 + 1", "cycle: (1) -> (2) -> (3) -> (1)"},
           {"x -> x, x - 1 if x == 4", "for ever: (4) -> (3, 4)"},
           {"x -> 2 * x", "leaves the positions that can be solved"},
           {"x -> copies(1000000000000, x - 1)", "leaves the positions that can be solved"},
           {"x -> x - d for d in 1..x if 6 / (d - 15) < 9", "at (15)"}}) {
    EXPECT_THAT(attempt(quick_values, {rule}, 20).second, testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace cairn::heap
