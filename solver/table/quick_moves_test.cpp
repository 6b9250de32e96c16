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
    LossParts parts(100);
    parts.add(loss.sizes());
    RC_ASSERT(reached(&parts).contains(loss));
  });
}

}  // namespace
}  // namespace cairn
