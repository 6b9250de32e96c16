#include "verifier/proof/published/shrink.hpp"

namespace cairn::proof {

void shrink(Model& example, Query query, const Row<Term>& piles, const SmtSolver& solver) {
  Row<Term> measures = piles;
  measures.back() = total(piles);  // which, with the others, settles the last pile
  std::ranges::rotate(measures, measures.end() - 1);

  for (const Term& measure : measures) {
    std::int64_t least = 0;
    for (std::int64_t best = evaluate(measure, example); least < best;) {
      const std::int64_t middle = least + (best - least) / 2;
      Query smaller = query;
      smaller.push_back({"It is smaller than the last example.", measure <= middle});
      if (solver.is_satisfiable(smaller)) {
        example = solver.example(smaller, "a smaller counterexample");
        best = evaluate(measure, example);
      } else {
        least = middle + 1;
      }
    }
    query.push_back({"This much is settled.", measure == evaluate(measure, example)});
  }
}

}  // namespace cairn::proof
