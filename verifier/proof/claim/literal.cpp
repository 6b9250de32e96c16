#include "verifier/proof/claim/literal.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

#include "verifier/verify.hpp"

namespace cairn::logic {
namespace {

std::optional<Position> as_position(const Sizes& piles) {
  if (std::accumulate(piles.begin(), piles.end(), __int128_t{0}) > most_stones) return {};
  return Position(std::vector<int>(piles.begin(), piles.end()));
}

template <class Span>
std::int64_t literal_value(const Claim& claim, std::string_view what, const Span& piles) {
  const Value value = value_at(claim, piles);
  if (value.fault == Fault::none) return value.number;
  const std::string words =
      fmt::format("the {} has no value at {}: {}", what, sizes_text({piles.begin(), piles.end()}),
                  describe(value.fault));
  // The proof is about unbounded integers, so this is a limit of ours.
  if (value.fault == Fault::overflow) throw Inconclusive(words);
  throw BadInput(words);
}

std::int64_t by_measure(const Conjecture& conjecture, std::int64_t value) {
  return conjecture.measure == Measure::grundy || value == 0 ? value : 1;
}

}  // namespace

SmallSearch search_small(const Conjecture& conjecture, int most_total, const Budget& budget) {
  SmallSearch search;
  Question question{.rules = conjecture.game.rules(),
                    .claim = conjecture.claim,
                    .counterexamples = 1,
                    .where = conjecture.where,
                    .measure = conjecture.measure};
  why_stopped([&] {
    for (int total = 0; total < most_total && !search.refutation;) {
      total = std::min(most_total, std::max(total + 4, total + total / 2));
      question.bounds = Bounds::of({std::min({conjecture.piles, total, most_piles}), total});
      const Verification result = verify(question, budget.quietly());
      if (!result.counterexamples.empty()) {
        const Counterexample& first = result.counterexamples[0];
        const Sizes piles(first.position.sizes().begin(), first.position.sizes().end());
        const std::int64_t value =
            conjecture.measure == Measure::grundy ? first.value : first.outcome == Outcome::loss;
        search.refutation = {piles, claimed_at(conjecture, piles), value,
                             Refutation::Evidence::search, result.counts ? conjecture.piles : 0};
      }
      if (result.verdict != Verdict::verified) return;
      search.agrees = question.bounds;
    }
  });
  return search;
}

bool is_asked_about(const Conjecture& conjecture, const Sizes& piles) {
  if (conjecture.where && literal_value(*conjecture.where, "filter", std::span(piles)) == 0) {
    return false;
  }
  claimed_at(conjecture, piles);
  return true;
}

void require_moves_defined(const Game& game, const Sizes& piles, const Budget& budget) {
  const std::optional<Position> position = as_position(piles);
  if (!position || game.is_planted(*position)) return;
  why_stopped([&] {
    game.moves(budget)(position->sizes(), Twins::once, [](const Move& /*move*/) { return false; });
  });
}

std::int64_t claimed_at(const Conjecture& conjecture, const Sizes& piles) {
  return by_measure(conjecture, literal_value(conjecture.claim, "claim", std::span(piles)));
}

std::optional<std::int64_t> value_by_moves(const Conjecture& conjecture, const Sizes& piles,
                                           const Budget& budget) {
  const Game& game = conjecture.game;
  const bool is_grundy = conjecture.measure == Measure::grundy;
  const std::optional<Position> position = as_position(piles);
  if (!position) return std::nullopt;
  if (game.is_planted(*position)) return is_grundy ? 0 : 1;
  std::vector<bool> is_reached(2);  // by claimed value
  Position after;
  const auto note = [&](const Move& move) {
    after.assign(move.result);
    const std::int64_t value =
        by_measure(conjecture, literal_value(conjecture.claim, "claim", after.sizes()));
    if (value < 0 || value > std::int64_t{8} * most_stones) throw Inconclusive("too large a value");
    if (value + 1 >= std::ssize(is_reached)) is_reached.resize(2 * value + 2);
    is_reached[value] = true;
    return !is_grundy && value == 1;
  };
  if (!why_stopped([&] { game.moves(budget)(position->sizes(), Twins::once, note); }).empty()) {
    return std::nullopt;
  }
  if (is_grundy) return std::find(is_reached.begin(), is_reached.end(), false) - is_reached.begin();
  if (is_reached[1]) return 0;
  return is_reached[0] || game.outcome_when_stuck() == Outcome::loss;
}

std::optional<std::int64_t> value_by_search(const Conjecture& conjecture, const Sizes& piles,
                                            const Budget& budget) {
  const std::optional<Position> position = as_position(piles);
  std::optional<std::int64_t> value;
  why_stopped([&] {
    if (!position) return;
    value = solve_positions(conjecture.game, std::span(&*position, 1),
                            {.measure = conjecture.measure}, budget.quietly())
                ->value(*position);
  });
  return value;
}

}  // namespace cairn::logic
