#include "verifier/proof/published/coq.hpp"

#include <fmt/format.h>
#include <random>

#include <boost/algorithm/string/erase.hpp>

#include "solver/budget/errors.hpp"
#include "verifier/proof/deciders/child.hpp"
#include "verifier/system/ownership.hpp"

namespace cairn::proof {
namespace {

constexpr std::string_view end_of_statements = "(* ---- The proofs.";
// Whoever changes the statements must see that Cairn's words for them are still true.
constexpr std::string_view checksum_of_statements = "415ff210";
constexpr double default_coq_seconds = 120;

}  // namespace

void check_with_coq(std::string_view text, const DeciderSettings& settings, const Budget& budget) {
  const std::string_view statements = text.substr(0, text.find(end_of_statements));
  if (checksum_of(boost::erase_all_copy(std::string(statements), "\r")) != checksum_of_statements) {
    throw Inconclusive("the Coq file does not state the theorem and the move lemma as Cairn does");
  }
  const std::uint32_t name = std::random_device()();
  const std::string script = fmt::format(
      "{1}Definition goal{0} := the_theorem /\\ the_move_lemma.\n{2}\n"
      "Definition proof{0} : goal{0} := conj theorem_holds move_lemma_holds.\n"
      "Check proof{0}.\nPrint Assumptions proof{0}.\n",
      name, statements, text.substr(statements.size()));
  const DeciderRun run =
      run_decider({.program = settings.program.value_or("coqc"),
                   .file_name = "poj1740.v",
                   .timeout_seconds = settings.seconds.value_or(default_coq_seconds)},
                  script, budget);
  if (run.is_missing()) {
    throw Inconclusive(
        fmt::format("the proof for every pile count needs Coq, and {} cannot be "
                    "started; install the package coq",
                    excerpt(run.program)));
  }
  std::string said = run.process.output;
  std::erase_if(said, [](char letter) { return letter == ' ' || letter == '\n'; });
  if (run.process.succeeded() &&
      said == fmt::format("proof{0}:goal{0}Closedundertheglobalcontext", name)) {
    return;
  }
  const std::size_t axioms = run.process.output.find("Axioms:");
  if (axioms == std::string::npos) throw Inconclusive(run.complaint("that the proof is complete"));
  throw Inconclusive("the Coq proof assumes " + excerpt(run.process.output.substr(axioms + 8)));
}

bool is_coq_theorem(const Conjecture& conjecture) {
  const Claim paired = parse_claim("paired");
  const Claim& claim = conjecture.claim;
  Rules rules = conjecture.game.rules();
  rules.constants.clear();
  return conjecture.piles == all_piles && conjecture.measure == Measure::outcome &&
         rules == Rules() && claim.root == paired.root &&
         claim.expression.terms == paired.expression.terms &&
         claim.expression.aggregates == paired.expression.aggregates;
}

ClaimProof prove_with_coq(const DeciderSettings& settings, const Budget& budget) {
  check_with_coq(coq_text(), settings, budget);
  if (settings.keep) settings.keep("poj1740.v", std::string(coq_text()));
  return {.proved_piles = all_piles,
          .route = ClaimProof::Route::coq,
          .ending = "lowers the total",
          .obligations = 2,
          .deciders = {settings.program.value_or("coqc")}};
}

}  // namespace cairn::proof
