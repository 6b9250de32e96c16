// The values that positions of one pile count can reach, among the lower totals.
//
// A *face* is a position less the played pile, and an *edge* is a face less one more: the receiver.
// There are two tables, which hold small numbers called *codes*:
//   faces   the codes in reach when the face stays as it is
//   edges   for each code, the *height*: the largest that the receiver is in a position with it
// A code is in reach by a gift exactly when its height is at least the receiver's size now.
//
// Under Transfer::any the move lemma leaves one edge to ask, the position less its two largest
// piles. Those piles may grow too, so a height is handed down to every edge below.
#pragma once

#include <optional>
#include <vector>

#include "solver/budget/budget.hpp"
#include "solver/game/bounds.hpp"
#include "solver/game/rules.hpp"
#include "solver/table/rank.hpp"

namespace cairn {

class ValuesInReach {
 public:
  static constexpr int greatest_height = 0x7fff;

  // Of the tables, where the codes fill this many words of 64.
  static double bytes(Transfer transfer, Domain domain, int words);

  // For positions of exactly domain.piles piles.
  ValuesInReach(Transfer transfer, Domain domain, int words, const Budget& budget);

  // Puts a solved position in reach of those asked about later. It may have one pile fewer.
  void add(Piles sizes, int code);

  // Turns to a position, whose total is above all that were added.
  void look_from(Piles sizes);

  // Among the codes of the words from `first` to `last`. Each is -1 if there is none.
  int least_missing(int first, int last) const { return find(first, last, 1, false); }
  int least_reached(int first, int last) const { return find(first, last, 1, true); }
  int greatest_reached(int first, int last) const { return find(last, first, -1, true); }

  // An edge's heights, four to a word, and the receiver's size in each quarter of a word.
  struct Gift {
    const std::uint64_t* heights;
    std::uint64_t receiver;
  };

 private:
  static bool has_faces(Transfer transfer, int piles);
  static bool has_edges(Transfer transfer, int piles);

  // These leave out the piles at the given places.
  std::uint64_t* face(Piles sizes, int played);
  std::uint64_t* edge(Piles sizes, int one, int other);

  void hand_down(int code, int height);
  int find(int from, int to, int step, bool is_reached) const;

  Transfer transfer_;
  int piles_;
  int words_;
  Pulse pulse_;
  std::optional<FaceRanks> face_ranks_;
  std::optional<FaceRanks> edge_ranks_;
  std::vector<std::uint64_t> faces_;
  std::vector<std::uint64_t> edges_;
  std::vector<int> lowered_;  // the edge that a height is being handed to

  std::vector<const std::uint64_t*> kept_;  // the faces of the position looked from
  std::vector<Gift> gifts_;
};

}  // namespace cairn
