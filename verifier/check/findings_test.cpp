#include "solver/diagram/diagram.hpp"
#include "solver/solve.hpp"
#include "verifier/check/testing.hpp"
#include "verifier/check/ways.hpp"

namespace cairn {
namespace {

Findings check_plainly(const Solution& solution, const PlainClaim& claim,
                       const std::optional<PlainClaim>& where, const Check& check) {
  Findings findings;
  for (const Position& position : all_positions(check.bounds)) {
    try {
      if (where && where->value(position.sizes(), 0) == 0) {
        findings.left_out += 1;
        continue;
      }
      long said = claim.value(position.sizes(), 0);
      if (solution.measure() == Measure::outcome) said = said != 0 ? 1 : 0;
      if (said != solution.value(position) && ++findings.wrong <= check.wanted) {
        findings.smallest_wrong.push_back(position);
      }
    } catch (const PlainClaim::NoValue&) {
      return {0, 0, 0, {}, position};
    }
    findings.positions += 1;
    findings.losing += solution.outcome(position) == Outcome::loss ? 1 : 0;
  }
  return findings;
}

void require_same_findings(const Findings& found, const Findings& expected) {
  RC_ASSERT(found.fault == expected.fault);
  if (expected.fault) return;
  RC_ASSERT(found.smallest_wrong == expected.smallest_wrong);
  RC_ASSERT(found == expected);
}

// Half the claims are nearly right, so that their few counterexamples lie deep.
PlainClaim random_guess() {
  PlainClaim noise = random_claim(3);
  if (random_int(0, 1) == 0) return noise;
  const long rare = random_int(5, 30);
  return {"paired != (" + noise.text + " == " + std::to_string(rare) + ")",
          [=](Piles piles, int index) {
            bool paired = piles.size() % 2 == 0;
            for (std::size_t at = 0; paired && at < piles.size(); at += 2) {
              paired = piles[at] == piles[at + 1];
            }
            return paired != (noise.value(piles, index) == rare);
          }};
}

Bounds random_check_bounds() {
  const int piles = random_int(0, 6);
  const int size = random_int(0, piles <= 1 ? 200 : (piles == 2 ? 70 : 36 / piles));
  return {piles, size, random_int(0, 2) != 0 ? piles * size : random_int(0, 40)};
}

// Any set of losses, which gives them a word at a time or only lists them.
class GivenLosses final : public Solution {
 public:
  GivenLosses(std::function<bool(const Position&)> loses, const Bounds& bounds, bool gives_words)
      : Solution({Game({}), bounds}, ""), loses_(std::move(loses)), gives_words_(gives_words) {}

  bool read_losses(Piles prefix, int piles, int least, int most,
                   std::span<std::uint64_t> bits) const override {
    std::vector<int> sizes(prefix.begin(), prefix.end());
    sizes.resize(prefix.size() + piles, least);
    for (std::size_t at = 0; gives_words_; ++at) {
      if (outcome(Position(sizes)) == Outcome::loss) bits[at / 64] |= std::uint64_t{1} << at % 64;
      const auto full = std::find(sizes.end() - piles, sizes.end(), most);
      if (full == sizes.end() - piles) break;
      std::fill(full - 1, sizes.end(), full[-1] + 1);
    }
    return gives_words_;
  }

 private:
  bool is_loss(const Position& position) const override { return loses_(position); }

