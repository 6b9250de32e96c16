#include "solver/reference/reference.hpp"

#include <cmath>

#include <boost/container/flat_set.hpp>

#include "solver/run/errors.hpp"

namespace cairn {
namespace {

// Positions are asked about in order of their totals, and every move lowers the total. So each
// position that a move reaches is already in the memo if it loses, and the search never nests.
class Search {
 public:
  Search(const Rules& rules, const Budget& budget) : rules_(rules), pulse_(budget) {}

  Outcome decide(const Position& position) {
    const std::optional<Outcome> ending = rules_.ending(position);
    const Outcome outcome = ending ? *ending : play(position);
    if (outcome == Outcome::loss) losses_.insert(losses_.end(), position);
    return outcome;
  }

 private:
  Outcome play(const Position& position) {
    const bool can_win = any_move(position.sizes(), rules_.transfer, [&](const Move& move) {
      pulse_.step();
      reached_.assign(move.result);
      return losses_.contains(reached_);
    });
    return can_win ? Outcome::win : Outcome::loss;
  }

  const Rules& rules_;
  Pulse pulse_;
  boost::container::flat_set<Position> losses_;
  Position reached_;
};

// A run that would take centuries is started only if a time limit will cut it short.
void require_an_end(Domain domain, const Budget& budget) {
  const Domain quick_to_count{std::min(domain.piles, 40), std::min(domain.max_total, 10'000)};
  if (std::isfinite(budget.seconds_left()) ||
      count_positions(quick_to_count, budget) < 1'000'000'000'000'000'000)
    return;
  throw Inconclusive(
      "the reference engine takes positions one by one, and there are over 10^18 of " +
      describe(domain) + "; lower the bounds, or choose another engine");
}

}  // namespace

std::unique_ptr<LossList> solve_by_reference(const Rules& rules, Domain domain,
                                             const Budget& budget) {
  require_an_end(domain, budget);
  LossList::Columns columns = LossList::empty_columns(domain, budget);
  const PositionDigests digests(domain);
  Search search(rules, budget);
  const auto solve_total = [&](int total) {
    for (int piles = 0; piles <= std::min(domain.piles, total); ++piles) {
      for_each_position({piles, total}, total, [&](Piles sizes) {
        if (search.decide(Position(sizes)) == Outcome::loss) {
          columns[piles][total].add(sizes, digests.of(sizes));
        }
        return true;
      });
    }
  };
  solve_total(0);
  Domain solved{domain.piles, 0};
  std::string stopped = why_stopped([&] {
    for (; solved.max_total < domain.max_total; ++solved.max_total) {
      solve_total(solved.max_total + 1);
      // Both the positions and the moves from each grow as a power of the total.
      budget.report("solving",
                    std::pow((solved.max_total + 1.0) / domain.max_total,
                             std::min(1.5 * domain.piles, std::sqrt(domain.max_total) * 1.5)));
    }
  });
  return std::make_unique<LossList>(rules, solved, std::move(columns), std::move(stopped));
}

}  // namespace cairn
