#include "verifier/proof/published/coq.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <set>

#include <boost/algorithm/string/replace.hpp>

#include "verifier/proof/deciders/child.hpp"

namespace cairn::proof {
namespace {

using ::testing::HasSubstr;

std::string refusal_of(const std::string& text) {
  return why_stopped([&] { check_with_coq(text, {}, Budget()); });
}

std::string coq_statements() {
  return std::string(coq_text().substr(0, coq_text().find("(* ----")));
}

TEST(Coq, AWeakenedStatementIsRefused) {
  for (const auto& [strong, weak] :
       {std::pair("forall p, (loses", "forall p, length p < 3 -> (loses"),
        std::pair("kept + a + b < x", "False")}) {
    const std::string text = boost::replace_first_copy(std::string(coq_text()), strong, weak);
    EXPECT_THAT(refusal_of(text), HasSubstr("does not state the theorem")) << weak;
  }
}

TEST(Coq, ProofsOfSomethingElseAreRefused) {
  EXPECT_THAT(refusal_of(coq_statements() + R"((* ---- The proofs. *)
      Module Weak. Definition the_theorem := True. Definition the_move_lemma := True. End Weak.
      Import Weak.
      Definition theorem_holds : the_theorem := I.
      Definition move_lemma_holds : the_move_lemma := I.)"),
              HasSubstr("exited with code 1"));
}

TEST(Coq, AnAdmittedStepIsRefused) {
  EXPECT_THAT(refusal_of(coq_statements() + R"((* ---- The proofs. *)
      Lemma step : the_theorem /\ the_move_lemma. Admitted.
      Definition theorem_holds := proj1 step.
      Definition move_lemma_holds := proj2 step.)"),
              HasSubstr("assumes 'step"));
}

// Coq itself compares the two lists, and the file proves that its list holds exactly the moves.
TEST(Coq, ItsMovesAreThoseThatCairnPlays) {
  std::string script = std::string(coq_text()) + R"(
    Definition among ps qs := forallb (fun p => if in_dec (list_eq_dec Nat.eq_dec) p qs then true else false) ps.
    Definition same ps qs := (among ps qs && among qs ps)%bool.
  )";
  const auto list = [](const std::vector<int>& piles) {
    return fmt::format("[{}]", fmt::join(piles, ";"));
  };
  std::vector<std::vector<int>> positions = {{}, {5}, {4, 2}, {1, 4, 0, 2}, {3, 3, 1, 2}};
  for (int code = 0; code < 64; ++code) positions.push_back({code / 16, code / 4 % 4, code % 4});
  for (const std::vector<int>& piles : positions) {
    std::set<std::string> results;
    any_move(piles, Transfer::any, [&](const Move& move) {
      results.insert(list(move.result));
      return false;
    });
    script += fmt::format("Goal same (moves {}) [{}] = true. reflexivity. Qed.\n", list(piles),
                          fmt::join(results, ";"));
  }
  script += "Goal same (moves [2]) [[0]] = false. reflexivity. Qed.\n";
  const DeciderRun run = run_decider({"coqc", {}, "moves.v", 120}, script, Budget());
  EXPECT_TRUE(run.is_clean()) << run.process.errors;
}

}  // namespace
}  // namespace cairn::proof
