#include "verifier/proof/published/obligations.hpp"

#include <fmt/format.h>

namespace cairn::proof {
namespace {

// name1, name2, ...
Row<Term> variables(std::string_view name, int count) {
  Row<Term> row;
  for (int i = 1; i <= count; ++i) row.push_back(variable(fmt::format("{}{}", name, i)));
  return row;
}

Play<Term> any_play(int count) {
  return {variable("played") - 1, variable("discarded"), variables("gift", count)};
}

Fact is_position(const Row<Term>& piles) {
  return {"The piles are ascending, and none is empty.", ascends_from(1, piles)};
}

Fact is_legal_move(const Row<Term>& piles, const Play<Term>& play) {
  return {"The move is legal.", is_allowed(piles, play)};
}

Term ends_paired(const Row<Term>& piles, const Play<Term>& play) {
  return is_allowed(piles, play) && is_paired(after(piles, play));
}

// An obligation proved elsewhere, as a hypothesis.
Fact as_lemma(std::string words, const Obligation& lemma) {
  Term premises = true;
  for (const Fact& fact : lemma.hypotheses) premises = premises && fact.formula;
  return {std::move(words), !premises || lemma.conclusion.formula};
}

Obligation twins_lemma(const Row<Term>& piles) {
  return {piles,
          {{"The piles are ascending, and may be empty.", ascends_from(0, piles)}},
          {"They are paired exactly when twins are equal.",
           is_paired(piles) == twins_are_equal(piles)}};
}

Obligation move_lemma(const Row<Term>& piles, const Row<Term>& sorted) {
  const Play<Term> play = any_play(static_cast<int>(piles.size()));
  return {piles,
          {is_position(piles),
           is_legal_move(piles, play),
           {"sorted1, sorted2, ... are the piles after the move, ascending.",
            passes_as_sorted(sorted, after(piles, play), piles)}},
          {"They hold fewer stones, and sorted[j+1] >= pile[j].", is_in_reach(piles, sorted)}};
}

}  // namespace

Query Obligation::denial() const {
  Query query = hypotheses;
  query.push_back({"The conclusion, denied: " + conclusion.words, !conclusion.formula});
  return query;
}

Obligation empty_obligation() {
  const Row<Term> piles = variables("pile", 1);
  return {piles,
          {{"The only pile is empty.", piles[0] == 0}},
          {"The position is paired, and the move is not legal.",
           is_paired(piles) && !is_allowed(piles, any_play(1))}};
}

Obligation odd_count_obligation(int count) {
  const Row<Term> piles = variables("pile", count);
  return {piles, {is_position(piles)}, {"They are not paired.", !is_paired(piles)}};
}

Obligation twins_obligation(int count) { return twins_lemma(variables("pile", count)); }

Obligation move_is_in_reach_obligation(int count) {
  return move_lemma(variables("pile", count), variables("sorted", count));
}

Obligation reach_is_a_move_obligation(int count) {
  const Row<Term> piles = variables("pile", count);
  const Row<Term> target = variables("target", count);
  const Play<Term> play = move_into_reach(piles, target);
  const Row<Term> result = after(piles, play);
  Term arrives = is_allowed(piles, play);
  for (int i = 0; i < count; ++i) arrives = arrives && result[i] == target[(i + 1) % count];
  return {piles,
          {is_position(piles),
           {"The target is ascending, and may have empty piles.", ascends_from(0, target)},
           {"It holds fewer stones, and target[j+1] >= pile[j].", is_in_reach(piles, target)}},
          {"The lemma's move is legal, and leaves the target's piles.", arrives}};
}

Obligation no_paired_move_obligation(int count) {
  const Row<Term> piles = variables("pile", count);
  const Row<Term> sorted = variables("sorted", count);
  const Obligation move = move_lemma(piles, sorted);
  Query hypotheses = move.hypotheses;
  hypotheses.insert(hypotheses.end(),
                    {{"The piles before the move are paired.", is_paired(piles)},
                     as_lemma("Proved apart: move-lemma-forward.", move),
                     as_lemma("Proved apart: twins, before the move.", twins_lemma(piles)),
                     as_lemma("Proved apart: twins, after the move.", twins_lemma(sorted))});
  return {piles, hypotheses, {"The piles after the move are not paired.", !is_paired(sorted)}};
}

Obligation reply_obligation(int count, const Reply& reply) {
  const Row<Term> piles = variables("pile", count);
  const Play<Term> first = any_play(count);
  return {piles,
          {is_position(piles), {"They are paired.", is_paired(piles)}, is_legal_move(piles, first)},
          {"The reply is legal, and ends paired.",
           ends_paired(after(piles, first), reply.symbolic(first))}};
}

Obligation strategy_obligation(int count, const Strategy& strategy) {
  const Row<Term> piles = variables("pile", count);
  return {piles,
          {is_position(piles), {"They are not paired.", !is_paired(piles)}},
          {"The strategy's move is legal, and ends paired.",
           ends_paired(piles, strategy.symbolic(piles))}};
}

}  // namespace cairn::proof
