// The definitions of the proof, each written once for numbers (`int`) and for formulas (`Term`).
//
// A proof about these is a proof about the game only if they say what the rules say. So they stay
// literal, and their `int` forms are tested against solver/game/moves.hpp.
#pragma once

#include <algorithm>
#include <vector>

#include "verifier/proof/deciders/term.hpp"

namespace cairn::proof {

// One number for each pile on the table. An empty pile keeps its place.
template <class Number>
using Row = std::vector<Number>;

// A move that may or may not be legal. From (3, 1, 4, 2), discarding one stone from the first pile
// and handing one to the last is {.pile = 0, .discarded = 1, .gifts = {0, 0, 0, 1}}.
template <class Number>
struct Play {
  Number pile;
  Number discarded;
  Row<Number> gifts;
};

template <class Number>
Number total(const Row<Number>& row) {
  Number sum = 0;
  for (const Number& number : row) sum = sum + number;
  return sum;
}

// least <= piles[0] <= piles[1] <= ...
template <class Number>
Truth<Number> ascends_from(int least, const Row<Number>& piles) {
  Truth<Number> ascends = true;
  for (int i = 0; i < std::ssize(piles); ++i) {
    ascends = ascends && (i == 0 ? Number(least) : piles[i - 1]) <= piles[i];
  }
  return ascends;
}

// Every size but zero occurs an even number of times. The piles may be in any order.
template <class Number>
Truth<Number> is_paired(const Row<Number>& piles) {
  Truth<Number> paired = true;
  for (int i = 0; i < std::ssize(piles); ++i) {
    Truth<Number> occurs_oddly = true;
    for (int j = 0; j < std::ssize(piles); ++j) {
      if (j != i)
        occurs_oddly = differ(occurs_oddly, piles[std::min(i, j)] == piles[std::max(i, j)]);
    }
    paired = paired && (piles[i] == 0 || !occurs_oddly);
  }
  return paired;
}

// Of an even number of piles, the first equals the second, the third the fourth, and so on.
template <class Number>
Truth<Number> twins_are_equal(const Row<Number>& piles) {
  Truth<Number> equal = true;
  for (int i = 1; i < std::ssize(piles); i += 2) equal = equal && piles[i - 1] == piles[i];
  return equal;
}

// The piles that a play speaks of: any gift past the last pile goes to an empty one.
template <class Number>
Row<Number> table_for(Row<Number> piles, const Play<Number>& play) {
  piles.resize(std::max(piles.size(), play.gifts.size()), 0);
  return piles;
}

template <class Number>
Row<Number> after(const Row<Number>& piles, const Play<Number>& play) {
  Row<Number> result = table_for(piles, play);
  const Number taken = play.discarded + total(play.gifts);
  for (int i = 0; i < std::ssize(result); ++i) {
    result[i] = choose(play.pile == i, result[i] - taken, result[i] + play.gifts.at(i));
  }
  return result;
}

// At least one stone is discarded, no pile goes below zero, and gifts go only to other piles that
// still have stones.
template <class Number>
Truth<Number> is_allowed(const Row<Number>& piles, const Play<Number>& play) {
  const Row<Number> table = table_for(piles, play);
  const Row<Number> result = after(piles, play);
  const int count = static_cast<int>(table.size());
  Truth<Number> allowed = 0 <= play.pile && play.pile < count && 1 <= play.discarded;
  for (int i = 0; i < count; ++i) {
    const Number& gift = play.gifts[i];
    const Truth<Number> may_receive = !(play.pile == i) && 0 < table[i];
    allowed = allowed && 0 <= result[i] && 0 <= gift && (gift == 0 || may_receive);
  }
  return allowed;
}

// The condition of the move lemma, for ascending rows of one length: `to` has fewer stones than
// `from`, and to[j + 1] >= from[j].
template <class Number>
Truth<Number> is_in_reach(const Row<Number>& from, const Row<Number>& to) {
  Truth<Number> in_reach = total(to) < total(from);
  for (int j = 0; j + 1 < std::ssize(from); ++j) in_reach = in_reach && from[j] <= to[j + 1];
  return in_reach;
}

// At least `wanted` piles have `threshold` stones or more.
//
// It counts in unary, so that a solver gets from "these piles reach it" to "enough do" by
// propagation alone. With a sum of zeros and ones it would try subsets of the piles.
template <class Number>
Truth<Number> enough_reach(int wanted, const Row<Number>& piles, const Number& threshold) {
  std::vector<Truth<Number>> at_least(wanted + 1, false);  // among the piles so far
  at_least[0] = true;
  for (int seen = 1; seen <= std::ssize(piles); ++seen) {
    const Truth<Number> reaches = threshold <= piles[seen - 1];
    for (int count = std::min(seen, wanted); count > 0; --count) {
      at_least[count] = at_least[count] || (at_least[count - 1] && reaches);
    }
  }
  return at_least[wanted];
}

// Three things that are true when `sorted` is `piles` in ascending order: it ascends; it has as
// many stones; and its k-th largest pile reaches a threshold exactly when k of the piles do. The
// last is stated for one threshold per place, that of sorted[j + 1] being thresholds[j].
//
// Other rows may pass as well. As a hypothesis, that only makes an obligation harder to prove.
template <class Number>
Truth<Number> passes_as_sorted(const Row<Number>& sorted, const Row<Number>& piles,
                               const Row<Number>& thresholds) {
  const int count = static_cast<int>(piles.size());
  Truth<Number> passes = ascends_from(0, sorted) && total(sorted) == total(piles);
  for (int j = 0; j + 1 < count; ++j) {
    passes = passes &&
             (thresholds[j] <= sorted[j + 1]) == enough_reach(count - 1 - j, piles, thresholds[j]);
  }
  return passes;
}

}  // namespace cairn::proof
