// The formulas, held against the claim evaluator and the literal game.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <set>

#include "solver/game/testing.hpp"
#include "verifier/proof/claim/moves.hpp"
#include "verifier/proof/claim/obligations.hpp"
#include "verifier/proof/deciders/mona.hpp"
#include "verifier/proof/deciders/quantified.hpp"
#include "verifier/proof/deciders/smtlib.hpp"
#include "verifier/proof/deciders/testing.hpp"

namespace cairn::logic {
namespace {

// With negative values, faults and nested aggregates.
std::string random_provable(int depth, bool at_a_pile) {
  const auto part = [&] { return random_provable(depth - 1, at_a_pile); };
  const auto body = [&] { return random_provable(depth - 1, true); };
  const auto constant = [] { return std::to_string(random_int(-3, 5)); };
  switch (depth == 0 ? 0 : random_int(1, 12)) {
    case 0:
      return at_a_pile ? one_of({"x", "x", "x", "(x - 3)", "m", "i", "max", constant()})
                       : one_of({"n", "total", "min", "max", "distinct", "paired", "(max - 4)"});
    case 1:
    case 2:
      return fmt::format("({} {} {})", part(), one_of({"+", "-", "&", "|", "^"}), part());
    case 3:
      return fmt::format("({} {} {})", part(),
                         one_of({"==", "!=", "<", "<=", ">", ">=", "&&", "||"}), part());
    case 4:
    case 5:
      return fmt::format("({} {} {})", part(), one_of({"*", "/", "%", "%"}),
                         one_of({constant(), constant(), "(max % 3 - 1)"}));
    case 6:
      return fmt::format("({} {} {})", part(), one_of({"<<", ">>"}), random_int(-1, 2));
    case 7:
      return fmt::format("({} ? {} : {})", part(), part(), part());
    case 8:
      return one_of({"abs(" + part() + ")", "(-" + part() + ")", "!" + part(),
                     "pile[" + part() + "]", "[2, -1, 0][" + part() + " % 4]",
                     "popcount(" + part() + " % 5)"});
    case 9:
      return one_of({fmt::format("{}({}, {})", one_of({"min", "max"}), part(), part()),
                     fmt::format("({} in {{1, {}}})", part(), part()),
                     fmt::format("({} in 1..{})", part(), part()),
                     fmt::format("({} in divisors(12))", part())});
    case 10:
      return fmt::format("(bitsum({}, {}) == 0)", body(), random_int(2, 4));
    default:
      return fmt::format("{}({})", one_of({"sum", "xor", "count", "all", "any", "mex"}), body());
  }
}

// Variables for some piles, and the meaning in which they have the given sizes.
struct RowAt {
  RowAt(Store& store, const std::vector<int>& sizes, int least, bool ascends) {
    for (const int size : sizes) {
      const auto floor = ascends && !row.empty() ? std::optional(row.back()) : std::nullopt;
      row.push_back(store.variable(store.fresh_name("pile"), {least}, floor));
      variables.push_back(row.back().parts[0].first);
      meaning.set(variables.back(), size);
    }
  }

