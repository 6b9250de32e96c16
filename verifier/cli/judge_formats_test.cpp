// `cairn test` in other judges' formats and at their bounds, and the remedies that it names.
#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

class JudgeFormats : public CommandTest {
 protected:
  ShellResult test(const std::string& arguments) const {
    return shell("cairn test --timeout 60 " + arguments);
  }
  ShellResult test_tiny(const std::string& arguments) const {
    return test("--piles 3 --max-size 3 " + arguments);
  }
  ShellResult test_by_rule(const std::string& arguments) const {
    return test("--by-rule --piles 3000 --max-size 1e18 --samples 600 " + arguments);
  }
};

TEST_F(JudgeFormats, EachFramingPassesARightProgramAndRefutesAWrongOne) {
  for (const auto& [options, format, input] : std::vector<std::array<std::string, 3>>{
           {"--framing count --win Alice --loss Bob", "count", "1\n3\n1 2 3\n"},
           {"--framing count --win 'Case #{case}: Alice' --loss 'Case #{case}: Bob'", "numbered",
            "1\n3\n1 2 3\n"},
           {"--framing zero", "poj", "3\n1 2 3\n0\n"},
           {"--framing eof", "poj", "3\n1 2 3\n"},
           {"--format spoj", "spoj", "3 1 2 3\n"},
           {"--framing single --win First --loss Second", "single", "3\n1 2 3\n"}}) {
    EXPECT_EQ(test_tiny(options + " -- contestant right " + format).exit, 0) << options;
    const ShellResult wrong = test_tiny("--json " + options + " -- contestant nim " + format);
    EXPECT_EQ(wrong.exit, 1) << options;
    EXPECT_EQ(wrong.json()["input"], input);
  }
}

