#include "verifier/contest/key/claim_check.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "verifier/reach.hpp"
#include "verifier/verify.hpp"

namespace cairn {
namespace {

constexpr std::array checked_pile_counts = {1, 2, 3, 4, 6, 10, 24};
constexpr int tallest_checked_pile = 100'000;

// No smaller box can stand in for the one past the rules' numbers, so it may far overrun its share.
constexpr double seconds_for_large_numbers = 0.5;
constexpr double most_seconds_for_large_numbers = 15;

// Estimates can be far too low. A box that outlasts this gives way to one that should cost far
// less.
constexpr double most_seconds_for_a_box = 1.5;
constexpr double cheaper_box_factor = 64;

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

std::vector<int> pile_counts_to_check(const CaseBounds& bounds) {
  const int most = bounds.searchable_part().piles;
  std::vector<int> counts;
  for (const int piles : checked_pile_counts) {
    const int count = std::clamp(piles, std::min(static_cast<int>(bounds.least_piles), most), most);
    if (counts.empty() || counts.back() != count) counts.push_back(count);
  }
  return counts;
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
  std::vector<Bounds> boxes;
  // Verifies the largest box with the piles of `within` that costs `share`. With `is_whole`, that
  // must be all of `within`. False if there is none, or it did not finish.
  const auto check_box = [&](const Bounds& within, double share, bool is_whole,
                             const Budget& part) {
    const CostOfBounds cost = [&](const Bounds& bounds) {
      question.bounds = bounds;
      return plan_verify(game, question, part).cost;
    };
    Verification result;
    why_stopped([&] {
      const Bounds box =
          is_whole ? within : affordable_box(within, share, cost, part, /*keeps_piles=*/true);
      if (cost(box).seconds <= share || (boxes.empty() && !is_whole))
        result = verify(question, part);
    });
    if (!result.counterexamples.empty()) {
      const Counterexample& wrong = result.counterexamples.front();
      refuse_claim(problem, setting, wrong.position, wrong.outcome);
    }
    budget.check();
    if (result.verdict != Verdict::verified) return false;
    std::erase_if(boxes, [&](const Bounds& earlier) { return question.bounds.contains(earlier); });
    boxes.push_back(question.bounds);
    return true;
  };
  const auto moment = [&] { return budget.portion(most_seconds_for_a_box); };

  const Bounds whole = problem.bounds.searchable_part();
  const std::vector<int> counts = pile_counts_to_check(problem.bounds);
  const double share = seconds / static_cast<double>(counts.size());
  if (!problem.bounds.is_searchable() || whole.piles != counts.back() ||
      !check_box(whole, seconds, true, moment())) {
    for (const int piles : counts) {
      const Bounds within{piles, std::min(whole.max_size, tallest_checked_pile), whole.max_total};
      if (!check_box(within, share, false, moment()) &&
          !check_box(within, share / cheaper_box_factor, false,
                     boxes.empty() ? budget : moment())) {
        break;
      }
    }
  }
  // Small piles tell nothing of a rule that mentions large numbers.
  const std::vector<std::int64_t> numbers = game.numbers();
  if (const std::int64_t number = numbers.empty() ? 0 : numbers.back();
      !boxes.empty() && number < whole.max_size && number >= boxes.front().max_size / 4) {
    const int size = std::min(whole.max_size, 4 * static_cast<int>(number));
    const Bounds tall = Bounds{counts.front(), size, whole.max_total}.tightened();
    if (!boxes.front().contains(tall)) {
      check_box(tall, seconds_for_large_numbers, true,
                budget.portion(most_seconds_for_large_numbers));
    }
  }
  if (boxes.empty()) throw Inconclusive("the claim could not be verified on any small bounds");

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
