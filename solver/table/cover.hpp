// The covered faces of one pile count.
//
// A face is a position less the pile that is played. It is *covered* once it can grow, by the gifts
// that the transfer rule allows, into a face of a known loss or into a whole loss with one pile
// fewer. A position wins exactly when one of its faces is covered by a loss with fewer stones: the
// played pile pays for the gifts, keeps the rest of that loss, and discards the difference.
#pragma once

#include <optional>

#include "solver/game/rules.hpp"
#include "solver/table/bits.hpp"
#include "solver/table/rank.hpp"

namespace cairn {

class Cover {
 public:
  Cover(Transfer transfer, int width, int max_total);

  // Whether the bits are also kept in slant order. Free transfers cover so much that the first face
  // tried settles nearly every position, and the copy would cost more than it saves.
  static bool keeps_slant(Transfer transfer) { return transfer != Transfer::any; }

  const FaceRanks& ranks() const { return ranks_; }
  const Bits& rows() const { return rows_; }
  const std::optional<Bits>& slants() const { return slants_; }

  // Covers what can reach a loss with one pile more than a face, or as many. Threads may do this
  // together. `scratch` has room for a face.
  void add_loss(Piles loss, std::span<int> scratch);

 private:
  void add_face(std::span<int> face, bool pile_survives);
  void set(Piles face);
  void set_below_one_pile(std::span<int> face);
  void set_below(FaceRanks::Prefix prefix, int least, Piles rest);

  Transfer transfer_;
  FaceRanks ranks_;
  Bits rows_;
  std::optional<Bits> slants_;
};

}  // namespace cairn
