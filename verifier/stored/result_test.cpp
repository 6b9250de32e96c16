#include "verifier/stored/result.hpp"

#include <fstream>
#include <gtest/gtest.h>

#include "solver/testing.hpp"
#include "verifier/stored/tables.hpp"

namespace cairn {
namespace {

// What Cairn 0.1.0 wrote.
std::filesystem::path old_file(const std::string& name) {
  return source_folder / "verifier/fixtures/0.1.0" / name;
}

std::string written_again(const std::filesystem::path& file) {
  std::string text;
  read_results(file, TornLine::refuse, Budget(), [&](const auto& question, const Result& result) {
    ResultWriter(*question).write(result, [&](std::string_view more) { text += more; });
    text += "\n";
  });
  return text;
}

TEST(StoredResult, VersionOneIsWrittenAgainByteForByte) {
  for (const char* name : {"verify/result.json", "sweep/sweep.jsonl", "baseline.jsonl"}) {
    EXPECT_EQ(written_again(old_file(name)), read_file(old_file(name)));
  }
}

TEST(StoredResult, VersionOneGivesTheSameTables) {
  std::string rows;
  std::string listed;
  const auto take = [&](const auto& question, const Result& result) {
    const ResultTables tables(*question);
    if (rows.empty()) rows = tables.results_header();
    if (listed.empty()) listed = tables.counterexamples_header();
    rows += tables.results_row(result);
    tables.write_counterexamples(result, [&](std::string_view row) { listed += row; });
  };
  read_results(old_file("sweep/sweep.jsonl"), TornLine::refuse, Budget(), take);
  EXPECT_EQ(rows, read_file(old_file("sweep/sweep.csv")));
  EXPECT_EQ(listed, read_file(old_file("sweep/counterexamples.csv")));
}

TEST(StoredResult, AnOldInconclusiveResultWithACounterexampleIsRefuted) {
  std::vector<Verdict> verdicts;
  read_results(old_file("unfinished.jsonl"), TornLine::refuse, Budget(),
               [&](const auto& /*question*/, const Result& result) {
                 verdicts.push_back(result.found.verdict);
               });
  EXPECT_EQ(verdicts,
            (std::vector{Verdict::refuted, Verdict::inconclusive, Verdict::inconclusive}));
}

TEST(StoredResult, VersionTwoHoldsTheWholeQuestion) {
  const Rules rules{.lost_at = {Position(std::vector{2, 3})},
                    .moves = {"-> rest(r - 1)", "x -> x - K"},
                    .constants = {{"K", 3}}};
  const Question asked{rules,
                       Bounds::box(2, 6),
                       parse_claim("total % K", rules.constants),
                       Engine::reference,
                       5,
                       parse_claim("n == 2"),
                       Measure::distance};
  const Verification found = verify(asked);
  ASSERT_EQ(found.counterexamples.size(), 5);
  const ScratchFolder scratch;
  const auto file = scratch.path() / "result.json";
  write_file(file, file,
             [&](const Sink& sink) { ResultWriter(asked).write({asked.bounds, found}, sink); });

  EXPECT_EQ(written_again(file), read_file(file) + "\n");
  read_results(file, TornLine::refuse, Budget(), [&](const auto& question, const Result& result) {
    EXPECT_EQ(question->rules, rules);
    EXPECT_EQ(difference(*question, asked), "");
    EXPECT_EQ(result.found.solved, found.solved);
    EXPECT_EQ(result.found.counts->solved, found.counts->solved);
    for (std::size_t at = 0; at < 5; ++at) {
      const Counterexample& read = result.found.counterexamples[at];
      const Counterexample& made = found.counterexamples[at];
      EXPECT_EQ(std::tie(read.move, read.value, read.claimed),
                std::tie(made.move, made.value, made.claimed));
    }
  });
}

TEST(StoredResult, OnlyALastLineThatIsCutShortIsDropped) {
  const std::string line = read_file(old_file("verify/result.json"));
  const std::string torn = line.substr(0, line.find("\"claim\""));
  const ScratchFolder scratch;
  const auto read = [&](const std::string& text) {
    std::ofstream(scratch.path() / "lines") << text;
    int count = 0;
    const std::size_t dropped = read_results(scratch.path() / "lines", TornLine::drop, Budget(),
                                             [&](const auto&, const Result&) { ++count; });
    return std::pair(count, dropped);
  };
  EXPECT_EQ(read(line + torn), std::pair(1, torn.size()));
  EXPECT_EQ(read(line + line.substr(0, line.size() - 1)), std::pair(2, std::size_t{0}));
  EXPECT_THROW(read(torn + "\n" + line), BadInput);
}

}  // namespace
}  // namespace cairn
