// `cairn gen --package`, its validator, and the programs that its data must pass and fail.
#include <fmt/format.h>

#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

class JudgePackage : public CommandTest {
 protected:
  ShellResult gen(const std::string& arguments) const {
    return shell("cairn gen --package --out pack --timeout 60 " + arguments);
  }

  // Writes a package, builds its validator, and checks that it accepts all the data.
  void build_validator(const std::string& arguments) const {
    const ShellResult result = gen(arguments);
    ASSERT_EQ(result.exit, 0) << result.err;
    const ShellResult built = shell("c++ -o validate pack/input_validators/validate.cpp");
    ASSERT_EQ(built.exit, 0) << built.err;
    EXPECT_EQ(shell("for f in pack/data/*/*.in; do ./validate <$f; echo $?; done | sort -u").out,
              "42\n");
  }

  bool is_valid(const std::string& input) const { return shell("./validate", input).exit == 42; }
};

TEST_F(JudgePackage, HasEveryPartAndKeepsWhatTheSetterEdited) {
  save("right.py", "exec contestant\n");
  EXPECT_EQ(gen("--files 2 --accept 'sh right.py' --reject 'contestant nim'").exit, 0);
  EXPECT_EQ(shell("cd pack; echo $(find * -type f | LC_ALL=C sort)").out,
            "data/sample/1.ans data/sample/1.in data/secret/01.ans data/secret/01.in "
            "data/secret/02.ans data/secret/02.in gen.json input_validators/validate.cpp "
            "problem.yaml problem_statement/problem.en.tex submissions/accepted/right.py\n");
  EXPECT_EQ(shell("sort pack/data/sample/1.ans").out, "0\n0\n1\n1\n");
  EXPECT_LT(file("pack/data/sample/1.in").size(), 60);
  EXPECT_THAT(file("pack/problem.yaml"), HasSubstr("name: \"pack\"\n"));

  save("pack/problem.yaml", "name: Mine\n");
  EXPECT_THAT(gen("--files 2 --seed 2").out, HasSubstr("Kept your own problem.yaml"));
  EXPECT_EQ(file("pack/problem.yaml"), "name: Mine\n");
}

TEST_F(JudgePackage, ARerunLosesNoSubmissionAndIsNeverFlat) {
  shell(
      "touch -d yesterday a.cpp; touch -d tomorrow b.cpp; for p in a b; do cp \"$(command -v "
      "contestant)\" $p; done");
  const std::string tiny = "--files 1 --piles 3 --max-size 3 ";
  const auto submissions = [&] { return shell("cd pack/submissions; echo */*").out; };
  // The source of b has changed since it was built.
  EXPECT_THAT(gen(tiny + "--accept ./a --accept ./b").out,
              HasSubstr("No source was found for ./b."));
  EXPECT_THAT(gen(tiny).out, HasSubstr("not tried on this data: submissions/accepted/a.cpp."));
  EXPECT_EQ(shell("cairn gen --out pack " + tiny).exit, 2);
  EXPECT_EQ(submissions(), "accepted/a.cpp\n");
  gen(tiny + "--transfer none --reject ./a");
  EXPECT_EQ(submissions(), "wrong_answer/a.cpp\n");
}

TEST_F(JudgePackage, AStatementWithAStoryFollowsTheBoundsUntilTheyAreReworded) {
  const std::string name = "pack/problem_statement/problem.en.tex";
  const auto gen_to = [&](const std::string& size) {
    return gen("--files 1 --piles 3 --max-size " + size).out;
  };
  gen_to("71");
  shell("sed -i 's/^Two players/Ann and Ben/; s/$/\\r/' " + name);
  for (const std::string size : {"72", "73"}) {
    EXPECT_THAT(gen_to(size), HasSubstr("brought in step"));
    EXPECT_THAT(file(name),
                ::testing::AllOf(HasSubstr("Ann and Ben"), HasSubstr("from 1 to " + size),
                                 Not(HasSubstr("from 1 to 71"))));
  }
  shell("sed -i 's/the sizes of/how tall are/' " + name);
  const std::string reworded = file(name);
  EXPECT_THAT(gen_to("73"), Not(HasSubstr("must agree")));
  EXPECT_THAT(gen_to("74"), ::testing::AllOf(HasSubstr("must agree"), HasSubstr("from 1 to 74")));
  EXPECT_EQ(file(name), reworded);
}

