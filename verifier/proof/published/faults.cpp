#include "verifier/proof/published/faults.hpp"

#include <fmt/format.h>

#include "solver/game/bounds.hpp"

namespace cairn::proof {
namespace {

// The first fault that `try_move` finds among the legal moves.
std::optional<Fault> fault_among_moves(
    const Row<int>& piles, const Budget& budget,
    const std::function<std::optional<Fault>(const Move&)>& try_move) {
  std::optional<Fault> fault;
  Pulse pulse(budget);
  any_move(piles, Transfer::any, [&](const Move& move) {
    pulse.step();
    fault = try_move(move);
    return fault.has_value();
  });
  return fault;
}

Fault fault_of(const Row<int>& piles, const Move& move, std::string_view complaint) {
  return {{describe_move(piles, move), std::string(complaint)}, {move}};
}

std::string why_illegal(const Row<int>& piles, const Move& move) {
  if (move.discarded < 1) return "which is illegal: no stone is discarded";
  for (int i = 0; i < std::ssize(piles); ++i) {
    if (piles[i] == 0 && move.result[i] > 0) {
      return fmt::format("which is illegal: pile {} is empty", i + 1);
    }
  }
  return "which is illegal";
}

// A fault unless the play is legal and leaves what `is_goal` accepts.
std::optional<Fault> play_fault(const Row<int>& piles, const Play<int>& play,
                                const std::function<bool(const Row<int>&)>& is_goal,
                                std::string_view goal) {
  const Row<int> table = table_for(piles, play);
  if (play.pile < 0 || play.pile >= std::ssize(table)) {
    return Fault{{fmt::format("play pile {}, which does not exist", play.pile + 1)}};
  }
  const Move move = to_move(piles, play);
  if (!is_legal(table, Transfer::any, move)) return fault_of(table, move, why_illegal(table, move));
  if (!is_goal(move.result)) return fault_of(table, move, fmt::format("which is not {}", goal));
  return std::nullopt;
}

std::optional<Fault> fault_if(bool wrong, const char* words) {
  return wrong ? std::optional(Fault{{words}}) : std::nullopt;
}

}  // namespace

std::optional<Fault> empty_fault(const Row<int>& piles) {
  const bool can_move = any_move(piles, Transfer::any, [](const Move&) { return true; });
  return fault_if(can_move || !is_paired(piles), "it has a move, or is not paired");
}

std::optional<Fault> odd_count_fault(const Row<int>& piles) {
  return fault_if(is_paired(piles), "it is paired");
}

std::optional<Fault> twins_fault(const Row<int>& piles) {
  return fault_if(is_paired(piles) != twins_are_equal(piles),
                  "being paired and having equal twins differ");
}

std::optional<Fault> move_is_in_reach_fault(const Row<int>& piles, const Budget& budget) {
  return fault_among_moves(piles, budget, [&](const Move& move) -> std::optional<Fault> {
    Row<int> sorted = move.result;
    std::ranges::sort(sorted);
    // A hypothesis that shut out a real move would leave that move unproved.
    const Play<int> play = to_play(piles, move);
    if (!is_allowed(piles, play) || after(piles, play) != move.result ||
        !passes_as_sorted(sorted, move.result, piles)) {
      return fault_of(piles, move, "which the hypotheses leave out");
    }
    if (!is_in_reach(piles, sorted)) return fault_of(piles, move, "which is out of reach");
    return std::nullopt;
  });
}

std::optional<Fault> reach_is_a_move_fault(const Row<int>& piles, const Budget& budget) {
  std::optional<Fault> fault;
  Pulse pulse(budget);
  const Bounds targets{static_cast<int>(piles.size()), total(piles), total(piles)};
  const auto try_target = [&](Piles sizes) {
    pulse.step();
    Row<int> target(piles.size() - sizes.size(), 0);
    target.insert(target.end(), sizes.begin(), sizes.end());
    if (!is_in_reach(piles, target)) return true;
    const auto arrives = [&](const Row<int>& end) { return Position(end) == Position(sizes); };
    fault = play_fault(piles, move_into_reach(piles, target), arrives, "the target");
    return !fault;
  };
  for_each_layer(
      targets, [&](Layer layer) { return for_each_position(layer, targets.max_size, try_target); });
  return fault;
}

std::optional<Fault> no_paired_move_fault(const Row<int>& piles, const Budget& budget) {
  if (!is_paired(piles)) return std::nullopt;
  return fault_among_moves(piles, budget, [&](const Move& move) -> std::optional<Fault> {
    if (!is_paired(move.result)) return std::nullopt;
    return fault_of(piles, move, "which is paired too");
  });
}

std::optional<Fault> reply_fault(const Row<int>& piles, const Reply& reply, const Budget& budget) {
  if (!is_paired(piles)) return std::nullopt;
  return fault_among_moves(piles, budget, [&](const Move& first) {
    std::optional<Fault> fault =
        play_fault(first.result, reply.concrete(to_play(piles, first)), is_paired<int>, "paired");
    if (fault) {
      fault->lines.front().insert(0, "the reply is: ");
      fault->lines.insert(fault->lines.begin(), describe_move(piles, first));
      fault->moves.insert(fault->moves.begin(), first);
    }
    return fault;
  });
}

std::optional<Fault> strategy_fault(const Row<int>& piles, const Strategy& strategy) {
  if (is_paired(piles)) return std::nullopt;
  return play_fault(piles, strategy.concrete(piles), is_paired<int>, "paired");
}

Move to_move(const Row<int>& piles, const Play<int>& play) {
  return {play.pile, play.discarded, after(piles, play)};
}

Play<int> to_play(const Row<int>& piles, const Move& move) {
  Play<int> play{move.pile, move.discarded, Row<int>(piles.size(), 0)};
  for (int i = 0; i < std::ssize(piles); ++i) {
    if (i != move.pile) play.gifts[i] = move.result[i] - piles[i];
  }
  return play;
}

}  // namespace cairn::proof
