#include "verifier/contest/cases/samples.hpp"

#include <map>
#include <numeric>
#include <set>

#include "solver/testing.hpp"
#include "verifier/contest/key/answers.hpp"

namespace cairn {
namespace {

// A sample with the key that it refers to.
struct DrawnSample {
  DrawnSample(const Problem& problem, std::size_t count, Repeats repeats = Repeats::allowed)
      : key(problem, 1, budget),
        sampler(key, dice, repeats, budget),
        sample(sampler.narrow(count)) {}

  Budget budget{{.threads = 1}};
  Dice dice{1};
  AnswerKey key;
  Sampler sampler;
  Sample sample;
};

std::size_t count_reaching(Cases cases, Interval sizes) {
  return std::ranges::count_if(cases, [&](const Case& one) {
    return std::ranges::any_of(
        one.piles, [&](auto size) { return size >= sizes.least && size <= sizes.most; });
  });
}

TEST(Dice, ChoicesArePinnedByTheStandardsOwnCheckValue) {
  // The standard gives the 10,000th output of the engine from this seed: 9981545732273789042.
  Dice dice(5489);
  for (int roll = 1; roll < 10'000; ++roll) dice.fraction();
  EXPECT_EQ(dice.below(std::size_t{1} << 32), 9981545732273789042U >> 32);
}

TEST(Samples, AreLegalAndReadBackAsTheReferenceAnswersInAnyFormat) {
  check_property(30, [] {
    const Bounds bounds{random_int(2, 5), random_int(1, 6), random_int(2, 12)};
    Problem problem{.rules = random_rules(*rc::gen::elementOf(all_transfers), bounds.domain()),
                    .drawn = {{"K", {-1, 1}}},
                    .bounds = CaseBounds::of(bounds)};
    const char* layout =
        *rc::gen::element<const char*>("n K / sizes", "K / n sizes", "size K / size");
    problem.format = {static_cast<Framing>(random_int(0, 2)), parse_layout(layout, {"K"})};
    if (problem.format.layout.fixed_piles()) problem.bounds.piles = problem.bounds.least_piles = 2;
    DrawnSample drawn(problem, 100);

    std::vector<Case> cases = std::move(drawn.sample).shuffled(drawn.dice);
    RC_ASSERT(cases.size() == 100U);
    for (const Case& one : cases) RC_ASSERT(problem.bounds.contains(one.piles));
    for (const Case& one : drawn.sampler.with_empty_piles(30)) {
      RC_ASSERT(std::ranges::contains(one.piles, 0));
      RC_ASSERT(std::ssize(one.piles) <= problem.bounds.piles);
      cases.push_back(one);
    }
    std::vector<bool> wins;
    wins.reserve(cases.size());
    for (const Case& one : cases) wins.push_back(one.outcome == Outcome::win);
    problem.engine = Engine::reference;
    RC_ASSERT(answer_input(input_text(cases, problem.format), problem, Budget()).wins == wins);
  });
}

TEST(Samples, LossesAreHalfAndSpreadOverThePileCounts) {
  const DrawnSample drawn({.bounds = {6, 20}}, 6000);
  EXPECT_EQ(drawn.sample.wins.size(), 3000);
  EXPECT_EQ(drawn.sample.losses.size(), 3000);
  std::map<std::size_t, int> by_count;
  for (const Case& loss : drawn.sample.losses) ++by_count[loss.piles.size()];
  for (const std::size_t piles : {2, 4, 6}) EXPECT_NEAR(by_count[piles], 1000, 200);
}

TEST(Samples, HoldWinsThatTheUsualWrongRulesTakeForLosses) {
  const DrawnSample drawn({.bounds = {6, 60}}, 4000);
  int zero_xor = 0;
  int all_repeated = 0;
  int equal_halves = 0;
  for (const Case& win : drawn.sample.wins) {
    const SizesView all = win.piles;
    if (all.size() % 2 == 1) continue;
    zero_xor += std::accumulate(all.begin(), all.end(), 0LL, std::bit_xor()) == 0;
    all_repeated +=
        std::ranges::all_of(all, [&](auto size) { return std::ranges::count(all, size) > 1; });
    equal_halves += 2 * stones_in(all.first(all.size() / 2)) == stones_in(all);
  }
  EXPECT_GT(zero_xor, 40);
  EXPECT_GT(all_repeated, 5);
  EXPECT_GT(equal_halves, 10);
}

TEST(Samples, HoldEveryPlantedLoss) {
  const DrawnSample drawn({.rules = {.lost_at = {{3, 11, 17, 29, 37}}}, .bounds = {5, 40}}, 100);
  EXPECT_TRUE(std::ranges::any_of(drawn.sample.losses, [&](const Case& one) {
    return ascending_sizes(one.piles) == Sizes{3, 11, 17, 29, 37};
  }));
}

TEST(Samples, HalfAreLossesAtAnySizeHoweverRareLossesAre) {
  const std::string nim = "x -> x - d for d in 1..x";
  const std::vector<Problem> problems = {
      {.rules = {.moves = {nim}}, .bounds = {3, largest_case_size, {}, 3}, .claim = "xor(x) == 0"},
      {.rules = {.moves = {nim, "x, y -> x - d, y - e for d in 1..x, e in 1..y"}},
       .bounds = {4, largest_case_size, {}, 4},
       .claim = "bitsum(x / 4294967296, 3) == 0 && bitsum(x % 4294967296, 3) == 0"},
      {.rules = {.moves = {nim, "x, y -> x - d, y - d for d in 1..x"}},
       .bounds = {2, 1'000'000'000, {}, 2},
       .claim =
           "min * min <= (max - min) * max && (min + 1) * (min + 1) > (max - min) * (max + 1)"},
      {.rules = {.moves = {"x -> x - d for d in 1..x / 2"}},
       .bounds = {1, largest_case_size},
       .claim = "popcount(max + 1) == 1"}};
  for (const Problem& problem : problems) {
    const DrawnSample drawn(problem, 80, Repeats::avoided);
    EXPECT_EQ(drawn.sample.losses.size(), 40) << *problem.claim;
    const std::int64_t most = problem.bounds.max_size;
    EXPECT_GE(count_reaching(drawn.sample.losses, {most >> 16, most}), 10) << *problem.claim;
  }
}

TEST(Samples, ReachTheLimitsOfNumberTypesAndTheMostPiles) {
  DrawnSample drawn({.bounds = {5000, largest_case_size}, .claim = "paired"}, 2000);
  for (const int digits : {31, 32, 53}) {
    for (const Cases cases : {Cases(drawn.sample.wins), Cases(drawn.sample.losses)}) {
      EXPECT_GT(count_reaching(cases, {(1LL << digits) - 3, (1LL << digits) + 3}), 0) << digits;
    }
  }
  const CaseCounts widest = count_cases(drawn.sampler.widest(10));
  EXPECT_EQ(widest.most_piles, 5000);
  EXPECT_NEAR(widest.losses, 5, 1);
  EXPECT_EQ(widest.by_claim, 10);
}

TEST(Samples, LeaveOutTheCasesWhereTheClaimOverflows) {
  DrawnSample drawn({.rules = {.moves = {"x -> x - 1"}},
                     .bounds = {1000, largest_case_size},
                     .claim = "total % 2 == 0"},
                    200);
  std::vector<Case> cases = drawn.sampler.widest(6);
  EXPECT_EQ(cases.size(), 6);
  cases.insert(cases.end(), drawn.sample.wins.begin(), drawn.sample.wins.end());
  for (const Case& one : cases) {
    EXPECT_TRUE(stones_in(one.piles) <= INT64_MAX);
    EXPECT_EQ(one.outcome == Outcome::loss, stones_in(one.piles) % 2 == 0);
  }
  EXPECT_EQ(drawn.sampler.fault(), Fault::overflow);
}

TEST(Samples, MeetTheRulesOwnNumbersAndSmallConstantsOfAWideRange) {
  const DrawnSample drawn({.rules = {.moves = {"x -> x - d for d in 1..x if d != K"}},
                           .drawn = {{"K", {1, 2'000'000'000}}},
                           .format = {.layout = parse_layout("n K / sizes", {"K"})},
                           .bounds = {10, largest_case_size},
                           .claim = "xor(x / (2 * K) * K + x % K) == 0"},
                          2000);
  for (const Cases cases : {Cases(drawn.sample.wins), Cases(drawn.sample.losses)}) {
    EXPECT_GE(std::ranges::count_if(cases,
                                    [](const Case& one) {
                                      const std::int64_t constant = one.referee->setting()[0];
                                      return constant > 1000 &&
                                             std::ranges::contains(one.piles, constant);
                                    }),
              5);
  }
  EXPECT_LE(drawn.key.small_referees().back().setting()[0], 16);
}

TEST(Samples, TheWidestHoldPilesOfOneStoneAloneAndBesideLargeOnes) {
  DrawnSample drawn({.bounds = {5000, 1'000'000'000}, .claim = "paired"}, 2);
  const std::vector<Case> widest = drawn.sampler.widest(30);
  EXPECT_EQ(widest[1].piles, Sizes(5000, 1));
  EXPECT_TRUE(std::ranges::any_of(widest, [](const Case& one) {
    return std::ranges::count(one.piles, 1) > 20 && std::ranges::max(one.piles) > 1000;
  }));
}

TEST(Samples, KeepToTheFilterAndUseEverySettingThatItAllows) {
  const DrawnSample drawn({.rules = {.moves = {"x -> x - d for d in L..R"}},
                           .drawn = {{"L", {1, 3}}, {"R", {1, 3}}},
                           .format = {.layout = parse_layout("n L R / sizes", {"L", "R"})},
                           .bounds = {4, 20},
                           .where = "L <= R && distinct == n"},
                          300);
  std::set<Setting> settings;
  for (const Case& loss : drawn.sample.losses) {
    settings.insert(loss.referee->setting());
    EXPECT_EQ(std::set(loss.piles.begin(), loss.piles.end()).size(), loss.piles.size());
  }
  EXPECT_EQ(settings, (std::set<Setting>{{1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}}));
}

}  // namespace
}  // namespace cairn
