#include "verifier/contest/trial/shrink.hpp"

#include "solver/solve.hpp"
#include "solver/testing.hpp"

namespace cairn {
namespace {

using Inputs = std::vector<std::vector<int>>;

// Shrinks `start` for a program that crashes on the inputs that `crashes` picks.
Inputs shrunk_input(const Inputs& start, const std::function<bool(Cases)>& crashes) {
  static const Bounds bounds = Bounds::box(5, 30);
  static const auto solution = solve({}, bounds.domain());
  const Attempt attempt = [&](Cases cases) -> std::optional<Failure> {
    for (const Case& one : cases) {
      if (!is_legal_case(one.piles, bounds)) throw std::logic_error(to_string(one.piles));
    }
    if (!crashes(cases)) return std::nullopt;
    return Failure{FailureKind::crash, "", {cases.begin(), cases.end()}};
  };
  std::vector<Case> cases;
  for (const std::vector<int>& piles : start) cases.push_back(solved_case(piles, *solution));
  Inputs result;
  for (const Case& one :
       shrink(attempt(cases).value(), attempt, 1000, bounds, *solution, Budget()).input) {
    result.push_back(one.piles);
  }
  return result;
}

TEST(Shrinking, FindsASmallFailureThatNoStepLeadsTo) {
  check_property(30, [] {
    std::vector<int> small = random_piles(3, 1, 4);
    small.push_back(random_int(1, 4));
    const std::vector<int> large = {17, 29, 23};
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

}  // namespace
}  // namespace cairn
