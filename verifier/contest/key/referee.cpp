#include "verifier/contest/key/referee.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include "verifier/contest/key/claim_check.hpp"

namespace cairn {
namespace {

// Past this, a sum of piles is searched pile by pile. Below it, a solution of whole positions is
// worth having, since it can draw losses uniformly.
constexpr double whole_positions_seconds = 0.05;
constexpr double most_listed_positions = 2e6;

constexpr Method pile_by_pile{Engine::heap, Measure::grundy};

Bounds single_piles(const CaseBounds& bounds) {
  return Bounds::box(1, static_cast<int>(bounds.tightened().max_size));
}

}  // namespace

Sizes ascending_sizes(SizesView piles) {
  Sizes sizes(piles.begin(), piles.end());
  std::erase(sizes, 0);
  boost::sort::pdqsort_branchless(sizes.begin(), sizes.end());
  return sizes;
}

Referee::Referee(const Problem& problem, Setting setting)
    : setting_(std::move(setting)), game_(problem.rules_with(setting_)), engine_(problem.engine) {
  able_engines(game_, {engine_});
  if (problem.claim) claim_ = parse_claim(*problem.claim, game_.rules().constants);
  if (problem.where) where_ = parse_claim(*problem.where, game_.rules().constants, "filter");
}

bool Referee::searches_pile_by_pile(const CaseBounds& bounds, const Budget& budget) const {
  if (able_engines(game_, {engine_}).front() != Engine::heap ||
      bounds.tightened().max_size > most_stones) {
    return false;
  }
  const Bounds whole = bounds.searchable_part();
  return !bounds.is_searchable() || roughly_count(whole) > most_listed_positions ||
         plan_solve(game_, whole, {engine_}, budget).cost.seconds > whole_positions_seconds;
}

Cost Referee::cost_of_search(const CaseBounds& bounds, const Budget& budget) const {
  if (searches_pile_by_pile(bounds, budget)) {
    return plan_solve(game_, single_piles(bounds), pile_by_pile, budget).cost;
  }
  if (!bounds.is_searchable()) return {HUGE_VAL, HUGE_VAL};
  return plan_solve(game_, bounds.searchable_part(), {engine_}, budget).cost;
}

void Referee::search(const CaseBounds& bounds, const Budget& budget) {
  if (searches_pile_by_pile(bounds, budget)) {
    const Bounds single = single_piles(bounds);
    const auto values = solve(game_, single, pile_by_pile, budget);
    budget.reserve(sizeof(int) * (single.max_size + 1.0));
    pile_values_.resize(single.max_size + 1);
    for (int size = 1; size <= single.max_size; ++size) pile_values_[size] = values->value({size});
  } else if (bounds.is_searchable()) {
    solution_ = solve(game_, bounds.searchable_part(), {engine_}, budget);
  } else {
    throw BeyondSearch(fmt::format("cases of {} are beyond the reach of search, which takes {}",
                                   describe(bounds), describe(Domain{most_piles, most_stones})));
  }
}

void Referee::search(std::span<const Position> positions, const Budget& budget) {
  solution_ = solve_positions(game_, positions, {engine_}, budget);
}

void Referee::check_claim(const Problem& problem, double seconds, const Budget& budget) {
  checked_ = cairn::check_claim(problem, setting_, seconds, budget);
}

bool Referee::passes_filter(SizesView piles) const {
  if (!where_) return true;
  const Value kept = value_at(*where_, ascending_sizes(piles));
  return kept.fault == Fault::none && kept.number != 0;
}

Ruling Referee::ruling_of_claim(SizesView ascending) const {
  const Value said = value_at(claim_.value(), ascending);
  if (said.fault != Fault::none) return {.kind = Ruling::Kind::no_value, .fault = said.fault};
  const bool was_checked = std::ranges::any_of(
      checked_, [&](const Bounds& box) { return CaseBounds::of(box, 0).contains(ascending); });
  return {was_checked ? Ruling::Kind::by_search : Ruling::Kind::by_claim,
          said.number != 0 ? Outcome::loss : Outcome::win};
}

Ruling Referee::rule_on(SizesView piles) const {
  const Sizes ascending = where_ || claim_ ? ascending_sizes(piles) : Sizes();
  if (where_) {
    const Value kept = value_at(*where_, ascending);
    if (kept.fault != Fault::none) return {.kind = Ruling::Kind::no_value, .fault = kept.fault};
    if (kept.number == 0) return {Ruling::Kind::filtered_out};
  }
  if (solution_) {
    const boost::container::small_vector<int, 20> small(piles.begin(), piles.end());
    return {.outcome = solution_->outcome(Position(Piles(small.data(), small.size())))};
  }
  if (pile_values_.empty()) return ruling_of_claim(ascending);
  int value = 0;
  for (const std::int64_t size : piles) value ^= pile_values_.at(size);
  return {.outcome = value == 0 ? Outcome::loss : Outcome::win};
}

}  // namespace cairn
