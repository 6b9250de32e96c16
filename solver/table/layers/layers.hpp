// Solves any game whose layers can be put in order, one layer at a time.
//
// Layers come by rising total, and within a total in an order of pile counts that the moves
// respect. So every move lands in a layer that is complete, and the threads that share a layer
// need nothing from each other.
//
// A rule that can be tabulated works backwards: each loss marks its sources as won. The other rules
// are tried forwards, at the positions that are left unmarked.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "solver/solution/solution.hpp"

namespace cairn {

// Among the layers of one total.
enum class LayerOrder { fewest_piles_first, most_piles_first };

// Nothing, if the facts do not show that every move lands in an earlier layer.
std::optional<LayerOrder> layer_order(const Game& game);

// Whether the rule works backwards. Tabulating it pays only if there can be other piles.
inline bool is_tabulated(const Rule& rule, const Bounds& closed) {
  return rule.picked > 0 && rule.picked < closed.piles && rule.is_local();
}

inline bool has_each(const Rule& rule) {
  return std::ranges::any_of(rule.choices, &Rule::Choice::is_each);
}

// These need an order.
Cost cost_by_layers(const Job& job);
std::unique_ptr<Solution> solve_by_layers(const Job& job, const Budget& budget);

}  // namespace cairn
