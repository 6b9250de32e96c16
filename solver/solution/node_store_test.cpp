#include "solver/solution/node_store.hpp"

#include <algorithm>
#include <set>

#include "solver/solution/testing.hpp"

namespace cairn {
namespace {

bool lies_below(Piles low, Piles high) {
  return std::ranges::equal(low, high.first(low.size()), std::less_equal());
}

TEST(NodeStore, EqualSetsGetTheSameNodeHoweverTheyAreBuilt) {
  const Budget budget;
  check_property(200, [&] {
    NodeStore store(budget);
    const int piles = random_int(1, 4);
    const std::set<Position> first = random_position_set(piles, 6);
    const std::set<Position> second = random_position_set(piles, 6);
    std::set<Position> both = first;
    both.insert(second.begin(), second.end());
    const NodeId united = store.unite(node_of(store, second), node_of(store, first));
    RC_ASSERT(united == node_of(store, both));
    RC_ASSERT((united == node_of(store, first)) == (both == first));
    std::vector<NodeId> roots = {united};
    const std::vector<Node> nodes = std::move(store).extract(roots);
    RC_ASSERT(positions_in(nodes, roots[0], 9) == both);
  });
}

TEST(NodeStore, ClosingAndEscapingACoverMatchTheirDefinitions) {
  const Budget budget;
  check_property(200, [&] {
    NodeStore store(budget);
    const int piles = random_int(1, 3);
    const std::set<Position> tops = random_position_set(piles, 6);
    const auto is_covered = [&](Piles face) {
      return std::ranges::any_of(
          tops, [&](const Position& top) { return lies_below(face, top.sizes()); });
    };
    const int spare = random_int(0, 15);
    std::set<Position> below;
    std::set<Position> escaping;
    for (const Position& position : all_positions({piles + 1, 20, 19})) {
      if (position.pile_count() == piles && is_covered(position.sizes())) below.insert(position);
      if (position.pile_count() == piles + 1 && position.total_stones() == piles + 1 + spare &&
          !is_covered(position.sizes().first(piles))) {
        escaping.insert(position);
      }
    }
    const NodeId cover = store.close_downward(node_of(store, tops));
    RC_ASSERT(cover == node_of(store, below));
    RC_ASSERT(store.uncovered(cover, piles + 1, spare) == node_of(store, escaping));
  });
}

TEST(NodeStore, ForgettingResultsChangesNoAnswer) {
  const Budget budget;
  NodeStore store(budget);
  const auto work = [&](int size) {
    const NodeId pair = store.unite(store.singleton({3, size}), store.singleton({size / 2, 90}));
    return store.uncovered(store.close_downward(pair), 3, size);
  };
  std::vector<NodeId> first;
  for (int size = 90; size < 600; ++size) {
    first.push_back(work(size));
    store.age();
  }
  ASSERT_GT(store.size(), 4 * 4096) << "too few nodes for any to be forgotten";
  const std::size_t nodes = store.size();
  for (int size = 90; size < 600; ++size) ASSERT_EQ(work(size), first[size - 90]);
  EXPECT_EQ(store.size(), nodes);
}

}  // namespace
}  // namespace cairn
