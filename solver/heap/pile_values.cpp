#include "solver/heap/pile_values.hpp"

#include <algorithm>
#include <bit>
#include <fmt/format.h>

#include "solver/budget/dense_map.hpp"
#include "solver/game/count.hpp"
#include "solver/game/endless.hpp"

namespace cairn::heap {
namespace {

constexpr int on_the_line = -2;

}  // namespace

int width_of(const PileValues& values, int max_size) {
  const int most = *std::max_element(values.begin(), values.begin() + max_size + 1);
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(most) + 1));
}

std::vector<RuleMoves> lone_moves(const Game& game, const Budget& budget) {
  std::vector<RuleMoves> rules;
  rules.reserve(game.written().size());
  for (const Rule& rule : game.written())
    rules.emplace_back(rule, budget, Pruning::on, most_stones);
  return rules;
}

PileSearch::PileSearch(const Game& game, PileValues& values, const Budget& budget)
    : rules_(lone_moves(game, budget)),
      play_ends_(game.facts().play_ends()),
      values_(values),
      budget_(budget) {}

bool PileSearch::any_move(int size, const AcceptMove& accept) {
  return std::ranges::any_of(
      rules_, [&](RuleMoves& rule) { return rule.any_move({&size, 1}, Twins::once, accept); });
}

void PileSearch::solve(int size) {
  waiting_ = {size};
  for (Pulse pulse(budget_); !waiting_.empty(); pulse.step()) {
    const int pile = waiting_.back();
    const auto first = static_cast<std::uint32_t>(waiting_.size());
    if (pile >= std::ssize(values_)) {
      make_room(values_, pile + 1 - values_.size(), budget_);
      values_.resize(pile + 1, unsolved);
    }
    if (values_[pile] == unsolved) {
      make_room(line_, 1, budget_);
      line_.push_back({pile, first});
      values_[pile] = on_the_line;
      if (line_.size() > deepest_play && !play_ends_) {
        refuse_depth([&](std::size_t moves) { return Position{line_[moves].size}; }, line_.size());
      }
    } else if (values_[pile] == on_the_line && line_.back().first != first) {
      refuse_return(pile);
    }
    if (values_[pile] == on_the_line) {
      const int value = try_value(pile);
      if (value == unsolved) continue;
      values_[pile] = value;
      line_.pop_back();
    }
    waiting_.pop_back();
  }
}

// Where a move leaves an unsolved pile, that is set waiting instead.
int PileSearch::try_value(int size) {
  const std::size_t first = waiting_.size();
  reached_.clear();
  any_move(size, [&](const Move& move) {
    for (const int pile : move.result) {
      if (is_solved(values_, pile)) continue;
      make_room(waiting_, 1, budget_);
      waiting_.push_back(pile);
    }
    make_room(reached_, 1, budget_);
    if (waiting_.size() == first) reached_.push_back(xor_of(values_, move.result));
    return false;
  });
  if (waiting_.size() != first) return unsolved;
  is_reached_.assign(reached_.size() + 1, false);
  for (const int value : reached_) {
    if (value < std::ssize(is_reached_)) is_reached_[value] = true;
  }
  return static_cast<int>(std::ranges::find(is_reached_, false) - is_reached_.begin());
}

// The pile comes back, alone or with others that heap up for ever.
void PileSearch::refuse_return(int size) {
  const std::span<const Frame> round(std::ranges::find(line_, size, &Frame::size), line_.end());
  for (std::size_t at = 0; at < round.size(); ++at) {
    const int next = round[(at + 1) % round.size()].size;
    Position left;
    const bool is_alone = any_move(round[at].size, [&](const Move& move) {
      if (std::ranges::contains(move.result, next)) left.assign(move.result);
      return left.pile_count() == 1;
    });
    if (is_alone) continue;
    throw BadInput(fmt::format(
        "these rules are no game, since play can go on for ever: ({}) -> {}{}", round[at].size,
        left.pile_count() <= 20 ? to_string(left) : counted(left.pile_count(), "pile"),
        round.size() == 1
            ? ", which holds the same pile again"
            : fmt::format(", and a pile of {} leads back to one of {}", next, round[at].size)));
  }
  refuse_cycle([&](std::size_t moves) { return Position{round[moves].size}; }, round.size());
}

}  // namespace cairn::heap