TEST_F(JudgePackage, TheValidatorTakesOnlyExactInput) {
  build_validator("--files 3 --piles 3 --max-size 9 --max-total 20");
  EXPECT_TRUE(is_valid("2\n1 9\n1\n3\n0\n"));
  for (const char* input :
       {"", "0\n", "1\n1\n", "1\n1\n0", "1\n1\n0\n\n", "1\r\n1\r\n0\r\n", "1\n1 \n0\n",
        "2\n1  1\n0\n", "1 1\n0\n", "1\n01\n0\n", "1\n+1\n0\n", "1\n0\n0\n", "1\n10\n0\n",
        "2\n1\n0\n", "4\n1 1 1 1\n0\n", "3\n7 7 7\n0\n", "1\n18446744073709551617\n0\n",
        "1\n1\n0\n1\n1\n0\n"}) {
    EXPECT_FALSE(is_valid(input)) << input;
  }
}

TEST_F(JudgePackage, TheValidatorAgreesWithTheFilter) {
  const std::string filter =
      "(sum(x * i) + xor(x << 1) + count(m > 1) + all(x > 1) + any(x == max) + gcd(x) + mex(x - 1) "
      "+ bitsum(x, 3) + min + distinct + pile[-1] / -2 + omega(total) + isqrt(max) + log(2, max) + "
      "pow(K, 2) + popcount(max) + abs(K - n) + (n in {1, 3}) + (K in divisors(max)) + "
      "[5, 7][n % 2] + (max in 2..K ? min(n, K) : 4)) % 2 == 0";
  build_validator(
      fmt::format("--files 12 --piles 4 --max-size 7 --framing single --layout 'n K / sizes' --let "
                  "K=2..3 --where '{}'",
                  filter));
  // A case is valid exactly if `cairn solve` finds the filter true there.
  const std::string valid = shell(
                                "for a in 1 2 3 4 6; do for b in 1 2 5 7; do for c in 2 3; do "
                                "printf '3 3\\n%s\\n' \"$a $b $c\" | ./validate 2>&-; v=$?; "
                                "cairn solve --let K=3 --where " +
                                shell_word(filter) +
                                " $a $b $c 2>&1 | grep -q 'does not hold'; "
                                "echo $v $?; done; done; done | sort -u")
                                .out;
  EXPECT_EQ(valid, "42 1\n43 0\n");
}

TEST_F(JudgePackage, ACounterexampleIsAddedForAWrongProgramThatTheDataMisses) {
  // `cairn test` would give fewer cases to a program that is so slow to start.
  save("slow.sh", "sleep 0.05; contestant wrong-at-one-order");
  const ShellResult result = gen("--files 2 --accept contestant --reject 'sh slow.sh'");
  EXPECT_EQ(result.exit, 0) << result.out << result.err;
  EXPECT_EQ(file("pack/data/secret/reject-1.in"), "6\n6 1 5 2 4 3\n0\n");
}

TEST_F(JudgePackage, ASurvivorIsNamedAndAFailingRightProgramWritesNothing) {
  const std::string tiny = "--piles 3 --max-size 3 ";
  const ShellResult failed = gen(tiny + "--accept 'contestant nim'");
  EXPECT_EQ(failed.exit, 1);
  EXPECT_THAT(failed.out, HasSubstr("refuted: contestant nim was to be accepted"));
  EXPECT_FALSE(exists(path("pack")));
  EXPECT_EQ(gen(tiny + "--reject ./missing").exit, 2);
  const ShellResult survived = gen(tiny + "--reject 'contestant crlf'");
  EXPECT_EQ(survived.exit, 3);
  EXPECT_THAT(survived.out, HasSubstr("contestant crlf was to be rejected, but survived"));
}

}  // namespace
}  // namespace cairn
