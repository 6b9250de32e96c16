#include "verifier/proof/deciders/smtlib.hpp"

#include <gmock/gmock.h>

#include "solver/budget/errors.hpp"
#include "solver/testing.hpp"
#include "verifier/proof/deciders/smt_solver.hpp"

namespace cairn::proof {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(SmtLib, AnAnswerIsOneWordAndNothingElse) {
  EXPECT_EQ(read_answer("sat\n"), true);
  EXPECT_EQ(read_answer(" unsat\r\n"), false);
  for (const char* output : {"", "\n", "unknown\n", "unsat\nunsat\n", "unsatisfied\n", "(unsat)",
                             "(error \"line 3\")\nunsat\n", "unsat\n(error \"line 9\")\n"}) {
    EXPECT_EQ(read_answer(output), std::nullopt) << output;
  }
}

TEST(SmtLib, AModelIsSatAndOneListOfIntegers) {
  EXPECT_EQ(read_model("sat\n((a 1)\n (b (- 20)))\n"), (Model{{"a", 1}, {"b", -20}}));
  for (const char* output :
       {"", "sat", "sat (", "sat ((a", "sat ((a 1)", "unsat ((a 1))", "sat ((a 1)) sat",
        "sat ((a 1) (a 2))", "sat ((a -1))", "sat ((a 1.5))", "sat ((a (+ 1)))", "sat ((a (- )))",
        "sat ((a 9223372036854775808))", "sat (error \"no model\")"}) {
    EXPECT_EQ(read_model(output), std::nullopt) << output;
  }
}

TEST(SmtLib, OnlyAKeptScriptTellsItsAnswer) {
  const Query query = {{"Positive.", 0 < variable("a")}};
  EXPECT_THAT(script_for_answer(query), Not(HasSubstr(":status")));
  EXPECT_THAT(script_for_model(query), Not(HasSubstr(":status")));
  EXPECT_THAT(script_with_status(query, "Title", true), HasSubstr("(set-info :status sat)"));
  EXPECT_THAT(script_with_status(query, "Title", false), HasSubstr("(set-info :status unsat)"));
}

TEST(SmtLib, ASharedPartIsWrittenOnce) {
  Term doubled = variable("a");
  for (int i = 0; i < 40; ++i) doubled = doubled + doubled;
  EXPECT_LT(script_for_answer({{"Doubled.", 0 < doubled}}).size(), 2000U);
  EXPECT_EQ(evaluate(doubled, {{"a", 3}}), std::int64_t{3} << 40);
}

TEST(Term, EvaluationNeitherWrapsNorInventsAValue) {
  const Term a = variable("a");
  EXPECT_THROW(evaluate(a + a, {{"a", std::int64_t{1} << 62}}), Inconclusive);
  EXPECT_THROW(evaluate(a, {{"b", 1}}), Inconclusive);
}

// Random formulas over every operation, with much sharing.
TEST(SmtLib, ASolverGivesAWrittenFormulaTheValueThatWeDo) {
  const SmtSolver solver{"z3", 60, Budget()};
  check_property(10, [&] {
    const Model model = {{"a", random_int(-3, 3)}, {"b", random_int(-3, 3)}};
    std::vector<Term> numbers = {variable("a"), variable("b"), random_int(-3, 3)};
    std::vector<Term> truths = {true, false};
    const auto pick = [](const std::vector<Term>& terms) {
      return terms[random_int(0, static_cast<int>(terms.size()) - 1)];
    };
    for (int round = 0; round < 12; ++round) {
      const Term x = pick(numbers);
      const Term y = pick(numbers);
      const Term p = pick(truths);
      const Term q = pick(truths);
      numbers.insert(numbers.end(), {x + y + 1, x - (y - 2), choose(p, x, y)});
      truths.insert(truths.end(),
                    {x < y, x <= y, x == y, p && q && !(x == y), p || q, !p, differ(p, q)});
    }
    Term agrees = true;
    for (const Term& term : numbers) agrees = agrees && term == evaluate(term, model);
    for (const Term& term : truths) agrees = agrees && term == (evaluate(term, model) != 0);
    const Fact values{"Values.", numbers[0] == model.at("a") && numbers[1] == model.at("b")};
    RC_ASSERT(solver.is_satisfiable({values, {"Agrees.", agrees}}));
  });
}

}  // namespace
}  // namespace cairn::proof
