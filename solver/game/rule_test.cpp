#include "solver/game/rule.hpp"

#include <gmock/gmock.h>

#include "solver/game/game.hpp"
#include "solver/game/rule_moves.hpp"
#include "solver/game/testing.hpp"

namespace cairn {
namespace {

using ::testing::HasSubstr;
using Tables = std::vector<std::vector<int>>;

Tables results_of(const std::string& text, const std::vector<int>& piles,
                  Pruning pruning = Pruning::on) {
  static const Budget budget;
  const Rule rule = parse_rule(text, {{"K", 2}});
  Tables results;
  RuleMoves(rule, budget, pruning).any_move(piles, Twins::all, [&](const Move& move) {
    results.push_back(move.result);
    return false;
  });
  std::ranges::sort(results);
  return results;
}

std::string refusal_of(const std::string& text, const std::vector<int>& piles = {3},
                       Pruning pruning = Pruning::on) {
  try {
    results_of(text, piles, pruning);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "accepted";
}

TEST(WrittenRules, ResultsReplaceThePickedPilesInTheirPlaces) {
  EXPECT_EQ(results_of("x -> x - d for d in {1, 3}", {2, 0, 3}),
            (Tables{{1, 0, 3}, {2, 0, 0}, {2, 0, 2}}));
  EXPECT_EQ(results_of("x, y -> y + x - 1", {2, 5}), (Tables{{0, 6}, {6, 0}}));
  EXPECT_EQ(results_of("x, y -> y + 1 if x < y", {5, 2}), (Tables{{6, 0}}));
  EXPECT_EQ(results_of("x -> a, x - a for a in 1..(x - 1) / 2", {5, 1}),
            (Tables{{3, 1, 2}, {4, 1, 1}}));
  EXPECT_EQ(results_of("x -> copies(K, x / K + j) if x > 5", {6, 1}), (Tables{{3, 1, 4}}));
  EXPECT_EQ(results_of("x -> d for d in divisors(x)", {4}), (Tables{{1}, {2}, {4}}));
}

TEST(WrittenRules, AggregatesSeeTheOtherPilesAndNamesTheWholePosition) {
  EXPECT_EQ(results_of("x -> sum(r) if x == max", {1, 9, 2}), (Tables{{1, 3, 2}}));
  EXPECT_EQ(results_of("x -> n, total, min, max, distinct if x == 7", {7, 2, 2}),
            (Tables{{3, 2, 2, 11, 2, 7, 2}}));
  EXPECT_EQ(results_of("-> rest(r - g) for each g in 0..r - 1 if sum(g) == 1", {2, 0, 3}),
            (Tables{{1, 0, 3}, {2, 0, 2}}));
  EXPECT_EQ(results_of("-> rest(count(r < sum(r) - 3))", {1, 4}), (Tables{{1, 1}}));
}

TEST(WrittenRules, TheEmptyPositionHasNoMoveAndANegativeResultIsIllegal) {
  EXPECT_EQ(results_of("-> 1", {0}), Tables());
  EXPECT_EQ(results_of("x -> x - 4", {3}), Tables());
  EXPECT_EQ(results_of("x -> copies(x - 4, 1)", {3}), Tables());
  EXPECT_EQ(results_of("x -> x - d for d in 2..1000000000000000000", {3}), (Tables{{0}, {1}}));
}

TEST(WrittenRules, AFaultNamesThePositionUnlessTheGuardComesFirst) {
  EXPECT_THAT(refusal_of("x -> x / (x - 3)"),
              HasSubstr("at (3), the rule 'x -> x / (x - 3)' has no value: division by zero"));
  EXPECT_EQ(refusal_of("x -> x / (x - 3) if x > 3"), "accepted");
  EXPECT_THAT(refusal_of("x -> copies(1000000000000, 1)"), HasSubstr("1,000 piles"));
  EXPECT_THAT(refusal_of("x -> x * 10000000"), HasSubstr("10,000,000 stones"));
}

TEST(WrittenRules, AMalformedRulePointsAtItsColumn) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"x -> x - d", "column 10: unknown name 'd'"},
           {"x - 1", "column 3: expected '->'"},
           {"x -> x - d for d in 1...x", "column 24"},
           {"x -> x - d for d in [1, 2]", "a set is written {0, 1, 2}"},
           {"x -> x - d for d = 1..x", "expected 'in'"},
           {"x -> x - d for d in 1..d", "column 24: unknown name 'd'"},
           {"x, x -> x", "'x' already has a meaning"},
           {"x -> x - K for K in 1..2", "'K' already has a meaning"},
           {"x -> r", "goes inside rest()"},
           {"x -> g for each g in 0..1", "goes inside rest()"},
           {"x -> j", "unknown name 'j'"},
           {"x -> rest(r), rest(r)", "only one rest()"},
           {"x -> x - 1 when x > 1", "column 12"},
           {"x -> x - 1 if x > 1 for d in 1..2", "column 21"},
           {"x -> for d in 1..2", "column 6"},
           {"x \xe2\x86\x92 x - 1", "not ASCII"},
           {"x -> x - (2^k) for k in 0..5", "column 12: '^' is xor; write a power as pow(2, k)"},
           {"x -> x - d^2 for d in 1..x", "'^' is xor"},
           {"x -> x - 2**k for k in 0..5", "a power is written pow(2, k)"},
           {"x -> x - L", "a constant needs a value, such as L=3"},
           {"", "column 1"},
           {"a, b, c, d, e, f, g, h, k -> 0", "at most 8 picked piles"}}) {
    EXPECT_THAT(refusal_of(text), HasSubstr(message)) << text;
  }
}

