#include "solver/table/layers/faults.hpp"

#include "solver/budget/dense_map.hpp"
#include "solver/table/layers/sources.hpp"

namespace cairn {
namespace {

bool may_fault_within(const Rule& rule, const Bounds& bounds, const Budget& budget) {
  if (!rule.is_local() || rule.picked == 0) return true;
  RuleMoves moves(rule, budget);
  try {
    for_each_pick(rule.picked, bounds, [&, pulse = Pulse(budget)](Piles picked) mutable {
      moves.any_move(picked, Twins::once, [](const Move& /*move*/) { return false; });
      pulse.step();
    });
    return false;
  } catch (const BadInput&) {
    return true;
  }
}

}  // namespace

std::unique_ptr<Bits> reached_without_fault(const Job& job, const LossTable& table,
                                            const Budget& budget) {
  if (std::ranges::none_of(job.game.written(), [&](const Rule& rule) {
        return rule.picked <= table.closed.piles && !never_faults(rule) &&
               may_fault_within(rule, table.closed, budget);
      })) {
    return nullptr;
  }
  auto reached = std::make_unique<Bits>(table.ranks.count());
  std::vector<Position> waiting;
  const auto reach = [&](Piles piles) {
    Position position(piles);
    const std::int64_t rank = table.ranks.rank(position.sizes());
    if (reached->test(rank)) return false;
    reached->set(rank);
    make_room(waiting, 1, budget);
    if (!job.game.is_planted(position)) waiting.push_back(std::move(position));
    return false;
  };
  const Game::Moves moves = job.game.moves(budget);
  Pulse pulse(budget);
  for_each_layer(job.bounds, [&](Layer layer) {
    return for_each_position(layer, job.bounds.max_size, [&](Piles start) {
      for (reach(start); !waiting.empty(); pulse.step()) {
        const Position position = std::move(waiting.back());
        waiting.pop_back();
        moves(position.sizes(), Twins::once, [&](const Move& move) { return reach(move.result); });
      }
      return true;
    });
  });
  return reached;
}

}  // namespace cairn
