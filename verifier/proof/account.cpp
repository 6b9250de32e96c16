#include "verifier/proof/account.hpp"

#include <array>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include "solver/budget/machine.hpp"
#include "solver/game/count.hpp"
#include "verifier/proof/claim/induction.hpp"
#include "verifier/stored/words.hpp"

namespace cairn {
namespace {

std::string proof_scope(int piles) {
  return piles == all_piles ? "any number of piles of any size"
                            : fmt::format("up to {} of any size", counted(piles, "pile"));
}

std::string refutation_words(const Conjecture& conjecture, const ClaimProof::Refutation& found) {
  const std::string position = logic::sizes_text(found.piles);
  if (conjecture.measure == Measure::outcome) {
    return fmt::format("{} is a {}, claimed a {}", position, found.claimed == 0 ? "loss" : "win",
                       found.claimed == 0 ? "win" : "loss");
  }
  return found.value
             ? fmt::format("{} has the value {}, claimed {}", position, *found.value, found.claimed)
             : fmt::format("{} does not have the claimed value {}", position, found.claimed);
}

std::string proof_headline(const Conjecture& conjecture, const ClaimProof& proof) {
  if (proof.refutation) return "refuted: " + refutation_words(conjecture, *proof.refutation);
  if (proof.verdict == Verdict::inconclusive) return "inconclusive: " + proof.reason;
  const bool ignores_filter =
      proof.route == ClaimProof::Route::sum || proof.route == ClaimProof::Route::coq;
  return fmt::format("proved: {} {} for {}{}", name_of_claim(conjecture.claim),
                     conjecture.measure == Measure::grundy ? "gives the Grundy value" : "holds",
                     proof_scope(proof.proved_piles),
                     conjecture.where && !ignores_filter ? ", within the filter" : "");
}

std::string proof_method(const ClaimProof& proof) {
  constexpr std::array<const char*, 4> routes = {
      "induction", "induction, with the moves as the move lemma gives them",
      "induction on one pile's Grundy value, then the Sprague-Grundy theorem",
      "the theorem and the move lemma in Coq, with no axiom and nothing admitted"};
  return routes[std::to_underlying(proof.route)];
}

Json proof_piles_json(int piles) {
  return piles == all_piles ? Json("all") : piles < 0 ? Json() : Json(piles);
}

}  // namespace

std::string describe(const Conjecture& conjecture, const ClaimProof& proof) {
  std::string text = proof_headline(conjecture, proof) + ".\n\n";
  const auto row = [&](std::string_view name, const std::string& value) {
    text += labelled_row(name, value);
  };
  row("game", describe(conjecture.game.rules()));
  row("claim", conjecture.claim.text);
  if (conjecture.where) row("where", conjecture.where->text);
  if (const auto& found = proof.refutation) {
    constexpr std::array<const char*, 3> evidence = {
        "exhaustive search",
        "its literal moves, as the claim is proved wherever there are fewer stones",
        "the deciders alone, as it is too large to play"};
    row("shown by", evidence[std::to_underlying(found->evidence)]);
    row("smallest", found->smallest_up_to < std::ssize(found->piles)
                        ? "not known"
                        : "among " + proof_scope(found->smallest_up_to));
  }
  if (proof.verdict != Verdict::verified) {
    row("asked", proof_scope(conjecture.piles));
    row("proved", proof.proved_piles > 0 ? proof_scope(proof.proved_piles) : "nothing");
  }
  if (proof.was_cut_short)
    row("effort", "more piles would take longer; name a pile count to wait for them");
  if (proof.proved_piles > 0) {
    row("method", proof_method(proof));
    row("ends", "every move " + proof.ending);
    if (proof.route == ClaimProof::Route::sum && proof.proved_piles != all_piles)
      row("also", "the same proof covers any number of piles");
  }
  if (proof.searched && !proof.refutation) row("searched", describe(*proof.searched));
  if (!proof.deciders.empty()) {
    row("deciders", fmt::format("{}, on {}", fmt::join(proof.deciders, ", "),
                                counted(proof.obligations, "obligation")));
  }
  row("time", describe_seconds(proof.seconds));
  return text;
}

Json to_json(const Conjecture& conjecture, const ClaimProof& proof) {
  Json json = versioned_json();
  json.update({{"verdict", to_string(proof.verdict)},
               {"rules", to_json(conjecture.game.rules())},
               {"claim", conjecture.claim.text},
               {"where", conjecture.where ? Json(conjecture.where->text) : Json()},
               {"value", conjecture.measure == Measure::grundy ? "grundy" : "outcome"},
               {"piles", proof_piles_json(conjecture.piles)},
               {"proved_piles", proof_piles_json(proof.proved_piles)},
               {"counterexamples", Json::array()}});
  if (const auto& found = proof.refutation) {
    constexpr std::array<const char*, 3> evidence = {"search", "moves", "decider"};
    Json entry = {{"piles", found->piles}};
    if (conjecture.measure == Measure::outcome) {
      entry["outcome"] = found->claimed == 0 ? "loss" : "win";
    } else {
      entry["value"] = found->value ? Json(*found->value) : Json();
      entry["claimed"] = found->claimed;
    }
    entry["evidence"] = evidence[std::to_underlying(found->evidence)];
    const bool is_known = found->smallest_up_to >= std::ssize(found->piles);
    entry["smallest_up_to_piles"] = proof_piles_json(is_known ? found->smallest_up_to : -1);
    json["counterexamples"].push_back(entry);
  }
  if (proof.proved_piles > 0) json["method"] = proof_method(proof);
  json["deciders"] = proof.deciders;
  json["obligations"] = std::to_string(proof.obligations);
  if (!proof.reason.empty()) json["reason"] = proof.reason;
  json["seconds"] = {{"total", proof.seconds}};
  return json;
}

}  // namespace cairn
