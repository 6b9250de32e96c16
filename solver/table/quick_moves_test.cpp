#include "solver/table/quick_moves.hpp"

#include <set>

#include "solver/game/testing.hpp"

namespace cairn {
namespace {

TEST(QuickMoves, ReachWhatTheLiteralMovesReach) {
  check_property(600, [] {
    const std::string text =
        random_int(0, 2) > 0
            ? random_falling_rule()
            : one_of({random_heap_rule(), "x -> x - d for d in 1..1000000000",
                      "x -> x - [1, 3, 2][d % 3] for d in 1..x if d in {1, 5, n} || x in 3..min",
                      "x -> x > 3 ? x / 2 : 0 if mex(r) != 2 && all(r > 1) || distinct == 2",
                      ("x -> x - 1, rest(r - g - h) for each g in {0, 2}, each h in 0..r - g if "
                       "sum(h) < 3"),
                      "x -> x - d, rest(r - g) for each g in 0..1, d in 1..1 + sum(g)",
                      "x -> x - 1, rest(r - count(g)) for each g in 0..1",
                      ("x -> x - d for d in 1..3, each g in divisors(r) if sum(g) == d + count(r > "
                       "sum(g))")});
    const Rule rule = parse_rule(text);
    const Position from(random_piles(5, 1, random_int(1, 7)));
    RC_LOG() << text << " at " << from;
    const Budget budget({.threads = 1});
    std::set<Position> literal;
    RuleMoves(rule, budget).any_move(from.sizes(), Twins::once, [&](const Move& move) {
      literal.emplace(move.result);
      return false;
    });

    const auto reached = [&](const LossParts* parts) {
      std::set<Position> found;
      const auto keep = [&](Piles sizes) {
        RC_ASSERT(std::ranges::equal(found.emplace(sizes).first->sizes(), sizes));
        return false;
      };
      QuickMoves(rule, budget).any_move(from.sizes(), keep, parts);
      return found;
    };
    RC_ASSERT(reached(nullptr) == literal);
    if (literal.empty()) return;
    const Position& loss = *std::next(literal.begin(), random_int(0, std::ssize(literal) - 1));
    LossParts parts(rule, {2, 35, 35});
    parts.add(loss.sizes(), loss.total_stones());
    RC_ASSERT(reached(&parts).contains(loss));
  });
}

TEST(QuickMoves, AForeseenTotalIsThatOfEveryLiteralMove) {
  const Budget budget({.threads = 1});
  int foreseen = 0;
  check_property(300, [&] {
    const std::string kept =
        one_of({"x - d - sum(g)", "x - sum(g) - 2 * d, d", "x - d - 2 * sum(g)", "x - d - count(g)",
                "min - d, x - min - sum(g)", "x - d - sum(g + 1)", "x / 2 - sum(g)", "x - d"});
    const std::string rest = one_of({"r + g", "r + g", "r + 2 * g", "r - g", "g + r + 1", "r"});
    const Rule rule = parse_rule(fmt::format("x -> {}, rest({}) for d in 1..x, each g in 0..{}",
                                             kept, rest, one_of({"1", "x - d", "r"})));
    RC_PRE(derive_facts({&rule, 1}).total_never_rises);
    foreseen += exact_gain(rule) ? 1 : 0;
    const Position from(random_piles(4, 1, 6));
    RC_LOG() << rule.text << " at " << from;
    std::set<Position> literal;
    RuleMoves(rule, budget).any_move(from.sizes(), Twins::once, [&](const Move& move) {
      literal.emplace(move.result);
      return false;
    });
    QuickMoves quick(rule, budget);
    for (const Position& loss : literal) {
      LossParts parts(rule, {1, 24, 24});
      parts.add(loss.sizes(), loss.total_stones());
      const auto is_the_loss = [&](Piles sizes) {
        RC_ASSERT(!parts.gain() || Position(sizes).total_stones() == loss.total_stones());
        return Position(sizes) == loss;
      };
      RC_ASSERT(quick.any_move(from.sizes(), is_the_loss, &parts));
    }
  });
  EXPECT_GT(foreseen, 50);
}

}  // namespace
}  // namespace cairn
