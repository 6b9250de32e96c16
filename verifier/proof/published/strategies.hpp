// The moves that the proof prescribes. Each is written once: with `Term` it goes into the formulas,
// and with `int` it is played on real positions. Piles are ascending.
#pragma once

#include <functional>

#include "verifier/proof/published/formulas.hpp"

namespace cairn::proof {

// Step 1, as published. Piles 1 and 2 are twins, as are 3 and 4, and so on. The reply plays the
// twin of the pile that was played, discards as many stones, and gives the same amounts to the
// twins of the piles that received them.
template <class Number>
Play<Number> mirror(const Play<Number>& first) {
  Play<Number> reply = first;
  for (int i = 0; i < std::ssize(first.gifts); ++i) {
    const int twin = i ^ 1;
    reply.pile = choose(first.pile == i, twin, reply.pile);
    reply.gifts[i] = first.gifts.at(twin);
  }
  return reply;
}

// Plays the largest pile: makes these gifts, keeps `kept` stones, and discards the rest.
template <class Number>
Play<Number> play_largest(const Row<Number>& piles, const Number& kept, const Row<Number>& gifts) {
  return {static_cast<int>(piles.size()) - 1, piles.back() - kept - total(gifts), gifts};
}

// Gifts that raise every other pile, from index `first` on, to the size of the next. The largest
// pile takes no part.
template <class Number>
Row<Number> levelling_gifts(const Row<Number>& piles, int first) {
  Row<Number> gifts(piles.size(), 0);
  for (int i = first; i + 2 < std::ssize(piles); i += 2) gifts[i] = piles[i + 1] - piles[i];
  return gifts;
}

// Step 2: empty the largest pile, raising pile 1 to pile 2, pile 3 to pile 4, and so on.
template <class Number>
Play<Number> pair_odd_count(const Row<Number>& piles) {
  return play_largest(piles, Number(0), levelling_gifts(piles, 0));
}

// Step 3: cut the largest pile to the smallest, raising pile 2 to pile 3, 4 to 5, and so on.
template <class Number>
Play<Number> pair_even_count(const Row<Number>& piles) {
  return play_largest(piles, piles.front(), levelling_gifts(piles, 1));
}

// The move that the move lemma promises. It leaves to[1], to[2], ... and then to[0].
template <class Number>
Play<Number> move_into_reach(const Row<Number>& from, const Row<Number>& to) {
  Row<Number> gifts(from.size(), 0);
  for (int j = 0; j + 1 < std::ssize(from); ++j) gifts[j] = to[j + 1] - from[j];
  return play_largest(from, to.front(), gifts);
}

// Both forms of one generic lambda, which takes an Argument<Number> and returns a Play<Number>.
template <template <class> class Argument>
struct BothForms {
  template <class Generic>
  static BothForms of(Generic generic) {
    return {generic, generic};
  }

  std::function<Play<int>(const Argument<int>&)> concrete;
  std::function<Play<Term>(const Argument<Term>&)> symbolic;
};

using Strategy = BothForms<Row>;  // from the piles to a move
using Reply = BothForms<Play>;    // from the opponent's move to one's own

// The published ones, unless replaced.
struct Strategies {
  Reply paired = Reply::of([](const auto& first) { return mirror(first); });
  Strategy odd = Strategy::of([](const auto& piles) { return pair_odd_count(piles); });
  Strategy even = Strategy::of([](const auto& piles) { return pair_even_count(piles); });
};

}  // namespace cairn::proof