// Rules of no particular shape, many of which fault, grow or never end.
std::string random_wild_term(int depth, const std::vector<std::string>& names) {
  if (depth == 0 || random_int(0, 3) == 0) {
    return random_int(0, 3) == 0 ? std::to_string(random_int(0, 3)) : one_of(names);
  }
  const std::string a = random_wild_term(depth - 1, names);
  const std::string b = random_wild_term(depth - 1, names);
  return fmt::format(
      fmt::runtime(one_of(
          {"({0} - {1})",          "({0} - {1})",     "(x - {1})",         "({0} + {1})",
           "({0} / {1})",          "({0} / 2)",       "({0} * {1})",       "({0} % {1})",
           "min({0}, {1})",        "max({0}, {1})",   "abs({0})",          "gcd({0}, {1})",
           "({0} & {1})",          "({0} >> {1})",    "isqrt({0})",        "popcount({0})",
           "({0} < {1})",          "({0} != {1})",    "({0} == {1})",      "({0} ? {1} : 1)",
           "[{0}, {1}, 1][x % 3]", "({0} in 1..{1})", "pow({0}, {1} % 3)", "({0} in {{1, {1}}})",
           "log(2, {0})",          "omega({0})",      "({0} && {1})"})),
      a, b);
}

std::string random_wild_rule() {
  const bool picks_two = random_int(0, 2) == 0;
  std::vector<std::string> names = {"x", "x", "x", picks_two ? "y" : "min", "max", "n"};
  const auto term = [&](int depth) { return random_wild_term(depth, names); };
  std::string choices =
      " for d in " + one_of({"1.." + term(1), term(1) + ".." + term(1), "0..40",
                             "divisors(" + term(1) + ")", "{1, " + term(1) + "}"});
  names.insert(names.end(), {"d", "d", "d"});
  if (random_int(0, 7) == 0) {
    const std::string size = one_of({"d", "x - d", term(1)});
    return (picks_two ? "x, y -> x, y, " : "x -> x, ") + size + choices + " if " + size +
           one_of({" < x", " != x", " > x"}) + " && " +
           one_of({"!any(r == ", "all(r != ", "any(r != "}) + one_of({size, size, "d"}) + ") && " +
           size + one_of({" > 0", " != 0", " > 1"});
  }
  std::string rest;
  if (random_int(0, 2) == 0) {
    choices += ", each g in " + one_of({"0..1", "0..r", "-1..1", "0..min(d, 2)", "{0, r}"});
    names.insert(names.end(), {"sum(g)", "sum(g)", "any(g)", "count(g)", "xor(g)", "all(g)",
                               "mex(g)", "gcd(g)", "bitsum(g, 3)"});
    rest =
        ", rest(" + one_of({"r + g", "r - g", "r - g", "g", "r - d", "r * g", "r - sum(g)"}) + ")";
  }
  const std::string results = one_of({term(2), term(2), term(1) + ", " + term(1),
                                      "copies(" + term(1) + " % 4, " + term(1) + " - j)",
                                      "copies(d, x / d)", "copies(2, " + term(1) + ")"});
  return (picks_two ? "x, y -> " : "x -> ") + results + rest + choices +
         (random_int(0, 1) == 0 ? "" : " if " + term(2));
}

TEST(WrittenRules, PruningHidesNoMoveAndNoFault) {
  check_property(1500, [] {
    const std::string text = random_int(0, 3) == 0 ? random_falling_rule() : random_wild_rule();
    const std::vector<int> piles = random_piles(4, 0, 5);
    RC_LOG() << text << " at " << to_string(piles);
    const std::string refusal = refusal_of(text, piles, Pruning::off);
    RC_ASSERT(refusal_of(text, piles) == refusal);
    if (refusal == "accepted")
      RC_ASSERT(results_of(text, piles) == results_of(text, piles, Pruning::off));
  });
}

