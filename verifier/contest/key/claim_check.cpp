#include "verifier/contest/key/claim_check.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "verifier/reach.hpp"
#include "verifier/verify.hpp"

namespace cairn {
namespace {

constexpr std::array checked_pile_counts = {1, 2, 3, 4, 6, 10, 24};
constexpr int tallest_checked_pile = 100'000;

// A box that takes so many times the whole estimate counts only as far as it was checked.
constexpr double most_overrun = 40;

// A claim need not be right where no case lies, such as at one pile when every case has two.
std::optional<Claim> posed_positions(const Problem& problem, const Constants& constants) {
  const std::int64_t least = problem.empty_piles ? 0 : problem.bounds.least_piles;
  if (least == 0 && !problem.where) return std::nullopt;
  return parse_claim(fmt::format("n >= {} && ({})", least, problem.where.value_or("1")), constants,
                     "filter");
}

[[noreturn]] void refuse_claim(const Problem& problem, const Setting& setting,
                               const Position& position, Outcome outcome) {
  throw BadInput(fmt::format(
      "the claim {} is false for this game, so it cannot give the answers: {}{}{} is a {}, but the "
      "claim makes it a {}",
      excerpt(*problem.claim), to_string(position), setting.empty() ? "" : " with ",
      describe(setting, problem.format.layout), to_string(outcome),
      outcome == Outcome::win ? "loss" : "win"));
}

std::vector<Bounds> boxes_to_check(const CaseBounds& bounds, double seconds,
                                   const CostOfBounds& cost, const Budget& budget) {
  const Bounds whole = bounds.searchable_part();
  if (bounds.is_searchable() && whole.piles <= checked_pile_counts.back() &&
      cost(whole).seconds <= seconds) {
    return {whole};
  }
  std::vector<int> counts;
  for (const int piles : checked_pile_counts) {
    const int count =
        std::clamp<int>(piles, std::min<int>(bounds.least_piles, whole.piles), whole.piles);
    if (counts.empty() || counts.back() != count) counts.push_back(count);
  }
  std::vector<Bounds> boxes;
  const double share = seconds / static_cast<double>(counts.size());
  for (const int piles : counts) {
    const Bounds within{piles, std::min(whole.max_size, tallest_checked_pile), whole.max_total};
    const Bounds box = affordable_box(within, share, cost, budget, /*keeps_piles=*/true);
    if (!boxes.empty() && cost(box).seconds > share) break;
    std::erase_if(boxes, [&](const Bounds& earlier) { return box.contains(earlier); });
    boxes.push_back(box);
  }
  return boxes;
}

}  // namespace

std::vector<Bounds> check_claim(const Problem& problem, const Setting& setting, double seconds,
                                const Budget& budget) {
  const Game game(problem.rules_with(setting));
  const Constants& constants = game.rules().constants;
  Question question{.rules = game.rules(),
                    .claim = parse_claim(problem.claim.value(), constants),
                    .engine = problem.engine,
                    .counterexamples = 1,
                    .where = posed_positions(problem, constants)};
  const auto ask_about = [&](const Bounds& bounds) -> const Question& {
    question.bounds = bounds;
    return question;
  };
  const CostOfBounds cost = [&](const Bounds& bounds) {
    return plan_verify(game, ask_about(bounds), budget).cost;
  };
  std::vector<Bounds> boxes = boxes_to_check(problem.bounds, seconds, cost, budget);
  for (Bounds& box : boxes) {
    const Verification result = verify(ask_about(box), budget.portion(most_overrun * seconds));
    if (!result.counterexamples.empty()) {
      const Counterexample& wrong = result.counterexamples.front();
      refuse_claim(problem, setting, wrong.position, wrong.outcome);
    }
    if (result.verdict == Verdict::verified) continue;
    budget.check();
    if (!result.checked || result.checked->max_total <= result.checked->piles) {
      throw Inconclusive("the claim could not be verified on small bounds: " + result.reason);
    }
    box = *result.checked;
  }
  // A planted loss may lie outside every box.
  for (const Position& planted : game.rules().lost_at) {
    const Sizes sizes(planted.sizes().begin(), planted.sizes().end());
    if (problem.bounds.contains(sizes) && value_at(question.claim, sizes).number == 0 &&
        (!question.where || value_at(*question.where, sizes).number != 0)) {
      refuse_claim(problem, setting, planted, Outcome::loss);
    }
  }
  return boxes;
}

}  // namespace cairn