  std::function<bool(const Position&)> loses_;
  bool gives_words_;
};

TEST(Checks, TheSharedEvaluatorAgreesWithThePlainOne) {
  check_property(3000, [] {
    const PlainClaim plain = random_claim(random_int(1, 4));
    RC_LOG() << plain.text;
    const Claim claim = parse_claim(plain.text);
    for (int tries = 0; tries < 4; ++tries) {
      const Position position(random_piles(5, 1, *rc::gen::element(3, 12, 1000)));
      RC_LOG() << position;
      const Value value = value_at(claim, position.sizes());
      try {
        RC_ASSERT(plain.value(position.sizes(), 0) == value.number);
        RC_ASSERT(value.fault == Fault::none);
      } catch (const PlainClaim::NoValue&) {
        RC_ASSERT(value.fault != Fault::none);
      }
    }
  });
}

TEST(Checks, EveryWayAgreesWithPlainEvaluationOnRandomClaimsAndFilters) {
  const std::array<Budget, 2> budgets = {Budget({.threads = 1}), Budget({.threads = 3})};
  int guessed = 0;
  check_property(600, [&] {
    const Bounds bounds = random_check_bounds();
    const Budget& budget = budgets[random_int(0, 1)];
    const Rules rules =
        random_int(0, 1) == 0 ? Rules() : random_rules(Transfer::any, bounds.domain());
    const PlainClaim plain = random_guess();
    const auto where = random_int(0, 2) == 0 ? std::optional(random_claim(2)) : std::nullopt;
    const Claim claim = parse_claim(plain.text);
    const Claim filter = parse_claim(where ? where->text : "1");
    const Check check{claim, bounds, *rc::gen::element<std::size_t>(0, 1, 10, 5000),
                      where ? &filter : nullptr};
    RC_LOG() << claim.text << " where " << filter.text << ", " << describe(bounds);

    const auto diagram = solve(rules, bounds.domain(), Engine::diagram, budget);
    const Findings expected = check_plainly(*diagram, plain, where, check);
    require_same_findings(check_one_by_one(*diagram, check, budget), expected);
    const std::optional<FlatClaim> flat = flatten(check, Measure::outcome);
    if (!flat || flat->guesses > 300) return;
    guessed += flat->guesses > 1 ? 1 : 0;
    const GivenLosses given(
        [&](const Position& at) { return diagram->outcome(at) == Outcome::loss; }, bounds,
        random_int(0, 1) == 0);
    require_same_findings(check_by_walking(given, check, *flat, budget), expected);
    require_same_findings(check_by_counting(*diagram, check, *flat, budget).value(), expected);
  });
  EXPECT_GT(guessed, 10);
}

TEST(Checks, AWalkReadsEachEnginesOwnBitsRightly) {
  const Budget budget({.threads = 2});
  const Game game({.moves = {"x -> x - d for d in {1, 3, 4}"}});
  const Claim claim = parse_claim("xor(x % 7) == 0");
  for (const Bounds& solved : {Bounds::box(2, 150), Bounds::box(6, 13), Bounds{7, 20, 40}}) {
    for (const Engine engine : {Engine::heap, Engine::table}) {
      const auto solution = solve(game, solved, {engine}, budget);
      for (const Bounds& part : {solved, Bounds{solved.piles, solved.max_size - 3, 33}}) {
        const Check check{claim, part, 20};
        EXPECT_EQ(check_by_walking(*solution, check, *flatten(check, Measure::outcome), budget),
                  check_one_by_one(*solution, check, budget))
            << to_string(engine) << ", " << describe(part);
      }
    }
  }
}

TEST(Checks, ClaimsAboutTheValuesOfASumAgreeWithPlainEvaluation) {
  const Budget budget;
  const Game game({.moves = {"x -> x - d for d in {1, 3, 4}"}});
  const auto solution = solve(game, Bounds::box(6, 200), {Engine::heap, Measure::grundy}, budget);
  check_property(150, [&] {
    const PlainClaim plain = random_claim(3);
    const Claim claim = parse_claim(plain.text);
    const Check check{claim, random_check_bounds(), 10};
    RC_LOG() << claim.text << ", " << describe(check.bounds);
    const Findings expected = check_plainly(*solution, plain, {}, check);
    require_same_findings(run_check(*solution, check, budget), expected);
    const std::optional<FlatClaim> flat = flatten(check, Measure::grundy);
    if (!flat || flat->guesses > 300) return;
    if (const auto counted = check_by_counting(*solution, check, *flat, budget)) {
      require_same_findings(*counted, expected);
    }
  });
}

TEST(Checks, CellsCountedTogetherAreAsEachAlone) {
  const Budget budget({.threads = 1});
  int answered = 0;
  check_property(120, [&] {
    const int piles = random_int(1, 5);
    const int size = random_int(1, 12);
    const Bounds whole{piles, size, *rc::gen::element(size, 2 * size, piles * size)};
    const auto solution =
        solve(random_rules(Transfer::any, whole.domain()), whole.domain(), Engine::diagram, budget);
    const Claim claim = parse_claim(random_guess().text);
    const Claim filter = parse_claim(random_int(0, 1) == 0 ? "1" : random_claim(1).text);
    std::vector<Bounds> cells(12);
    for (Bounds& cell : cells) {
      const int limit = random_int(0, size);
      cell = {random_int(0, piles), limit, random_int(0, 1) == 0 ? limit : whole.max_total};
    }
    const auto together = check_together(*solution, {claim, whole, 4, &filter}, cells, budget);
    for (std::size_t at = 0; at < cells.size(); ++at) {
      if (!together[at]) continue;
      ++answered;
      RC_LOG() << claim.text << ", " << describe(cells[at]) << " of " << describe(whole) << "\n";
      require_same_findings(*together[at],
                            check_one_by_one(*solution, {claim, cells[at], 4, &filter}, budget));
    }
  });
  EXPECT_GT(answered, 100);
}

// Large enough for both to use their threads, and for the walk to run out of room for its stages.
TEST(Checks, WalkingAndCountingAgreeInLargerBounds) {
  const Budget budget({.threads = 3});
  const auto diagram = solve({.lost_at = {{3, 8, 20}}}, {7, 180}, Engine::diagram, budget);
  for (const Bounds& bounds : {Bounds{7, 22, 120}, Bounds::box(6, 30)}) {
    for (const char* text : {"xor(x) == 0", "paired != (sum(x * x * x) / 10 == 900)",
                             "(total - n - count(x > 4)) % 3 == 0",
                             "paired != (count(x == max) == 3 && mex(x - 4) == 2)"}) {
      const Claim claim = parse_claim(text);
      const Check check{claim, bounds, 25};
      const FlatClaim flat = flatten(check, Measure::outcome).value();
      const Findings counted = check_by_counting(*diagram, check, flat, budget).value();
      EXPECT_EQ(counted.positions, count_positions(bounds, budget));
      EXPECT_EQ(counted.smallest_wrong.size(), 25);
      EXPECT_EQ(counted, check_by_walking(*diagram, check, flat, budget)) << text;
    }
  }
}

LossDiagram diagram_of(const std::set<Position>& losses, Domain domain, const Budget& budget) {
  NodeStore store(budget);
  const int columns = domain.piles + 1;
  std::vector<NodeId> layers(static_cast<std::size_t>(columns) * (domain.max_total + 1));
  for (const Position& loss : losses) {
    NodeId& layer = layers[loss.total_stones() * columns + loss.pile_count()];
    layer = store.unite(layer, store.singleton(loss));
  }
  return {{Game({}), Bounds::of(domain)}, std::move(store), std::move(layers), columns};
}

TEST(Checks, EachWayReportsExactlyTheOutcomeThatWasFlipped) {
  const Budget budget;
  const Claim paired = parse_claim("paired");
  const Check check{paired, Bounds::box(4, 6), 10};
  const FlatClaim flat = flatten(check, Measure::outcome).value();
  const Domain domain = check.bounds.domain();
  const std::vector<Position> truth =
      all_losses(*solve({}, domain, Engine::table, budget), Bounds::of(domain));
  for (const Position& flipped : all_positions(check.bounds)) {
    std::set<Position> losses(truth.begin(), truth.end());
    const bool was_lost = losses.erase(flipped) == 1;
    if (!was_lost) losses.insert(flipped);
    const Findings expected{210, was_lost ? 27 : 29, 1, {flipped}};
    const LossDiagram diagram = diagram_of(losses, domain, budget);
    const GivenLosses words([&](const Position& at) { return losses.contains(at); }, check.bounds,
                            true);
    EXPECT_EQ(check_one_by_one(diagram, check, budget), expected);
    EXPECT_EQ(check_by_walking(diagram, check, flat, budget), expected);
    EXPECT_EQ(check_by_walking(words, check, flat, budget), expected);
    EXPECT_EQ(check_by_counting(diagram, check, flat, budget), expected);
  }
}

TEST(Checks, ACountGivesUpPastItsLimitOnStates) {
  const Budget budget;
  const Claim claim = parse_claim("xor(x) == 0");
  const Check check{claim, Bounds::box(4, 20)};
  const FlatClaim flat = flatten(check, Measure::outcome).value();
  const auto diagram = solve({}, check.bounds.domain(), Engine::diagram, budget);
  EXPECT_TRUE(check_by_counting(*diagram, check, flat, budget, 32));
  EXPECT_FALSE(check_by_counting(*diagram, check, flat, budget, 31));
}

}  // namespace
}  // namespace cairn
