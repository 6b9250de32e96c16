// The guesser works on columns and bits. The claim evaluator, on the text of each phrase, is their
// plain twin.
#include <gtest/gtest.h>

#include "solver/testing.hpp"
#include "verifier/guess/search.hpp"

namespace cairn::guessing {
namespace {

std::vector<Example> random_sample(const std::string& claim_text) {
  const Claim claim = parse_claim(claim_text);
  std::vector<Example> sample(1);
  while (sample.size() < sample_rows) {
    const Position position(random_piles(6, 1, 40));
    if (position.pile_count() == 0) continue;
    sample.push_back({position, static_cast<int>(value_at(claim, position.sizes()).number)});
  }
  return sample;
}

Vocabulary some_vocabulary() { return Vocabulary(Game({.moves = {"x -> x - d for d in {3, 5}"}})); }

TEST(GuessTerms, EachColumnHoldsTheValuesOfItsPhrase) {
  check_property(1, [] {
    const std::vector<Example> sample = random_sample("0");
    Vocabulary vocabulary = some_vocabulary();
    const Budget budget;
    std::vector<std::pair<int, Column>> drawn;
    Features features(
        sample, false, vocabulary,
        [&](int term, const Column& column) {
          if (term < 400 || term % 11 == 0) drawn.emplace_back(term, column);
        },
        budget);
    for (int cost = 1; cost <= 6; ++cost) features.grow(cost, 1e8);
    ASSERT_GT(drawn.size(), 600);
    for (const auto& [term, column] : drawn) {
      const Claim claim = parse_claim(features.terms().phrase(term).text);
      for (int row = 1; row < sample_rows; row += 5) {
        const Value value = value_at(claim, sample[row].position.sizes());
        ASSERT_EQ(value.fault, Fault::none) << claim.text;
        ASSERT_EQ(value.number, column[row]) << claim.text << " at " << sample[row].position;
      }
    }
  });
}

TEST(GuessTerms, EachTestAndItsOppositeHoldOnTheirRows) {
  check_property(1, [] {
    const std::vector<Example> sample = random_sample("total % 5 in {1, 2, 4}");
    Vocabulary vocabulary = some_vocabulary();
    const Budget budget;
    Pieces pieces(sample, true, false, vocabulary, budget);
    for (int cost = 1; cost <= 4; ++cost) pieces.grow(1e8);
    ASSERT_GT(pieces.tests().size(), 500);
    for (const Piece& test : pieces.tests()) {
      const bool is_negated = random_int(0, 1) == 1;
      const Piece& other = pieces.tests()[random_int(0, 60)];
      const Claim alone = parse_claim(pieces.test_phrase(test.index, is_negated).text);
      const Claim both =
          parse_claim(pieces.difference_phrase(test.index, other.index, is_negated).text);
      for (int row = 1; row < sample_rows; row += 13) {
        const Piles sizes = sample[row].position.sizes();
        const bool holds = test.rows.has(row) != is_negated;
        ASSERT_EQ(value_at(alone, sizes).number, holds) << alone.text;
        ASSERT_EQ(value_at(both, sizes).number, holds != other.rows.has(row)) << both.text;
      }
    }
  });
}

// The examples need not come from a game.
std::string refit(const std::string& text, Wanted wanted) {
  const Claim claim = parse_claim(text);
  std::vector<Example> examples;
  for (const Position& position : all_positions(Bounds::box(5, 9))) {
    examples.push_back({position, static_cast<int>(value_at(claim, position.sizes()).number)});
  }
  const Budget budget;
  Search search(examples, wanted, Vocabulary(Game({})), budget);
  const std::optional<Fit> fit = search.best_fit(30, 2e8);
  if (!fit) return "none";
  const Claim found = parse_claim(fit->phrase.text);
  for (const Position& position : all_positions(Bounds::box(6, 11))) {
    const Example unseen{position, static_cast<int>(value_at(claim, position.sizes()).number)};
    if (!is_right_at(found, unseen, wanted == Wanted::losses)) return "wrong: " + found.text;
  }
  return found.text;
}

TEST(GuessSearch, FindsAClaimAgainInItsPlainestWords) {
  EXPECT_EQ(refit("sum(x % 2) == 0", Wanted::losses), "all(x % 2 == 0)");
  EXPECT_EQ(refit("xor(x / max) == 0", Wanted::losses), "count(x == max) % 2 == 0");
  EXPECT_EQ(refit("n == 0 || min % 2 == 1", Wanted::losses), "n == 0 || min % 2 == 1");
  EXPECT_EQ(refit("sum(x - 1)", Wanted::values), "total - n");
}

TEST(GuessSearch, FindsCasesThatHoldBeyondTheExamples) {
  for (const char* text :
       {"max == min ? n % 2 == 1 : xor(x) == 0", "paired || n % 2 == 1 && min > 2"}) {
    const std::string found = refit(text, Wanted::losses);
    EXPECT_TRUE(found != "none" && !found.starts_with("wrong")) << text << ": " << found;
  }
}

TEST(GuessSearch, FindsNothingInNoise) {
  EXPECT_EQ(refit("sum(pow(x + i, 5) * 7919 % 1009) % 101 < 50", Wanted::losses), "none");
}

}  // namespace
}  // namespace cairn::guessing
