// Games from contests and from the literature. Their counts come from a separate literal search.
#include <fstream>

#include <nlohmann/json.hpp>

#include "solver/testing.hpp"
#include "verifier/verify.hpp"

namespace cairn {
namespace {

constexpr int listed_games = 39;

nlohmann::json listed_game(int index) {
  std::ifstream lines(source_folder / "verifier/fixtures/games.jsonl");
  std::vector<nlohmann::json> rows;
  for (std::string line; std::getline(lines, line);) rows.push_back(nlohmann::json::parse(line));
  EXPECT_EQ(rows.size(), listed_games);
  return rows.at(index);
}

Question listed_question(const nlohmann::json& row, int scale) {
  Question question{.bounds = Bounds::box(row["piles"], scale * row["max_size"].get<int>())};
  const std::vector<std::string> words = row["options"];
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--misere") {
      question.rules.misere = true;
    } else if (*word == "--move") {
      question.rules.moves.push_back(*++word);
    } else if (*word == "--where") {
      question.where = parse_claim(*++word);
    } else {
      const std::size_t equals = (++word)->find('=');
      question.rules.constants[word->substr(0, equals)] = std::stoi(word->substr(equals + 1));
    }
  }
  if (!row["claim"].is_null())
    question.claim = parse_claim(row["claim"].get<std::string>(), question.rules.constants);
  return question;
}

class ListedGames : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, ListedGames, ::testing::Range(0, listed_games));

TEST_P(ListedGames, HaveTheirCountsOnEachEngineAndTheirClaimsAtTwiceTheSize) {
  const nlohmann::json row = listed_game(GetParam());
  SCOPED_TRACE(row["game"].get<std::string>());
  Question question = listed_question(row, 1);
  std::set<std::uint64_t> digests;
  for (const Engine engine : able_engines(Game(question.rules), {})) {
    question.engine = engine;
    const Verification result = verify(question);
    ASSERT_TRUE(result.counts) << to_string(engine) << ": " << result.reason;
    EXPECT_EQ(result.counts->positions, row["positions"].get<int>()) << to_string(engine);
    EXPECT_EQ(result.counts->losing, row["losing"].get<int>()) << to_string(engine);
    digests.insert(result.counts->solved.digest.value());
  }
  EXPECT_EQ(digests.size(), 1);
  if (row["claim"].is_null()) return;
  const Verification doubled = verify(listed_question(row, CAIRN_SANITIZED ? 1 : 2));
  EXPECT_EQ(doubled.verdict, Verdict::verified) << doubled.reason;
}

}  // namespace
}  // namespace cairn