void require_facts_of_move(const Facts& facts, const Position& from, const Position& to) {
  RC_ASSERT(!facts.total_falls || to.total_stones() < from.total_stones());
  RC_ASSERT(!facts.total_never_rises || to.total_stones() <= from.total_stones());
  RC_ASSERT(!facts.no_pile_grows || to.largest_pile() <= from.largest_pile());
  RC_ASSERT(!facts.no_pile_added || to.pile_count() <= from.pile_count());
  RC_ASSERT(to.pile_count() <= std::max({from.pile_count(), facts.most_piles_added_to}));
  const std::set before(from.sizes().begin(), from.sizes().end());
  const std::set after(to.sizes().begin(), to.sizes().end());
  RC_ASSERT(!facts.distinct_rises || (after != before && std::ranges::includes(after, before)));
  RC_ASSERT(!facts.piles_shrink ||
            std::lexicographical_compare(to.sizes().rbegin(), to.sizes().rend(),
                                         from.sizes().rbegin(), from.sizes().rend()));
}

TEST(Facts, HoldInLiteralPlay) {
  const Budget budget;
  const std::vector<Position> positions = all_positions({3, 6, 9});
  int with_facts = 0;
  check_property(400, [&] {
    const Game game(
        {.moves = {random_int(0, 3) == 0 ? random_falling_rule() : random_wild_rule()}});
    RC_LOG() << game.rules().moves[0];
    with_facts += game.facts().total_never_rises ? 1 : 0;
    const Game::Moves moves = game.moves(budget);
    for (const Position& from : positions) {
      try {
        moves(from.sizes(), Twins::once, [&](const Move& move) {
          require_facts_of_move(game.facts(), from, Position(move.result));
          const std::optional<Bounds> closed =
              game.closure({from.pile_count(), from.largest_pile(), from.total_stones()});
          if (closed) RC_ASSERT(closed->contains(Position(move.result)));
          return false;
        });
      } catch (const BadInput& error) {
        RC_ASSERT(!game.facts().never_faults || !std::string(error.what()).contains("no value"));
      }
    }
  });
  EXPECT_GT(with_facts, 100);
}

TEST(Facts, AreFoundForCommonRules) {
  const auto letters = [](const std::string& text) {
    const Facts facts = Game({.moves = {text}}).facts();
    return std::string(facts.total_falls ? "F" : "") + (facts.total_never_rises ? "T" : "") +
           (facts.no_pile_grows ? "G" : "") + (facts.no_pile_added ? "A" : "") +
           (facts.piles_shrink ? "S" : "") + (facts.is_sum ? "+" : "") +
           (facts.never_faults ? "V" : "");
  };
  EXPECT_EQ(letters("x -> x - d for d in {1, 3, 4}"), "FTGAS+V");
  EXPECT_EQ(letters("x -> x / d for d in 2..6"), "FTGAS+V");
  EXPECT_EQ(letters("x -> d for d in divisors(x) if d < x"), "FTGAS+V");
  EXPECT_EQ(letters("x -> a, x - a for a in 1..(x - 1) / 2"), "TGS+V");
  EXPECT_EQ(letters("x -> copies(k, x / k) for k in divisors(x) if k > 1"), "TGS+V");
  EXPECT_EQ(letters("x -> x - d for d in 0..x"), "TGA+V");
  EXPECT_EQ(letters("x, y -> x - k * y, y for k in 1..x / y"), "FTGAV");
  EXPECT_EQ(letters("-> rest(r - d) for d in 1..min"), "FTGAV");
  EXPECT_EQ(letters("-> rest(r - g) for each g in 0..r if count(g) == 2"), "FTGAV");
  EXPECT_EQ(
      letters("x, y -> a, b, rest(r + g) for a in 0..x - 1, b in 0..y - 1, each g in 0..x + y "
              "if sum(g) <= x + y - 2 - a - b"),
      "FTAV");
  const std::string adds = "x, y -> x, y, x - y if x > y && !any(r == x - y)";
  EXPECT_TRUE(Game({.moves = {adds + " && x != 2 * y"}}).facts().play_ends());
  EXPECT_FALSE(Game({.moves = {adds}}).facts().play_ends());
  EXPECT_EQ(Game({.moves = {"x -> x - 2, 1 if n < 3"}}).facts().most_piles_added_to, 3);
  EXPECT_EQ(letters("x -> x + 6 / (x - 3)"), "A+");
}

std::set<Position> positions_in_reach(const Game& game, const std::vector<int>& piles,
                                      Twins twins) {
  const Budget budget({.threads = 1});
  std::set<Position> reached;
  game.moves(budget)(piles, twins, [&](const Move& move) {
    reached.emplace(move.result);
    return false;
  });
  return reached;
}

TEST(Transfers, HaveTheMovesAndFactsOfTheirWrittenRules) {
  for (const Transfer transfer : all_transfers) {
    const Game game({transfer});
    Rules rules;
    for (const Rule& rule : game.written()) rules.moves.push_back(rule.text);
    const Game written(rules);
    EXPECT_EQ(written.facts(), game.facts());
    check_property(60, [&] {
      const std::vector<int> piles = random_piles(5, 0, 6);
      RC_ASSERT(positions_in_reach(written, piles, Twins::once) ==
                positions_in_reach(game, piles, Twins::all));
    });
  }
}

}  // namespace
}  // namespace cairn
