// The covered faces of one pile count.
//
// A face is a position less the pile that is played. It is *covered* once it can grow, by the gifts
// that the transfer rule allows, into a face of a known loss or into a whole loss with one pile
// fewer. A position wins exactly when one of its faces is covered by a loss with fewer stones: the
// played pile pays for the gifts, keeps the rest of that loss, and discards the difference.
//
// Under Transfer::any the bits are kept in one order, `rows`. Under the other rules far fewer faces
// are covered, so all the faces of a position must be read a word at a time, and that takes a
// second order, `slants`. The rows then serve where one of the last two piles is played and the
// slants where another is, and a bit that no later position would read there is left unset.
#pragma once

#include <optional>
#include <vector>

#include "solver/game/rules.hpp"
#include "solver/table/bits.hpp"
#include "solver/table/rank.hpp"

namespace cairn {

struct FaceBits {
  FaceBits(FaceRanks::Order order, int width, int max_total)
      : ranks(order, width, max_total), bits(ranks.count()) {}

  FaceRanks ranks;
  Bits bits;
};

struct Cover {
  // For positions of `piles` piles and up to `most` stones.
  Cover(Transfer rule, int piles, int most);

  static bool has_slants(Transfer transfer, int piles) {
    return transfer != Transfer::any && piles >= 3;
  }

  Transfer transfer;
  int max_total;
  FaceBits rows;
  std::optional<FaceBits> slants;
};

// Adds to a cover. Several may work together, one to a thread. The bits are all set once it is
// destroyed.
class CoverWriter {
 public:
  // For losses that have `total` stones.
  CoverWriter(Cover& cover, int total);

  // Covers what can reach a loss with one pile more than a face, or as many.
  void add_loss(Piles loss);

 private:
  void add_face(int stones, bool pile_survives, std::size_t dropped = 0);
  void set_face(int stones);
  void set_below_one_pile(int stones, std::size_t dropped);
  void set_below(FaceRanks::Prefix prefix, int least, Piles rest);

  Cover& cover_;
  const FaceRanks& ranks_;
  Bits& rows_;
  int total_;
  std::vector<int> face_;
  Bits::Setter setter_;
};

}  // namespace cairn
