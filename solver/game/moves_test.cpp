#include "solver/game/moves.hpp"

#include <gtest/gtest.h>
#include <set>
#include <utility>

#include "solver/game/bounds.hpp"
#include "solver/testing.hpp"

namespace cairn {
namespace {

std::set<Position> reachable(Piles piles, Transfer transfer) {
  std::set<Position> reached;
  any_move(piles, transfer, [&](const Move& move) {
    EXPECT_TRUE(is_legal(piles, transfer, move));
    reached.emplace(move.result);
    return false;
  });
  return reached;
}

TEST(Moves, DiscardingOneFromTheFirstOf3142GivesTheTenOfTheStatement) {
  std::multiset<std::vector<int>> results;
  any_move(std::vector{3, 1, 4, 2}, Transfer::any, [&](const Move& move) {
    if (move.pile == 0 && move.discarded == 1) results.insert(move.result);
    return false;
  });
  const std::multiset<std::vector<int>> expected = {
      {2, 1, 4, 2}, {1, 2, 4, 2}, {1, 1, 5, 2}, {1, 1, 4, 3}, {0, 2, 5, 2},
      {0, 2, 4, 3}, {0, 1, 5, 3}, {0, 3, 4, 2}, {0, 1, 6, 2}, {0, 1, 4, 4}};
  EXPECT_EQ(results, expected);
}

TEST(Moves, EachTransferRuleAllowsItsOwnGifts) {
  const std::vector piles{1, 1, 4};
  const auto allowed_by = [&](const Position& target) {
    std::string names;
    for (const Transfer transfer : all_transfers) {
      if (reachable(piles, transfer).contains(target)) {
        names += std::string(transfer_names[std::to_underlying(transfer)]) + " ";
      }
    }
    return names;
  };
  EXPECT_EQ(allowed_by({1, 1, 3}), "any one merge none ");
  EXPECT_EQ(allowed_by({1, 3}), "any one merge ");
  EXPECT_EQ(allowed_by({1, 2, 2}), "any one ");
  EXPECT_EQ(allowed_by({2, 3}), "any ");
  EXPECT_EQ(allowed_by({2, 4}), "");
}

TEST(Moves, AnEmptyPileReceivesNothing) {
  EXPECT_EQ(reachable(std::vector{0, 3}, Transfer::any), (std::set<Position>{{}, {1}, {2}}));
  EXPECT_FALSE(is_legal(std::vector{0, 3}, Transfer::any, {1, 1, {1, 1}}));
}

TEST(Moves, MoveToFindsExactlyTheLiteralMoves) {
  check_property(150, [] {
    const std::vector<int> piles = random_piles(5, 0, 5);
    const Transfer transfer = *rc::gen::elementOf(all_transfers);
    const std::set<Position> literal = reachable(piles, transfer);
    const int total = Position(piles).total_stones() + 1;
    for (const Position& target : all_positions({6, total, total})) {
      const std::optional<Move> move = move_to(piles, transfer, target);
      RC_ASSERT(move.has_value() == literal.contains(target));
      if (move) RC_ASSERT(Position(move->result) == target);
    }
  });
}

// The diagram engine rests on this.
TEST(Moves, TheMoveLemmaEqualsLiteralMoveGeneration) {
  check_property(200, [] {
    const Position from(random_piles(6, 1, 6));
    const int piles = from.pile_count();
    const std::set<Position> literal = reachable(from.sizes(), Transfer::any);
    std::set<Position> by_lemma;
    for (const Position& to : all_positions({piles, from.total_stones(), from.total_stones()})) {
      std::vector<int> padded(piles - to.pile_count(), 0);
      padded.insert(padded.end(), to.sizes().begin(), to.sizes().end());
      bool holds = to.total_stones() < from.total_stones();
      for (int j = 0; j + 1 < piles; ++j) holds = holds && padded[j + 1] >= from.sizes()[j];
      if (holds) by_lemma.insert(to);
    }
    RC_ASSERT(by_lemma == literal);
  });
}

}  // namespace
}  // namespace cairn
