#include "solver/reference/reference.hpp"

#include <boost/container/flat_set.hpp>

#include "solver/game/endless.hpp"
#include "solver/reference/memo.hpp"

namespace cairn {
namespace {

using Status = Memo::Status;

class Search {
 public:
  // With `is_closed`, every position that a move reaches from a start will be a start too.
  Search(const Game& game, Measure measure, bool is_closed, const Budget& budget)
      : game_(game),
        measure_(measure),
        is_closed_(is_closed),
        // Otherwise a move that was never looked at could hide a cycle or a fault.
        may_stop_at_a_win_(measure == Measure::outcome && game.facts().play_ends() &&
                           game.facts().never_faults),
        budget_(budget),
        moves_(game.moves(budget)) {}

  // Decides `start`, and all that one move reaches from it.
  void solve(const Position& start) {
    const std::uint32_t number = memo_.number_of(start, budget_);
    if (memo_[number].is_solved() && !may_stop_at_a_win_) return;
    open(number, may_stop_at_a_win_ && is_closed_);
    for (Pulse pulse(budget_); !stack_.empty(); pulse.step()) {
      Frame& top = stack_.back();
      if (top.next == reached_.size()) {
        close();
        continue;
      }
      const std::uint32_t next = reached_[top.next];
      const Status status = memo_[next].status;
      if (status == Status::open) refuse_return_to(next);
      if (status == Status::unsolved) {
        open(next, may_stop_at_a_win_);
      } else if (++top.next; status == Status::loss && top.stops_at_a_win) {
        reached_.resize(top.next);
      }
    }
  }

  Memo take_memo() && { return std::move(memo_); }

 private:
  // A position on the line of play. What its moves reach lies in reached_, from `first` on.
  struct Frame {
    std::uint32_t number;
    bool stops_at_a_win;
    std::size_t first;
    std::size_t next;
  };

  void open(std::uint32_t number, bool stops_at_a_win) {
    if (stack_.size() > deepest_play && !game_.facts().play_ends()) {
      refuse_depth(play_from(0), stack_.size());
    }
    const std::size_t first = reached_.size();
    stack_.push_back({number, stops_at_a_win, first, first});
    memo_[number].status = Status::open;
    const Position position(memo_.sizes(number));
    if (game_.is_planted(position)) return;
    int best_total = 0;
    moves_(position.sizes(), Twins::once, [&](const Move& move) {
      result_.assign(move.result);
      const std::uint32_t next = memo_.number_of(result_, budget_);
      const bool wins = stops_at_a_win && memo_[next].status == Status::loss;
      if (wins) reached_.resize(first);
      make_room(reached_, 1, budget_);
      reached_.push_back(next);
      // Go first where the end is likely nearest, or else where endless growth would show soonest.
      const int total = stops_at_a_win ? -result_.total_stones() : result_.total_stones();
      if (reached_.size() == first + 1 || total > best_total) {
        best_total = total;
        std::swap(reached_[first], reached_.back());
      }
      return wins;
    });
  }

  void close() {
    const Frame frame = stack_.back();
    const std::span<const std::uint32_t> reached = std::span(reached_).subspan(frame.first);
    bool wins = std::ranges::any_of(
        reached, [&](std::uint32_t next) { return memo_[next].status == Status::loss; });
    if (reached.empty() && !game_.is_planted(Position(memo_.sizes(frame.number)))) {
      wins = game_.outcome_when_stuck() == Outcome::win;
    }
    memo_[frame.number].status = wins ? Status::win : Status::loss;
    memo_[frame.number].value = value_from(reached, wins);
    reached_.resize(frame.first);
    stack_.pop_back();
  }

  int value_from(std::span<const std::uint32_t> reached, bool wins) {
    if (measure_ == Measure::outcome) return wins ? 0 : 1;
    values_.clear();
    for (const std::uint32_t next : reached) {
      if (measure_ == Measure::grundy || !wins || memo_[next].status == Status::loss) {
        values_.insert(memo_[next].value);
      }
    }
    if (values_.empty()) return 0;
    if (measure_ == Measure::distance) return 1 + (wins ? *values_.begin() : *values_.rbegin());
    int missing = 0;
    while (values_.contains(missing)) ++missing;
    return missing;
  }

  Play play_from(std::size_t first) const {
    return [this, first](std::size_t moves) {
      return Position(memo_.sizes(stack_[first + moves].number));
    };
  }

  [[noreturn]] void refuse_return_to(std::uint32_t again) const {
    std::size_t first = 0;
    while (stack_[first].number != again) ++first;
    refuse_cycle(play_from(first), stack_.size() - first);
  }

  const Game& game_;
  Measure measure_;
  bool is_closed_;
  bool may_stop_at_a_win_;
  const Budget& budget_;
  Game::Moves moves_;
  Memo memo_;
  boost::container::deque<Frame> stack_;
  std::vector<std::uint32_t> reached_;
  Position result_;
  boost::container::flat_set<int> values_;
};

class Searched final : public Solution {
 public:
  Searched(const Job& solved, Memo memo, std::string stopped)
      : Solution(solved, std::move(stopped)), memo_(std::move(memo)) {}

 private:
  bool is_decided(const Position& position) const override {
    const std::uint32_t number = memo_.find(position);
    return number != HashIndex::absent && memo_[number].is_solved();
  }
  bool is_loss(const Position& position) const override {
    return memo_[memo_.find(position)].status == Status::loss;
  }
  int value_of(const Position& position) const override {
    return memo_[memo_.find(position)].value;
  }

  Memo memo_;
};

}  // namespace

std::unique_ptr<Solution> solve_by_reference(const Job& job, const Budget& budget) {
  const Bounds& bounds = job.bounds;
  const bool is_closed = job.game.facts().total_falls && job.game.closure(bounds) == bounds;
  Search search(job.game, job.measure, is_closed, budget);
  search.solve({});
  Job solved{job.game, {bounds.piles, bounds.max_size, 0}, job.measure};
  const double all = roughly_count(bounds);
  double count = 0;
  std::string stopped = why_stopped([&] {
    for_each_layer(bounds, [&](Layer layer) {
      solved.bounds.max_total = std::max(layer.total - 1, 0);
      budget.report("solving", count / all);
      return for_each_position(layer, bounds.max_size, [&](Piles sizes) {
        search.solve(Position(sizes));
        if (++count; static_cast<std::int64_t>(count) % 1024 == 0) budget.check();
        return true;
      });
    });
    solved.bounds = bounds;
  });
  return std::make_unique<Searched>(solved, std::move(search).take_memo(), std::move(stopped));
}

std::unique_ptr<Solution> search_from(const Game& game, std::span<const Position> starts,
                                      Measure measure, const Budget& budget) {
  Search search(game, measure, false, budget);
  search.solve({});
  for (const Position& start : starts) {
    budget.check();
    search.solve(start);
  }
  return std::make_unique<Searched>(Job{game, {0, 0, 0}, measure}, std::move(search).take_memo(),
                                    "");
}

}  // namespace cairn
