// Puts pieces together into claims that are right on the whole sample.
//
// Most are lists of cases, `a ? u : b ? v : w`, which read `a || !b && w` where the answers are
// constant. A case may be taken when its answer is right on all the open rows that pass its test.
// Lists are searched breadth first, keeping for each cost the few that leave the fewest rows open.
// The others are two pieces under one operator, of which the first leaves one second to look up.
#pragma once

#include <functional>
#include <vector>

#include "verifier/guess/pieces.hpp"

namespace cairn::guessing {

// Takes a claim that fits the sample, and returns the cost that further ones must stay within.
using FitVisitor = std::function<int(const Fit&)>;

// Returns its work, in the units of Pieces::work(). It stops soon after `most_work`.
double join_pieces(const Pieces& pieces, int most_cost, double most_work, const FitVisitor& visit,
                   const Budget& budget);

struct PartialFit {
  Phrase where;
  Phrase claim;
};

// Short claims that are right wherever a short test holds, the most telling first.
std::vector<PartialFit> partial_fits(const Pieces& pieces);

// Short claims that are right on most rows, the best first.
std::vector<Phrase> near_fits(const Pieces& pieces);

}  // namespace cairn::guessing
