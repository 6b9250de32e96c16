#include "solver/game/moves.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace cairn {
namespace {

// Offers `move` as it stands, then with every further gift to the piles from `first` on.
bool any_gifts(Piles piles, Transfer transfer, Move& move, int first, const AcceptMove& accept) {
  if (accept(move)) return true;
  const int left = move.result[move.pile];
  if (transfer == Transfer::none || left == 0) return false;
  for (int other = first; other < std::ssize(piles); ++other) {
    if (other == move.pile || piles[other] == 0) continue;
    for (int gift = transfer == Transfer::merge ? left : 1; gift <= left; ++gift) {
      move.result[move.pile] = left - gift;
      move.result[other] = piles[other] + gift;
      if (transfer == Transfer::any ? any_gifts(piles, transfer, move, other + 1, accept)
                                    : accept(move)) {
        return true;
      }
    }
    move.result[other] = piles[other];
  }
  move.result[move.pile] = left;
  return false;
}

// Gives each pile but the played one a size from `sizes` (ascending): its own size if that is
// there, and otherwise the spare sizes in ascending order. If any assignment lowers no pile, this
// one does not, and none changes fewer piles.
void assign_sizes(Piles piles, Piles ascending_order, const std::vector<int>& sizes, Move& move) {
  std::vector<int> changed;
  std::vector<int> spare;
  auto next = sizes.begin();
  for (const int pile : ascending_order) {
    if (pile == move.pile) continue;
    while (next != sizes.end() && *next < piles[pile]) spare.push_back(*next++);
    if (next != sizes.end() && *next == piles[pile]) {
      ++next;
    } else {
      changed.push_back(pile);
    }
  }
  spare.insert(spare.end(), next, sizes.end());
  for (std::size_t i = 0; i < changed.size(); ++i) move.result[changed[i]] = spare[i];
}

}  // namespace

bool any_move(Piles piles, Transfer transfer, const AcceptMove& accept, Twins twins) {
  Move move{.result = {piles.begin(), piles.end()}};
  for (move.pile = static_cast<int>(piles.size()) - 1; move.pile >= 0; --move.pile) {
    const bool has_twin =
        move.pile + 1 < std::ssize(piles) && piles[move.pile + 1] == piles[move.pile];
    if (has_twin && twins == Twins::once) continue;
    for (move.discarded = piles[move.pile]; move.discarded >= 1; --move.discarded) {
      move.result[move.pile] = piles[move.pile] - move.discarded;
      if (any_gifts(piles, transfer, move, 0, accept)) return true;
    }
    move.result[move.pile] = piles[move.pile];
  }
  return false;
}

bool is_legal(Piles piles, Transfer transfer, const Move& move) {
  if (move.result.size() != piles.size() || move.pile < 0 || move.pile >= std::ssize(piles)) {
    return false;
  }
  int given = 0;
  int receivers = 0;
  for (int other = 0; other < std::ssize(piles); ++other) {
    const int gift = move.result[other] - piles[other];
    if (other == move.pile || gift == 0) continue;
    if (gift < 0 || piles[other] == 0) return false;
    given += gift;
    ++receivers;
  }
  const int left = move.result[move.pile];
  if (move.discarded < 1 || left < 0 || left + given + move.discarded != piles[move.pile]) {
    return false;
  }
  return receivers == 0 || transfer == Transfer::any ||
         (receivers == 1 &&
          (transfer == Transfer::one || (transfer == Transfer::merge && left == 0)));
}

std::optional<Move> move_to(Piles piles, Transfer transfer, const Position& target) {
  std::vector<int> order;
  for (int pile = 0; pile < std::ssize(piles); ++pile) {
    if (piles[pile] > 0) order.push_back(pile);
  }
  std::ranges::stable_sort(order, {}, [&](int pile) { return piles[pile]; });
  std::vector<int> sizes(target.sizes().begin(), target.sizes().end());
  if (sizes.size() + 1 == order.size()) sizes.insert(sizes.begin(), 0);
  if (sizes.size() != order.size()) return std::nullopt;

  const int discarded = std::accumulate(piles.begin(), piles.end(), 0) - target.total_stones();
  for (auto pile = order.rbegin(); pile != order.rend(); ++pile) {
    if (pile != order.rbegin() && piles[*pile] == piles[pile[-1]]) continue;
    for (std::size_t kept = 0; kept < sizes.size(); ++kept) {
      if (kept > 0 && sizes[kept] == sizes[kept - 1]) continue;
      Move move{*pile, discarded, {piles.begin(), piles.end()}};
      move.result[*pile] = sizes[kept];
      std::vector<int> others = sizes;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(kept));
      assign_sizes(piles, order, others, move);
      if (is_legal(piles, transfer, move)) return move;
    }
  }
  return std::nullopt;
}

std::string describe_move(Piles piles, const Move& move) {
  std::string words = fmt::format("from pile {} (size {}) discard {}", move.pile + 1,
                                  piles[move.pile], move.discarded);
  for (int other = 0; other < std::ssize(piles); ++other) {
    const int gift = move.result[other] - piles[other];
    if (gift > 0) words += fmt::format(", give {} to pile {}", gift, other + 1);
  }
  return fmt::format("{}, leaving {}", words, to_string(move.result));
}

}  // namespace cairn
