#include "solver/diagram/loops.hpp"

#include "solver/diagram/diagram.hpp"
#include "solver/solution/testing.hpp"

namespace cairn {
namespace {

// Regular sets with a few positions flipped, so that a loop is often nearly right.
TEST(Loops, ChangeNoPositionUpToTheSizeAndCappingUnrollsThem) {
  const Budget budget;
  check_property(400, [&] {
    const int piles = random_int(1, 3);
    const int gap = random_int(0, 2);
    std::set<Position> positions;
    for (const Position& position : all_positions({piles, 9, random_int(10, 27)})) {
      if (position.pile_count() < piles) continue;
      const bool is_near = position.largest_pile() - position.sizes()[0] == gap;
      if (is_near || gap == 2) positions.insert(position);
    }
    if (random_int(0, 2) != 0) {
      for (const Position& flipped : random_position_set(piles, 9)) {
        if (random_int(0, 3) == 0 && positions.erase(flipped) == 0) positions.insert(flipped);
      }
    }
    NodeStore store(budget);
    LossColumns columns{{}, {node_of(store, positions)}};
    columns.nodes = std::move(store).extract(columns.roots);

    const int max_size = random_int(1, 10);
    std::erase_if(positions, [&](const Position& one) { return one.largest_pile() > max_size; });
    const LossColumns looped = with_loops(columns, max_size, budget);
    RC_ASSERT(positions_in(looped.nodes, looped.roots[0], max_size) == positions);
    for (const LossColumns& source : {columns, looped}) {
      const LossColumns capped = cap_piles(source, max_size, budget);
      RC_ASSERT(positions_in(capped.nodes, capped.roots[0], 20) == positions);
    }
  });
}

// This is what makes the count linear.
TEST(Loops, LeaveTheJudgesBoxAsFewNodesAtAnySize) {
  const Budget budget;
  const Game game({});
  const auto nodes_for = [&](int max_size) {
    const Bounds box = Bounds::box(10, max_size);
    return solve_by_diagram({game, box}, budget)->columns(box, budget)->nodes.size();
  };
  EXPECT_EQ(nodes_for(1000), nodes_for(10));
}

}  // namespace
}  // namespace cairn
