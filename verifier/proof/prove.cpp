#include "verifier/proof/prove.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "solver/game/count.hpp"
#include "verifier/proof/claim/literal.hpp"
#include "verifier/proof/claim/moves.hpp"
#include "verifier/proof/claim/sums.hpp"
#include "verifier/proof/published/coq.hpp"

namespace cairn {
namespace logic {
namespace {

// The search that goes before the deciders, and those that go on where they fail or slow.
constexpr int first_search_total = 16;
constexpr double first_search_seconds = 1;
constexpr int further_search_total = 1000;
constexpr double further_search_seconds = 2;
// For work that can no longer end in a proof of what was asked.
constexpr double side_work_seconds = 3;
constexpr int piles_in_place_of_all = 10;

void require_provable(const Conjecture& conjecture, const Budget& budget) {
  if (conjecture.measure == Measure::distance) {
    throw BadInput("a proof can be about outcomes or Grundy values, not distances");
  }
  if (conjecture.measure == Measure::grundy && conjecture.game.rules().misere) {
    throw BadInput("Grundy values are for normal play only");
  }
  if (conjecture.piles < 0 ||
      (conjecture.piles > most_proof_piles && conjecture.piles != all_piles)) {
    throw BadInput(fmt::format("a proof is for 0 to {} piles, or for all", most_proof_piles));
  }
  value_at(conjecture.claim, Piles());  // throws unless it was parsed
  if (conjecture.where) value_at(*conjecture.where, Piles());
  // What cannot be expressed is refused before any work.
  why_stopped([&] {
    for (int count = 0; count <= std::min(conjecture.piles, 3); ++count) {
      Store store(budget);
      denial_of(conjecture, {Step::defined, count}).query(store, Order::any);
    }
  });
}

class Prover {
 public:
  Prover(const Conjecture& conjecture, const DeciderSettings& settings, const Budget& budget,
         ClaimProof& proof)
      : asked_(conjecture), budget_(budget), proof_(proof), examiner_(settings, proof) {}

  void run() {
    const SmallSearch search =
        search_small(asked_, first_search_total, budget_.portion(first_search_seconds));
    proof_.searched = search.agrees;
    proof_.refutation = search.refutation;
    budget_.check();
    if (proof_.refutation) return prove_fewer_piles();
    if (const std::optional<Conjecture> one_pile = about_one_pile(asked_)) {
      if (settle_as_sum(*one_pile)) return;
    }
    if (asked_.where) find_filter_met();
    settle_by_counts();
    if (!proof_.refutation && proof_.proved_piles < asked_.piles)
      search_further(further_search_seconds);
  }

 private:
  bool search_further(double seconds) {
    proof_.refutation =
        search_small(asked_, further_search_total, budget_.portion(seconds)).refutation;
    return proof_.refutation.has_value();
  }

  // A counterexample of many piles may be near for search and far for the deciders. So as they grow
  // slow, search gets a share of the time.
  bool search_between_counts() {
    if (clock_.seconds() < next_search_) return false;
    const bool found = search_further(std::min(clock_.seconds() / 4, further_search_seconds));
    next_search_ = 4 * clock_.seconds();
    return found;
  }
  void note(const Induction& induction) {
    if (induction.proved_piles <= proof_.proved_piles || induction.proved_piles < least_piles_)
      return;
    proof_.proved_piles = induction.proved_piles;
    proof_.ending = descent_words[std::to_underlying(induction.descent)];
    if (uses_move_lemma(asked_.game)) proof_.route = ClaimProof::Route::move_lemma;
  }

  void prove_fewer_piles() {
    Conjecture fewer = asked_;
    fewer.piles = static_cast<int>(proof_.refutation->piles.size()) - 1;
    note(examiner_.induct(fewer, false, budget_.portion(side_work_seconds)));
  }

