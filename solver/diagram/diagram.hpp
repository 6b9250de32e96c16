// The diagram engine: retrograde analysis that decides a whole layer at once, for Transfer::any.
//
// It rests on the move lemma. Sort both positions and pad t with zeros in front to the k piles of
// s. Then s can move to t exactly when t has fewer stones and t[j+1] >= s[j] for j = 1..k-1. So s
// wins exactly when s less its largest pile lies at or below some earlier loss less its smallest
// (padded) pile. For each k the engine keeps those faces as a cover, and for each total in turn
// takes the positions that escape the cover as the losses, then adds their faces to it.
#pragma once

#include <memory>

#include "solver/diagram/loss_diagram.hpp"

namespace cairn {

// What the engine needs and the game lacks, or "".
std::string_view unmet_need_of_diagram(const Game& game, Measure measure);
Cost cost_of_diagram(const Job& job);
std::unique_ptr<Solution> solve_by_diagram(const Job& job, const Budget& budget);

}  // namespace cairn
