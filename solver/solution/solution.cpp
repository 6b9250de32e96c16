#include "solver/solution/solution.hpp"

#include <map>

namespace cairn {

void Solution::require_decided(const Position& position) const {
  if (is_decided(position)) return;
  throw Inconclusive(to_string(position) + " lies outside what was solved: " + describe(bounds_));
}

Bounds Solution::inside_bounds(const Bounds& part) const {
  require_valid(part);
  if (bounds_.contains(part)) return part.tightened();
  throw Inconclusive(describe(part) + " goes outside what was solved: " + describe(bounds_));
}

Tally Solution::tally(const Bounds& part, const Budget& budget) const {
  return tally_of(inside_bounds(part), budget);
}

bool Solution::for_each_loss(Layer layer, int max_size, const PositionVisitor& visit) const {
  if (layer.total < layer.piles || layer.total > std::int64_t{layer.piles} * max_size) return true;
  const int largest = std::min(max_size, layer.total - std::max(layer.piles - 1, 0));
  inside_bounds({layer.piles, largest, layer.total});
  return visit_losses(layer, largest, visit);
}

std::vector<Position> Solution::draw_losses(std::size_t count, const Bounds& bounds,
                                            const RandomFraction& fraction,
                                            const Budget& budget) const {
  return pick_losses(count, inside_bounds(bounds), fraction, budget);
}

Outcome Solution::outcome(const Position& position) const {
  require_decided(position);
  return is_loss(position) ? Outcome::loss : Outcome::win;
}

int Solution::value(const Position& position) const {
  require_decided(position);
  return value_of(position);
}

std::optional<Position> Solution::smallest_loss_in_reach(const Position& from,
                                                         const Budget& budget) const {
  const int nearest = measure_ == Measure::distance ? value(from) - 1 : -1;
  std::optional<Position> smallest;
  Position result;
  promising_moves(budget)(from.sizes(), Twins::once, [&](const Move& move) {
    result.assign(move.result);
    if ((!smallest || result < *smallest) && outcome(result) == Outcome::loss &&
        (nearest < 0 || value(result) == nearest)) {
      smallest = result;
    }
    return false;
  });
  return smallest;
}

std::optional<Move> Solution::winning_move(Piles piles, const Budget& budget) const {
  require_valid(piles);
  const Position position(piles);
  if (outcome(position) == Outcome::loss) return std::nullopt;
  if (game_.outcome_when_stuck() == Outcome::win &&
      !game_.moves(budget)(piles, Twins::once, [](const Move& /*move*/) { return true; })) {
    return std::nullopt;
  }
  if (const auto loss = smallest_loss_in_reach(position, budget);
      loss && outcome(*loss) == Outcome::loss) {
    if (auto move = game_.move_to(piles, *loss, promising_moves(budget))) return move;
  }
  throw Inconclusive("internal error: " + to_string(position) +
                     " was solved as a win, but no move from it reaches a loss");
}

std::vector<Move> Solution::winning_moves(Piles piles, const Budget& budget) const {
  require_valid(piles);
  if (outcome(Position(piles)) == Outcome::loss) return {};
  std::map<std::pair<Position, std::vector<int>>, Move> found;
  promising_moves(budget)(piles, Twins::all, [&](const Move& move) {
    const Position result(move.result);
    if (outcome(result) == Outcome::loss) found.try_emplace({result, move.result}, move);
    return false;
  });
  std::vector<Move> moves;
  moves.reserve(found.size());
  for (auto& entry : found) moves.push_back(std::move(entry.second));
  return moves;
}

bool Solution::visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const {
  Position position;
  return for_each_position(layer, max_size, [&](Piles sizes) {
    position.assign(sizes);
    return !is_loss(position) || visit(sizes);
  });
}

Tally Solution::tally_of(const Bounds& part, const Budget& budget) const {
  const PositionDigests digests(part.tightened().domain());
  std::uint64_t losses = 0;
  Digest digest;
  Pulse pulse(budget);
  for_each_layer(part, [&](Layer layer) {
    pulse.step(16);
    return for_each_loss(layer, part.max_size, [&](Piles loss) {
      ++losses;
      digest += digests.of(loss);
      pulse.step();
      return true;
    });
  });
  return {losses, digest};
}

}  // namespace cairn
