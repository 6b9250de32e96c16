#include "solver/heap/pile_values.hpp"

#include <algorithm>
#include <bit>
#include <fmt/format.h>

#include "solver/budget/dense_map.hpp"
#include "solver/game/count.hpp"
#include "solver/game/rule_moves.hpp"

namespace cairn::heap {
namespace {

constexpr int on_the_line = -2;
constexpr std::size_t deepest_play = 2'000'000;

}  // namespace

int width_of(const PileValues& values, int max_size) {
  const int most = *std::max_element(values.begin(), values.begin() + max_size + 1);
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(most) + 1));
}

Game::Moves lone_moves(const Game& game, const Budget& budget) { return game.moves(budget); }

PileSearch::PileSearch(const Game& game, PileValues& values, const Budget& budget)
    : moves_(lone_moves(game, budget)), values_(values), budget_(budget) {}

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
      if (line_.size() > deepest_play) {
        throw BadInput(fmt::format("play may never end: it goes on past the limit of {}",
                                   counted(deepest_play, "move")));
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
  moves_({&size, 1}, Twins::once, [&](const Move& move) {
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

void PileSearch::refuse_return(int size) {
  throw BadInput(
      fmt::format("these rules are no game, since play can go round a cycle: ({})", size));
}

}  // namespace cairn::heap
