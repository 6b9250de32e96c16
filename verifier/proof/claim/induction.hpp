// Decides the obligations of a claim, pile count by pile count.
//
// The claim is proved for up to k piles when every obligation holds for every count up to k, and no
// move leads from those counts past k: then the induction along the descent never leaves them.
//
// Where a step fails, the claim need not be wrong, as the fault may lie with a successor. But if
// the total falls, the failure with the fewest stones has only successors that are proved right.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "verifier/proof/claim/obligations.hpp"

namespace cairn::logic {

using Sizes = std::vector<std::int64_t>;  // ascending

// "(1, 2, 3)"
std::string sizes_text(const Sizes& sizes);

// Fewest stones first, then fewest piles, then by ascending sizes.
bool comes_before(const Sizes& first, const Sizes& second);

struct Failure {
  Step step;
  Sizes piles;
};

struct Induction {
  int proved_piles = -1;
  Descent descent = Descent::stones;
  std::optional<Failure> failure = {};  // the smallest found
  // A position where the claim is certainly wrong, the smallest of up to `wrong_up_to` piles.
  std::optional<Sizes> wrong = {};
  int wrong_up_to = 0;
  std::string stopped = {};  // why a question went unanswered
};

// Puts obligations to the deciders, and keeps a record of those that they prove.
class Examiner {
 public:
  Examiner(const DeciderSettings& settings, ClaimProof& record);

  // A position where the obligation fails, if there is one. Throws Inconclusive.
  std::optional<Sizes> find_failure(const Conjecture& conjecture, const Obligation& obligation,
                                    const Budget& budget);

  // For up to conjecture.piles piles. With `is_sum`, for one pile whose moves may leave any number.
  // Before each count it asks `is_settled`, and stops if the answer has been found some other way.
  Induction induct(const Conjecture& conjecture, bool is_sum, const Budget& budget,
                   const std::function<bool()>& is_settled = {});

 private:
  class Run;

  const DeciderSettings& settings_;
  ClaimProof& record_;
  Panel panel_;
};

}  // namespace cairn::logic
