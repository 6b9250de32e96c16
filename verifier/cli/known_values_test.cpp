// Figures that were worked out without Cairn: by separate literal searches, by closed forms and
// dynamic programming, and, for the solved counts of the first three rows, by GamesmanOne.
#include <fmt/format.h>

#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

struct KnownValue {
  const char* options;
  const char* counts;  // positions, losing, solved positions, solved losing, counterexamples
  const char* smallest_counterexample;
  const char* engines;  // those that can reach it
};

const std::vector<KnownValue> known_values = {
    {"--piles 4 --max-size 10", "1001 66 7386 121 0", "", "diagram table reference"},
    {"--piles 6 --max-size 6", "924 84 19725 274 0", "", "diagram table reference"},
    {"--piles 10 --max-size 4", "1001 126 115305 1125 0", "", "diagram table"},
    {"--piles 6 --max-size 50", "32468436 23426 1743334866 100451 0", "", "diagram table"},
    {"--piles 10 --max-size 100", "46897636623981 96560646 99956279219002873 2348970325 0", "",
     "diagram"},
    {"--piles 10 --max-size 100 --claim 'xor(x) == 0'",
     "46897636623981 96560646 99956279219002873 2348970325 366338519607", "[1,2,3]", "diagram"},
    {"--piles 6 --max-size 6 --misere", "924 83 19725 273 7", "[]", "diagram table reference"},
    {"--piles 2 --max-size 6 --lost-at 1,9", "28 6 49 7 1", "[6,6]", "diagram table reference"},
    {"--piles 4 --max-size 10 --lost-at 1,2,4", "1001 65 7386 120 7", "[1,2,4]",
     "diagram table reference"},
    {"--piles 5 --max-size 8 --lost-at 3 --lost-at 2,2,5", "1287 50 17338 126 29", "[3]",
     "diagram table reference"},
    {"--piles 4 --max-size 12 --transfer one", "1820 91 14147 169 0", "", "table reference"},
    {"--piles 5 --max-size 6 --transfer one", "462 29 5326 79 1", "[1,2,3,4,5]", "table reference"},
    {"--piles 6 --max-size 10 --transfer one", "8008 307 241502 1278 21", "[1,2,3,4,5]",
     "table reference"},
    {"--piles 6 --max-size 8 --transfer merge", "3003 291 78701 1974 126", "[1,2,3,4]",
     "table reference"},
    {"--piles 6 --max-size 8 --transfer none", "3003 291 78701 2563 126", "[1,2,3]",
     "heap table reference"},
    {"--piles 6 --max-size 8 --transfer none --misere", "3003 290 78701 2562 133", "[]",
     "table reference"},
};

class KnownValues : public CommandTest, public ::testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(, KnownValues, ::testing::Range(0, static_cast<int>(known_values.size())));

TEST_P(KnownValues, HoldOnEachEngineThatReachesThem) {
  const KnownValue& known = known_values[GetParam()];
  std::set<std::string> evidence;
  std::istringstream engines(known.engines);
  for (std::string engine; engines >> engine;) {
    SCOPED_TRACE(fmt::format("{} --engine {}", known.options, engine));
    const ShellResult run =
        shell(fmt::format("cairn verify {} --engine {} --json", known.options, engine));
    const Json result = run.json();
    std::string counts;
    for (const char* name :
         {"positions", "losing", "solved_positions", "solved_losing", "counterexample_count"}) {
      counts += (counts.empty() ? "" : " ") + result[name].get<std::string>();
    }
    EXPECT_EQ(counts, known.counts);
    const Json& listed = result["counterexamples"];
    EXPECT_EQ(listed.empty() ? "" : listed[0]["piles"].dump(), known.smallest_counterexample);
    EXPECT_EQ(result["verdict"], listed.empty() ? "verified" : "refuted");
    EXPECT_EQ(run.exit, listed.empty() ? 0 : 1);
    evidence.insert(result["digest"].dump() + listed.dump());
  }
  EXPECT_EQ(evidence.size(), 1);
}

}  // namespace
}  // namespace cairn
