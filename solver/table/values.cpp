#include "solver/table/values.hpp"

#include <cmath>

#include "solver/table/values_reach.hpp"

namespace cairn {
namespace {

// A position's value and outcome as one small number. Neither a Grundy value nor a distance exceeds
// the total, since each move discards a stone. A Grundy value is its own code, and so is the
// distance of a loss; the distances of wins come after those.
class ValueCodes {
 public:
  ValueCodes(Measure measure, int max_total)
      : is_distance_(measure == Measure::distance), half_(max_total / 64 + 1) {}

  int words() const { return is_distance_ ? 2 * half_ : half_; }
  int of_win(int distance) const { return 64 * half_ + distance; }
  bool is_loss(int code) const { return is_distance_ ? code < of_win(0) : code == 0; }
  int value(int code) const { return code < of_win(0) ? code : code - of_win(0); }

  // Of the position that `reach` looks from, which has a move.
  int from(const ValuesInReach& reach, int total) const {
    const int last = total / 64;
    if (!is_distance_) return reach.least_missing(0, last);
    const int nearest_loss = reach.least_reached(0, last);
    if (nearest_loss >= 0) return of_win(nearest_loss + 1);
    return value(reach.greatest_reached(half_, half_ + last)) + 1;
  }

 private:
  bool is_distance_;
  int half_;
};

// The positions of one pile count, in order.
struct ValueColumn {
  FaceRanks ranks;
  std::vector<int> codes = {};

  std::size_t place_of(Piles sizes, int total) const {
    return ranks.rank(ranks.root(total), sizes);
  }

  // Calls visit(sizes, code) for each position of a total, until it returns false.
  template <class Visit>
  bool for_each(int total, int max_size, Visit visit) const {
    return for_each_position({ranks.width(), total}, max_size, [&](Piles sizes) {
      return visit(sizes, codes[place_of(sizes, total)]);
    });
  }
};

class ValueTable final : public Solution {
 public:
  ValueTable(const Job& solved, std::vector<ValueColumn> columns, std::string stopped)
      : Solution(solved, std::move(stopped)),
        codes_(solved.measure, solved.bounds.max_total),
        columns_(std::move(columns)) {}

  bool visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const override {
    return columns_[layer.piles].for_each(layer.total, max_size, [&](Piles sizes, int code) {
      return !codes_.is_loss(code) || visit(sizes);
    });
  }

 private:
  int code_of(const Position& position) const {
    const ValueColumn& column = columns_[position.pile_count()];
    return column.codes[column.place_of(position.sizes(), position.total_stones())];
  }
  bool is_loss(const Position& position) const override {
    return codes_.is_loss(code_of(position));
  }
  int value_of(const Position& position) const override { return codes_.value(code_of(position)); }

  ValueCodes codes_;
  std::vector<ValueColumn> columns_;  // by pile count
};

ValueColumn solve_value_column(const Job& job, const ValueColumn& fewer, double all_positions,
                               const Budget& budget) {
  const Domain domain{fewer.ranks.width() + 1, job.bounds.max_total};
  const ValueCodes codes(job.measure, domain.max_total);
  ValueColumn column{{FaceRanks::Order::by_total, domain.piles, domain.max_total}};
  budget.reserve(sizeof(int) * static_cast<double>(column.ranks.count()) +
                 ValuesInReach::bytes(*job.game.transfer(), domain, codes.words()));
  column.codes.reserve(column.ranks.count());
  ValuesInReach reach(*job.game.transfer(), domain, codes.words(), budget);

  const double solved_before = roughly_count(Bounds::of({domain.piles - 1, domain.max_total}));
  const bool has_planted = !job.game.rules().lost_at.empty();
  Pulse pulse(budget);
  const auto add = [&](Piles sizes, int code) {
    pulse.step(domain.piles);
    reach.add(sizes, code);
    return true;
  };
  for (int total = domain.piles; total <= domain.max_total; ++total) {
    fewer.for_each(total - 1, total, add);
    column.for_each(total - 1, total, add);
    for_each_position({domain.piles, total}, total, [&](Piles sizes) {
      pulse.step(domain.piles + total / 256);
      reach.look_from(sizes);
      const bool is_planted = has_planted && job.game.is_planted(Position(sizes));
      column.codes.push_back(is_planted ? 0 : codes.from(reach, total));
      return true;
    });
    budget.report("solving", (solved_before + std::ssize(column.codes)) / all_positions);
  }
  return column;
}

}  // namespace

bool can_solve_values(const Game& game, Measure measure) {
  return game.transfer() && measure != Measure::outcome;
}

Cost cost_of_values(const Job& job) {
  const Domain domain{job.bounds.domain().reachable_piles(), job.bounds.max_total};
  if (domain.piles == 0) return {};
  const Transfer transfer = *job.game.transfer();
  const int words = ValueCodes(job.measure, domain.max_total).words();
  const double positions = roughly_count(Bounds::of(domain));
  const double sizes = std::min<double>(domain.piles, std::sqrt(domain.max_total));  // different
  const double rows = transfer == Transfer::any    ? 1
                      : transfer == Transfer::none ? sizes
                                                   : sizes * sizes / 2;
  const double handing_down = transfer == Transfer::any ? 1e-9 * sizes * sizes * sizes : 0;
  const double each = 3e-8 + handing_down + rows * (3e-9 * domain.piles + 1e-9 * words);
  const bool is_too_high = domain.piles > 1 && domain.max_total > ValuesInReach::greatest_height;
  return {is_too_high ? std::max(1e7, positions * each) : positions * each,
          sizeof(int) * positions + ValuesInReach::bytes(transfer, domain, words)};
}

std::unique_ptr<Solution> solve_values(const Job& job, const Budget& budget) {
  const Domain domain = job.bounds.domain();
  const bool empty_wins = job.game.outcome_when_stuck() == Outcome::win && !job.game.is_planted({});
  std::vector<ValueColumn> columns;
  columns.push_back({{FaceRanks::Order::by_total, 0, 0},
                     {empty_wins ? ValueCodes(job.measure, domain.max_total).of_win(0) : 0}});
  const double all_positions = roughly_count(Bounds::of(domain));
  Domain solved{0, domain.max_total};
  std::string stopped = why_stopped([&] {
    for (; solved.piles < domain.reachable_piles(); ++solved.piles) {
      if (solved.piles > 0 && domain.max_total > ValuesInReach::greatest_height) {
        throw Inconclusive("values of two or more piles are solved for up to " +
                           counted(ValuesInReach::greatest_height, "stone"));
      }
      columns.push_back(solve_value_column(job, columns.back(), all_positions, budget));
    }
    solved = domain;
  });
  return std::make_unique<ValueTable>(Job{job.game, Bounds::of(solved), job.measure},
                                      std::move(columns), std::move(stopped));
}

}  // namespace cairn
