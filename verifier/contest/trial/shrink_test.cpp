#include "verifier/contest/trial/shrink.hpp"

#include <numeric>

#include "solver/testing.hpp"

namespace cairn {
namespace {

using Inputs = std::vector<Sizes>;

// Shrinks `start` for a program that crashes on the inputs that `crashes` picks.
Inputs shrunk_input(const Inputs& start, const std::function<bool(Cases)>& crashes,
                    const Problem& problem = {.bounds = {5, 30}}) {
  const Budget budget({.threads = 1});
  const AnswerKey key(problem, 1, budget);
  const Attempt attempt = [&](Cases cases) -> std::optional<Failure> {
    for (const Case& one : cases) {
      if (!problem.bounds.contains(one.piles)) throw std::logic_error("an illegal case");
    }
    if (!crashes(cases)) return std::nullopt;
    return Failure{FailureKind::crash, "", {}, {cases.begin(), cases.end()}};
  };
  std::vector<Case> cases;
  for (const Sizes& piles : start) {
    cases.push_back(posed_case(piles, key.referees().back(), key.bounds()).value());
  }
  Failure failure = attempt(cases).value();
  EXPECT_EQ(shrink(failure, attempt, {.cases_per_run = 1000, .seconds = 1000}, key, budget), "");
  Inputs result;
  for (const Case& one : failure.input) result.push_back(one.piles);
  return result;
}

TEST(Shrinking, FindsASmallFailureThatNoStepLeadsTo) {
  check_property(10, [] {
    const std::vector<int> drawn = random_piles(3, 1, 4);
    Sizes small(drawn.begin(), drawn.end());
    small.push_back(random_int(1, 4));
    const Sizes large = {17, 29, 23};
    const Inputs result = shrunk_input({{5, 5, 5, 5, 5}, large, {30}}, [&](Cases cases) {
      return std::ranges::any_of(
          cases, [&](const Case& one) { return one.piles == small || one.piles == large; });
    });
    RC_ASSERT(result == Inputs{small});
  });
}

TEST(Shrinking, LowersEqualPilesTogether) {
  const Inputs result = shrunk_input({{28, 9, 28, 9}}, [](Cases cases) {
    return std::ranges::any_of(cases, [](const Case& one) {
      return one.outcome == Outcome::loss && std::ranges::max(one.piles) > 20;
    });
  });
  EXPECT_EQ(result, (Inputs{{21, 21}}));
}

TEST(Shrinking, KeepsAndLightensTheEarlierCaseThatAFailureNeeds) {
  Inputs start(300, {7, 8});
  start[40] = {9, 25, 4};
  start[200] = {6, 6, 6, 6, 6};
  const Inputs result = shrunk_input(start, [](Cases cases) {
    const auto tall = std::ranges::find_if(
        cases, [](const Case& one) { return std::ranges::max(one.piles) >= 20; });
    return std::any_of(tall, cases.end(), [](const Case& one) { return one.piles.size() == 5; });
  });
  EXPECT_EQ(result, (Inputs{{20}, {1, 1, 1, 1, 1}}));
}

TEST(Shrinking, FindsHowManyCasesOverflowAnArrayAndThenGivesUp) {
  int runs = 0;
  const Inputs result = shrunk_input(Inputs(3000, {1}), [&](Cases cases) {
    ++runs;
    return cases.size() > 1000;
  });
  EXPECT_EQ(result.size(), 1001);
  EXPECT_LT(runs, 100);
}

TEST(Shrinking, TakesFewFailingRunsToFindOneCaseAmongThousands) {
  Inputs start(10'000, {7, 8});
  start[6000] = {9, 25, 4, 11, 30};
  int failing_runs = 0;
  const Inputs result = shrunk_input(start, [&](Cases cases) {
    const bool fails = count_cases(cases).most_piles == 5;
    failing_runs += fails ? 1 : 0;
    return fails;
  });
  EXPECT_EQ(result, (Inputs{{1, 1, 1, 1, 1}}));
  EXPECT_LE(failing_runs, 3);
}

TEST(Shrinking, FindsTheTwoPilesThatMatterAmongThousands) {
  Sizes piles(5000);
  std::iota(piles.begin(), piles.end(), 123'456'789'012'345);
  piles[777] = 900'000'000'000'000'000;
  piles[4321] = 800'000'000'000'000'000;
  const auto crashes = [](Cases cases) {
    return std::ranges::any_of(cases, [](const Case& one) {
      return std::ranges::count_if(one.piles, [](auto size) { return size > 1LL << 53; }) > 1;
    });
  };
  EXPECT_EQ(
      shrunk_input({piles}, crashes, {.bounds = {5000, largest_case_size}, .claim = "paired"}),
      (Inputs{{(1LL << 53) + 1, (1LL << 53) + 1}}));
}

TEST(Shrinking, LowersAConstantWithThePilesThatFollowIt) {
  const auto crashes = [](Cases cases) {
    return std::ranges::any_of(cases, [](const Case& one) {
      const std::int64_t constant = one.referee->setting()[0];
      return constant > 20 && std::ranges::contains(one.piles, 2 * constant + 1);
    });
  };
  EXPECT_EQ(shrunk_input({{7, 401}}, crashes,
                         {.drawn = {{"K", {1, 200}}},
                          .format = {.layout = parse_layout("n K / sizes", {"K"})},
                          .bounds = {2, 500}}),
            (Inputs{{43}}));
}

TEST(Shrinking, SaysWhenItStopsAndThenBlamesNoCase) {
  const Budget budget;
  const AnswerKey key({.bounds = {2, 5}}, 1, budget);
  const Attempt attempt = [](Cases cases) -> std::optional<Failure> {
    if (cases.size() < 50) return std::nullopt;
    return Failure{FailureKind::crash, "", {}, {cases.begin(), cases.end()}};
  };
  const std::vector<Case> cases(100, posed_case({1}, key.referees()[0], key.bounds()).value());
  Failure failure = attempt(cases).value();
  EXPECT_TRUE(
      shrink(failure, attempt, {.runs = 3}, key, budget).starts_with("it stopped after 3 runs"));
  EXPECT_EQ(failure.culprit(), nullptr);
}

}  // namespace
}  // namespace cairn