  // False if the values of one pile are not those that the claim has in it. It may yet be true, as
  // `xor(2 * x) == 0` is of Nim.
  bool settle_as_sum(const Conjecture& one_pile) {
    const Induction induction = examiner_.induct(one_pile, true, budget_);
    if (induction.proved_piles == 1) {
      note(induction);
      proof_.proved_piles = asked_.piles;
      proof_.route = ClaimProof::Route::sum;
      return true;
    }
    if (!induction.failure) throw Inconclusive(induction.stopped);
    if (induction.failure->step < Step::right_at_the_end) return false;
    const Sizes& pile = induction.failure->piles;
    sum_failure_ = fmt::format("the claim does not give the Grundy value of {}", sizes_text(pile));
    if (!induction.wrong || asked_.piles == 0 || !is_asked_about(asked_, pile)) return false;
    // Every position with fewer stones has only piles whose values are right.
    const std::int64_t claimed = claimed_at(asked_, pile);
    const std::optional<std::int64_t> value = value_by_moves(asked_, pile, side_budget());
    const bool is_same_claim =
        asked_.measure == Measure::grundy && claimed == claimed_at(one_pile, pile);
    if (value ? value == claimed : !is_same_claim) return false;
    proof_.refutation = {pile, claimed, value, evidence_of(value), asked_.piles};
    return true;
  }

  void settle_by_counts() {
    Conjecture finite = asked_;
    std::string obstacle;
    if (asked_.piles == all_piles) {
      finite.piles = piles_in_place_of_all;
      obstacle = "every pile count can be proved only from the Grundy values of one pile, and " +
                 sum_failure_.value_or(
                     "that takes a sum of piles in normal play, and a claim such as xor(f) == 0");
    } else if (const auto piles = examiner_.find_failure(
                   asked_, {Step::stays_within_piles, asked_.piles, {}, asked_.piles}, budget_)) {
      obstacle =
          fmt::format("a move from {} leads past {}, so no induction stays within that count",
                      sizes_text(*piles), counted(asked_.piles, "pile"));
      if (sum_failure_) obstacle += ", and " + *sum_failure_;
    }
    const Budget budget = obstacle.empty() ? budget_ : side_budget();
    Induction induction =
        examiner_.induct(finite, false, budget, [this] { return search_between_counts(); });
    note(induction);
    std::string reason = explain(induction);
    // What is true of all positions is true of those that the filter lets through.
    if (!induction.wrong && induction.failure &&
        induction.failure->step == Step::stays_within_filter) {
      finite.where.reset();
      induction = examiner_.induct(finite, false, budget);
      note(induction);
      reason += "; and without the filter, " + explain(induction);
    }
    proof_.reason = obstacle.empty() ? reason : obstacle;
    if (induction.failure) confirm(induction);
    budget_.check();
  }

  std::string explain(const Induction& induction) const {
    if (!induction.failure) return induction.stopped;
    const auto& [step, piles] = *induction.failure;
    if (step == Step::play_ends) {
      return fmt::format(
          "play cannot be shown to end: nothing that was tried falls with every move, "
          "such as those from {}",
          sizes_text(piles));
    }
    const Wording wording = wording_of(step);
    return fmt::format("the step \"{}\" fails at {}{}",
                       asked_.measure == Measure::grundy ? wording.of_values : wording.of_outcomes,
                       sizes_text(piles),
                       step < Step::right_at_the_end
                           ? ""
                           : ", so the claim is wrong there or somewhere that play leads from it");
  }

  void confirm(const Induction& induction) {
    const auto& [step, piles] = *induction.failure;
    if (induction.wrong && is_asked_about(asked_, *induction.wrong)) {
      return refute_at(*induction.wrong, induction.wrong_up_to);
    }
    const bool is_asked = is_asked_about(asked_, piles);
    if (step == Step::defined) require_moves_defined(asked_.game, piles, side_budget());
    if (!is_asked) return;
    const std::optional<std::int64_t> value = value_by_search(asked_, piles, side_budget());
    const std::int64_t claimed = claimed_at(asked_, piles);
    if (value && value != claimed) proof_.refutation = {piles, claimed, value};
  }