  Row row;
  std::vector<Ref> variables;
  Meaning meaning{30};
};

std::vector<int> random_sizes(int piles, int least, int most, bool ascends) {
  std::vector<int> sizes(piles);
  for (int& size : sizes) size = random_int(least, most);
  if (ascends) std::ranges::sort(sizes);
  return sizes;
}

TEST(Translation, AClaimHasTheEvaluatorsValueAndFaults) {
  int with_values = 0;
  check_property(1500, [&] {
    const Budget budget;
    Store store(budget);
    const Claim claim = parse_claim(random_provable(random_int(1, 3), false));
    const int least = random_int(0, 1);
    const bool ascends = random_int(0, 1) == 0;
    const std::vector<int> sizes = random_sizes(random_int(0, 4), least, 7, ascends);
    SCOPED_TRACE(claim.text + " at " + to_string(sizes));
    RowAt at(store, sizes, least, ascends);
    const Valued formula = claim_at(claim, at.row, false);
    const Value value = value_at(claim, Position(sizes).sizes());
    ASSERT_EQ(at.meaning.of(formula.faults), value.fault != Fault::none);
    if (value.fault != Fault::none) return;
    ++with_values;
    ASSERT_EQ(at.meaning.of(formula.number), value.number);
    ASSERT_TRUE(at.meaning.spans_held);
  });
  EXPECT_GT(with_values, 750);
}

// The value at one position must be the only one that a decider can find there.
TEST(Translation, EveryScriptMeansWhatItsFormulaDoes) {
  check_property(30, [&] {
    const Budget budget;
    Store store(budget);
    const Claim claim = parse_claim(random_provable(2, false) + " - " + random_provable(2, false));
    const std::vector<int> sizes = random_sizes(2, 1, 9, true);
    SCOPED_TRACE(claim.text + " at " + to_string(sizes));
    RowAt at(store, sizes, 1, random_int(0, 1) == 0);
    const Number value = claim_at(claim, at.row, false).number;
    const Truth is_here = equal(at.row[0], sizes[0]) && equal(at.row[1], sizes[1]);
    const bool can_hold = random_int(0, 1) == 0;
    const Query query{at.variables,
                      is_here && branch(equal(value, at.meaning.of(value)), can_hold, !can_hold)};
    const auto output = [&](const char* program, const char* option, const std::string& script) {
      return proof::run_decider({program, {option}, "query", 60}, script, budget).process.output;
    };
    for (const Digits digits : {Digits::low_first, Digits::high_first}) {
      const std::string said = output("mona", "-q", mona_script(query, digits, "A test."));
      ASSERT_EQ(mona_says_unsatisfiable(said), !can_hold) << said;
      ASSERT_EQ(said.contains("satisfying example"), can_hold) << said;
    }
    if (has_bit_operations(query)) return;
    ASSERT_EQ(proof::read_answer(output("z3", "-smt2", smt_script(query, "A test.", false))),
              can_hold);
  });
}

Truth is_multiset(const Row& row, const Position& position) {
  Truth same = equal(count_of(row), position.pile_count());
  for (const int size : position.sizes()) {
    Number count;
    for (const Number& pile : row) count = count + indicator(equal(pile, size));
    same = same && equal(count, std::ranges::count(position.sizes(), size));
  }
  return same;
}

TEST(Translation, TheMovesAreThoseOfTheLiteralGame) {
  int with_moves = 0;
  check_property(120, [&] {
    const Budget budget;
    Store store(budget);
    const Game game(random_int(0, 5) == 0 ? Rules{static_cast<Transfer>(random_int(0, 3))}
                                          : random_written_rules({3, 9}));
    const bool ascends = uses_move_lemma(game) || random_int(0, 1) == 0;
    const std::vector<int> sizes = random_sizes(random_int(1, 3), 1, 4, ascends);
    SCOPED_TRACE(fmt::format("{} at {}", fmt::join(game.rules().moves, "; "), to_string(sizes)));
    std::set<Position> literal;
    game.moves(budget)(sizes, Twins::all, [&](const Move& move) {
      literal.emplace(move.result);
      return false;
    });
    RowAt at(store, sizes, 1, ascends);
    const auto reaches = [&](const std::function<Truth(const Successor&)>& is_wanted) {
      return at.meaning.of(some_move(store, game, at.row, Picks::all, is_wanted));
    };
    try {
      ASSERT_FALSE(reaches([&](const Successor& after) {
        Truth is_new = true;
        for (const Position& known : literal) is_new = is_new && !is_multiset(after.piles, known);
        return is_new;
      }));
    } catch (const Inexpressible&) {
      return;
    }
    with_moves += literal.empty() ? 0 : 1;
    for (const Position& known : literal) {
      ASSERT_TRUE(reaches([&](const Successor& after) { return is_multiset(after.piles, known); }))
          << to_string(known);
    }
  });
  EXPECT_GT(with_moves, 35);
}

TEST(Translation, ARuleFaultsWhereTheLiteralOneDoes) {
  const Budget budget;
  for (const char* rule :
       {"x -> x - [1, 2][d] for d in 0..x - 2", "x -> 1 / (x % 3) - 1 if x != 3",
        "x -> -1, 1 / (x % 4)", "x -> copies(x % 3, [0][j])",
        "x -> 0 for d in 3..x, e in 0..[1][d - 3]", "-> rest([0, 0, 1][r]) if n > 1",
        "x -> x - 1 if sum(4 / (r % 3)) > 0"}) {
    const Game game({.moves = {rule}});
    for (const std::vector<int>& sizes :
         std::vector<std::vector<int>>{{1}, {2}, {3}, {4}, {6}, {2, 1}, {3, 1}}) {
      Store store(budget);
      RowAt at(store, sizes, 1, false);
      bool faults = false;
      try {
        game.moves(budget)(sizes, Twins::all, [](const Move& /*move*/) { return false; });
      } catch (const BadInput&) {
        faults = true;
      }
      EXPECT_EQ(at.meaning.of(some_rule_faults(store, game, at.row, Picks::all)), faults)
          << rule << " at " << to_string(sizes);
    }
  }
}

}  // namespace
}  // namespace cairn::logic