TEST_F(JudgeFormats, SpojPutsACaseOnOneLineAndHasItsOwnBounds) {
  save("by-lines.sh", "while read -r line; do echo \"$line\" | contestant right spoj; done");
  EXPECT_EQ(test("--format spoj --piles 2 --max-size 2 --samples 0 -- sh by-lines.sh").exit, 0);
  const Json json = test("--format spoj --json --samples 8 -- contestant right spoj").json();
  EXPECT_EQ(json["verdict"], "verified");
  EXPECT_EQ(json["sampled"]["most_piles"], 100'000);
  EXPECT_EQ(json["sampled"]["largest_size"], 1'000'000'000);
}

TEST_F(JudgeFormats, OneCaseARunTakesAFewHundredRunsAndFewerOfASlowProgram) {
  const std::string single = "--json --threads 2 --framing single --win First --loss Second -- ";
  const auto cases = [](const ShellResult& result) {
    EXPECT_EQ(result.exit, 0) << result.out;
    return std::stoi(result.json()["cases"].get<std::string>());
  };
  EXPECT_LE(cases(test(single + "contestant right single")), 400);
  // Only its first two runs are slow, which spares this test the wait.
  const int eased = cases(test(
      single +
      "sh -c '[ -e b ] || { [ -e a ] && touch b; touch a; sleep 0.4; }; contestant right single'"));
  EXPECT_GE(eased, 10);
  EXPECT_LE(eased, 30);
}

TEST_F(JudgeFormats, ConstantsAreDrawnForEachCaseAndAGameFileServes) {
  save("game.toml",
       "move = 'x -> x - d for d in 1..K'\nlet = { K = '1..6' }\nlayout = 'n K / sizes'\n"
       "piles = 3\nmax-size = 20\nclaim = 'xor(x % (K + 1)) == 0'\n");
  const ShellResult right = test("--game game.toml -- contestant take-up-to-k with-k");
  EXPECT_EQ(right.exit, 0) << right.out << right.err;
  EXPECT_THAT(right.out, HasSubstr("--let K=1..6 (6 settings)"));
  EXPECT_EQ(test("--game game.toml --json -- contestant nim with-k").json()["input"],
            "1 1\n2\n0 0\n");
  EXPECT_THAT(test("--let K=1..6 -- contestant").err, HasSubstr("the layout must name it"));
}

TEST_F(JudgeFormats, AFixedNumberOfPilesAndAFilterLimitTheCases) {
  // With two piles, and with piles of one size, the judge's game has the losses of Nim.
  EXPECT_EQ(
      test("--layout 'size size' --max-size 20 --empty-piles -- contestant nim two-piles").exit, 0);
  EXPECT_EQ(test("--piles 5 --max-size 5 --where 'distinct == 1' -- contestant nim").exit, 0);
  EXPECT_EQ(test_tiny("--where 'n > 3' -- contestant").exit, 2);
}

TEST_F(JudgeFormats, BoundsAreReadAsStatementsGiveThem) {
  const auto gen = [&](const std::string& size) {
    return shell(
        "cairn gen --json --out data --files 1 --cases-per-file 2 --piles 1 --max-total 9 "
        "--max-size " +
        size);
  };
  for (const std::string size : {"2e5", "2E5", "'2 * 10^5'", "2^18-62144", "200000"}) {
    EXPECT_EQ(gen(size).json()["bounds"]["max_size"], 200'000) << size;
  }
  for (const std::string size : {"1e19", "2^64", "1e-3", "1.5e3", "e5", "2^5x", "1,000"}) {
    EXPECT_EQ(gen(size).exit, 2) << size;
  }
}

TEST_F(JudgeFormats, ASumOfPilesIsSearchedAtAJudgesBounds) {
  const Json json =
      test("--json --transfer none --piles 5000 --max-size 100000 --samples 300 -- contestant nim")
          .json();
  EXPECT_EQ(json["verdict"], "verified");
  EXPECT_EQ(json["sampled"]["most_piles"], 5000);
  EXPECT_EQ(json["sampled"]["by_claim"], "0");
}

TEST_F(JudgeFormats, ByRuleSaysWhichAnswersRestOnTheClaimAndRefusesAFalseOne) {
  const ShellResult right = test_by_rule("-- contestant");
  EXPECT_EQ(right.exit, 0);
  EXPECT_THAT(right.out,
              ::testing::ContainsRegex("[0-9] from search, [0-9]+ from the claim alone"));
  const ShellResult refused = test_by_rule("--claim 'xor(x) == 0' -- touch ran");
  EXPECT_EQ(refused.exit, 2);
  EXPECT_THAT(refused.err, HasSubstr("(1, 2, 3) is a win"));
  EXPECT_EQ(test_by_rule("--claim 'paired && n < 9' -- touch ran").exit, 2);
  EXPECT_FALSE(exists(path("ran")));
  EXPECT_THAT(test("--max-size 1e18 -- contestant").err, HasSubstr("--by-rule"));
}

TEST_F(JudgeFormats, AClaimIsCheckedPastALargeConstantOrElseThatIsSaid) {
  const std::string game =
      "--move 'x -> x - d for d in 1..K' --claim 'xor(x) == 0' --samples 0 --by-rule --max-size "
      "1e18 --let K=";
  EXPECT_THAT(test(game + "200000 -- contestant nim").err, HasSubstr("(200001) is a loss"));
  EXPECT_THAT(test(game + "1e12 -- contestant nim").out,
              HasSubstr("beware   the rules mention 1,000,000,000,000"));
}

TEST_F(JudgeFormats, FaultsOfLargeCasesAreFoundAndShrunk) {
  const auto piles = [&](const std::string& behaviour) {
    return test_by_rule("--json -- contestant " + behaviour).json()["counterexamples"][0]["piles"];
  };
  EXPECT_EQ(piles("32-bits"), Json({1LL << 32}));
  const auto rounded = piles("doubles").get<std::vector<std::int64_t>>();
  EXPECT_EQ(rounded.size(), 2);
  EXPECT_THAT(rounded, ::testing::Each(::testing::Lt((1LL << 53) + 8)));
  for (const std::string behaviour : {"array-of-1005", "reads-1005"}) {
    EXPECT_THAT(test_by_rule("-- contestant " + behaviour).out,
                HasSubstr("\n  (1,006 piles of 1)\n"));
  }
}

TEST_F(JudgeFormats, AProgramInAnotherFormatIsToldItsOptions) {
  for (const auto& [format, remedy] : std::vector<std::array<std::string, 2>>{
           {"count", "add --framing count --win Alice --loss Bob\n"},
           {"numbered",
            "add --framing count --win 'Case #{case}: Alice' --loss 'Case #{case}: Bob'\n"},
           {"single", "add --framing single --win First --loss Second\n"},
           {"spoj", "add --format spoj\n"}}) {
    EXPECT_THAT(test_tiny("-- contestant right " + format).out, HasSubstr(remedy));
  }
  EXPECT_THAT(test_tiny("-- contestant nim").out, Not(HasSubstr("another format")));
}

TEST_F(JudgeFormats, AProgramThatOpensFilesIsToldTheirNames) {
  EXPECT_THAT(test_tiny("-- \"$(command -v contestant)\" named-files").out,
              HasSubstr("add --input-file stones.in --output-file stones.out\n"));
}

TEST_F(JudgeFormats, AProgramThatCannotStartIsToldWhy) {
  shell("ln -s \"$(command -v contestant)\" a.out; touch a.cpp a.py plain");
  save("windows", "#!/usr/bin/env sh\r\ncontestant\r\n");
  for (const auto& [command, remedy] :
       std::vector<std::array<std::string, 2>>{{"a.out", "write ./a.out"},
                                               {"a.cpp", "g++ -O2 a.cpp"},
                                               {"./a.py", "python3 ./a.py"},
                                               {"./plain", "chmod +x ./plain"},
                                               {"'python3 a.py'", "leave out the quotes"},
                                               {"./windows", "CRLF"}}) {
    const ShellResult result = test_tiny("-- " + command);
    EXPECT_EQ(result.exit, 2) << command;
    EXPECT_THAT(result.err, HasSubstr(remedy));
  }
}

TEST_F(JudgeFormats, ASanitizersReportIsShownFromItsStart) {
  save("report.sh",
       "seq 3000; echo '==1==ERROR: AddressSanitizer: heap-buffer-overflow'; echo '#0 in main "
       "a.cpp:7';"
       "seq 300; echo 'SUMMARY: AddressSanitizer: a.cpp:7'; seq 2000");
  const ShellResult result = test_tiny("-- sh -c 'sh report.sh >&2; exit 1'");
  EXPECT_THAT(result.out, HasSubstr("heap-buffer-overflow\n  #0 in main a.cpp:7\n"));
  EXPECT_THAT(result.out, HasSubstr("SUMMARY: AddressSanitizer"));
}

TEST_F(JudgeFormats, DataThatCairnWroteNamesItsGameAndShowsTheCase) {
  shell(
      "cairn gen --move 'x -> x - d for d in 1..K' --let K=1..2 --layout 'n K / sizes' --piles 1 "
      "--max-size 2 --out data");
  const ShellResult wrong = test("--data data -- contestant nim with-k");
  EXPECT_THAT(wrong.out, HasSubstr("with the piles (2) and K=1."));
  EXPECT_THAT(wrong.out, HasSubstr("game     --move 'x -> x - d for d in 1..K' --let K=1..2"));
}

TEST_F(JudgeFormats, ExistingFilesAreRunAsTheyAre) {
  shell("mkdir -p data/secret");
  save("data/1.in", "1\n5\n0\n");
  save("data/1.out",
       "\xef\xbb\xbf"
       "1\r\n");
  save("data/secret/2.in", "2\n1 1\n3\n1 2 3\n0\n");
  EXPECT_THAT(test("--data data -- contestant").err, HasSubstr("2.in has no .ans"));
  save("data/secret/2.ans", "0\n1\n");
  const ShellResult right = test("--data data -- contestant");
  EXPECT_THAT(right.out, HasSubstr("verified: the program passed all 2 files"));
  EXPECT_THAT(right.out, ::testing::ContainsRegex("slowest .*, on data/.*in"));
  const ShellResult wrong = test("--data data -- contestant nim");
  EXPECT_EQ(wrong.exit, 1);
  EXPECT_THAT(wrong.out, HasSubstr("refuted: wrong answer, on data/secret/2.in"));
  EXPECT_THAT(wrong.out, HasSubstr("line 3, with the piles (1, 2, 3)"));
  EXPECT_EQ(shell("mkdir none; cairn test --data none -- contestant").exit, 2);
}

}  // namespace
}  // namespace cairn