  void refute_at(const Sizes& piles, int smallest_up_to) {
    const std::int64_t claimed = claimed_at(asked_, piles);
    // Without the filter the claim was proved for all with fewer stones, and with it no move
    // leaves.
    std::optional<std::int64_t> value = value_by_moves(asked_, piles, side_budget());
    if (value == claimed) {
      proof_.proved_piles = -1;
      throw Inconclusive(
          fmt::format("a solver says that a step fails at {}, where the literal game "
                      "passes it, so it is believed in nothing",
                      sizes_text(piles)));
    }
    const Refutation::Evidence evidence = evidence_of(value);
    if (asked_.measure == Measure::outcome) value = 1 - claimed;
    proof_.refutation = {piles, claimed, value, evidence, smallest_up_to};
  }

  // Below the first pile count where the filter holds, there is nothing to prove.
  void find_filter_met() {
    const int most = asked_.piles == all_piles ? piles_in_place_of_all : asked_.piles;
    for (; least_piles_ <= most; ++least_piles_) {
      if (examiner_.find_failure(asked_, {Step::filter_is_empty, least_piles_}, budget_)) {
        return;
      }
    }
    throw Inconclusive(
        fmt::format("the filter holds at no position of up to {}, so there is nothing to prove",
                    counted(most, "pile")));
  }

  static Refutation::Evidence evidence_of(const std::optional<std::int64_t>& value_by_moves) {
    return value_by_moves ? Refutation::Evidence::moves : Refutation::Evidence::decider;
  }
  Budget side_budget() const { return budget_.portion(side_work_seconds); }

  const Conjecture& asked_;
  const Budget& budget_;
  ClaimProof& proof_;
  Examiner examiner_;
  std::optional<std::string> sum_failure_;
  int least_piles_ = 0;  // of a position that is asked about
  Stopwatch clock_;
  double next_search_ = 1;  // in seconds
};

}  // namespace
}  // namespace logic

bool is_expressible(const Conjecture& conjecture, const Budget& budget) {
  try {
    logic::require_provable(conjecture, budget);
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

ClaimProof prove(const Conjecture& conjecture, const DeciderSettings& settings,
                 const Budget& budget) {
  const Stopwatch clock;
  logic::require_provable(conjecture, budget);
  ClaimProof proof;
  const std::string stopped = why_stopped([&] {
    if (proof::is_coq_theorem(conjecture)) {
      proof = proof::prove_with_coq(settings, budget);
    } else {
      logic::Prover(conjecture, settings, budget, proof).run();
    }
  });
  if (!stopped.empty()) proof.reason = stopped;
  // Search outranks a decider.
  if (proof.refutation && std::ssize(proof.refutation->piles) <= proof.proved_piles)
    proof.proved_piles = -1;
  if (proof.proved_piles == conjecture.piles) proof.verdict = Verdict::verified;
  if (proof.refutation) proof.verdict = Verdict::refuted;
  if (proof.verdict != Verdict::inconclusive) proof.reason.clear();
  proof.seconds = clock.seconds();
  return proof;
}

ClaimProof prove_within(Conjecture& conjecture, const DeciderSettings& settings,
                        const Budget& budget, double seconds) {
  const Budget own = budget.portion(seconds);
  ClaimProof proof = prove(conjecture, settings, own);
  if (proof.verdict != Verdict::inconclusive || own.seconds_left() > 0 ||
      budget.seconds_left() <= 0 || Budget::interrupted()) {
    return proof;
  }
  if (proof.proved_piles < 1) {
    proof.reason =
        fmt::format("nothing was proved in {:g} s; name a pile count to wait longer", seconds);
    return proof;
  }
  proof.was_cut_short = true;
  conjecture.piles = proof.proved_piles;
  proof.verdict = Verdict::verified;
  proof.reason.clear();
  return proof;
}

}  // namespace cairn
