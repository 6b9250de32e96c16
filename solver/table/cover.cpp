#include "solver/table/cover.hpp"

#include <algorithm>

namespace cairn {

Cover::Cover(Transfer transfer, int width, int max_total)
    : transfer_(transfer), ranks_(width, max_total), rows_(ranks_.count()) {
  if (keeps_slant(transfer)) slants_.emplace(ranks_.count());
}

void Cover::add_loss(Piles loss, std::span<int> scratch) {
  std::copy(loss.end() - ranks_.width(), loss.end(), scratch.begin());
  add_face(scratch, loss.size() > scratch.size());
  if (loss.size() == scratch.size()) return;
  for (std::size_t dropped = 1; dropped < loss.size(); ++dropped) {
    scratch[dropped - 1] = loss[dropped - 1];
    if (loss[dropped] != loss[dropped - 1]) add_face(scratch, true);
  }
}

void Cover::add_face(std::span<int> face, bool pile_survives) {
  if (transfer_ == Transfer::any && !face.empty()) {
    if (!rows_.test(ranks_.rank(ranks_.root(), face))) set_below(ranks_.root(), 1, face);
    return;
  }
  set(face);
  if (transfer_ == Transfer::one || (transfer_ == Transfer::merge && !pile_survives)) {
    set_below_one_pile(face);
  }
}

void Cover::set(Piles face) {
  const int width = ranks_.width();
  if (width < 2) return rows_.set(ranks_.rank(ranks_.root(), face));
  FaceRanks::Prefix prefix = ranks_.root();
  for (int pile = 0; pile + 2 < width; ++pile) {
    prefix = ranks_.extend(prefix, width - pile, face[pile]);
  }
  const int low = face[width - 2];
  const int high = face[width - 1];
  rows_.set(FaceRanks::row(ranks_.extend(prefix, 2, low)) + high);
  slants_->set(FaceRanks::slant(prefix, width == 2 ? 1 : face[width - 3], low + high) + low);
}

void Cover::set_below_one_pile(std::span<int> face) {
  for (std::size_t pile = 0; pile < face.size(); ++pile) {
    const int size = face[pile];
    if (pile > 0 && face[pile - 1] == size) continue;
    std::size_t at = pile;
    for (int lower = size - 1; lower >= 1; --lower) {
      for (; at > 0 && face[at - 1] > lower; --at) face[at] = face[at - 1];
      face[at] = lower;
      set(face);
    }
    for (; at < pile; ++at) face[at] = face[at + 1];
    face[pile] = size;
  }
}

// Covers every face that begins with `prefix` and continues at or below `rest`. It goes in falling
// rank order, and leaves out what lies below a face that is covered already.
//
// That leaves no hole, even where the face was covered by a thread that has not finished. Suppose
// that h is still clear when all have finished, and let f be the covered face of lowest rank above
// h. The call that first set f went on towards h, so it must have stopped at a covered face above
// h, and that face comes later in its order than f: it has a lower rank.
void Cover::set_below(FaceRanks::Prefix prefix, int least, Piles rest) {
  const auto piles = static_cast<int>(rest.size());
  if (piles == 1) {
    rows_.fill_down(FaceRanks::row(prefix) + least, FaceRanks::row(prefix) + rest[0]);
  } else if (piles == 2) {
    for (int size = rest[0]; size >= least; --size) {
      const std::int64_t row = FaceRanks::row(ranks_.extend(prefix, 2, size));
      if (!rows_.fill_down(row + size, row + rest[1])) return;
    }
  } else {
    for (int size = rest[0]; size >= least; --size) {
      const FaceRanks::Prefix longer = ranks_.extend(prefix, piles, size);
      if (size < rest[0] && rows_.test(ranks_.rank(longer, rest.subspan(1)))) return;
      set_below(longer, size, rest.subspan(1));
    }
  }
}

}  // namespace cairn
