#include "solver/table/transfers/cover.hpp"

#include <algorithm>

namespace cairn {

Cover::Cover(Transfer rule, int piles, int most)
    : transfer(rule), max_total(most), rows(FaceRanks::Order::by_sizes, piles - 1, most - 1) {
  if (has_slants(rule, piles)) slants.emplace(FaceRanks::Order::by_total, piles - 1, most - 1);
}

CoverWriter::CoverWriter(Cover& cover, int total)
    : cover_(cover),
      ranks_(cover.rows.ranks),
      rows_(cover.rows.bits),
      total_(total),
      face_(ranks_.width()) {}

void CoverWriter::add_loss(Piles loss) {
  std::copy(loss.end() - ranks_.width(), loss.end(), face_.begin());
  if (loss.size() == face_.size()) return add_face(total_, false);
  add_face(total_ - loss[0], true);
  for (std::size_t dropped = 1; dropped < loss.size(); ++dropped) {
    face_[dropped - 1] = loss[dropped - 1];
    if (loss[dropped] != loss[dropped - 1]) add_face(total_ - loss[dropped], true, dropped);
  }
}

void CoverWriter::add_face(int stones, bool pile_survives, std::size_t dropped) {
  const Transfer transfer = cover_.transfer;
  const bool gives_to_one =
      transfer == Transfer::one || (transfer == Transfer::merge && !pile_survives);
  // With one other pile, giving to one pile is giving to any.
  if (!face_.empty() && (transfer == Transfer::any || (gives_to_one && face_.size() == 1))) {
    if (!rows_.test(ranks_.rank(ranks_.root(), face_))) set_below(ranks_.root(), 1, face_);
    return;
  }
  set_face(stones);
  if (gives_to_one) set_below_one_pile(stones, dropped);
}

inline void CoverWriter::set_face(int stones) {
  if (!cover_.slants) return setter_.set(rows_, ranks_.rank(ranks_.root(), face_));
  // From this total on, the played pile is one of the last two.
  const int turn = stones + face_[face_.size() - 2];
  if (turn <= cover_.max_total) setter_.set(rows_, ranks_.rank(ranks_.root(), face_));
  if (turn > total_) {
    auto& [ranks, bits] = *cover_.slants;
    setter_.set(bits, ranks.rank(ranks.root(stones), face_));
  }
}

// Only the piles after the dropped one are lowered. Dropping the larger of two piles and lowering
// the smaller gives a face that also comes from dropping the smaller and lowering the larger.
void CoverWriter::set_below_one_pile(int stones, std::size_t dropped) {
  for (std::size_t pile = dropped; pile < face_.size(); ++pile) {
    const int size = face_[pile];
    if (pile > 0 && face_[pile - 1] == size) continue;
    std::size_t at = pile;
    for (int lower = size - 1; lower >= 1; --lower) {
      for (; at > 0 && face_[at - 1] > lower; --at) face_[at] = face_[at - 1];
      face_[at] = lower;
      set_face(stones - size + lower);
    }
    for (; at < pile; ++at) face_[at] = face_[at + 1];
    face_[pile] = size;
  }
}

// Covers every face that begins with `prefix` and continues at or below `rest`. It goes in falling
// rank order, and leaves out what lies below a face that is covered already.
//
// That leaves no hole, even where the face was covered by a thread that has not finished. Suppose
// that h is still clear when all have finished, and let f be the covered face of lowest rank above
// h. The call that first set f went on towards h, so it must have stopped at a covered face above
// h, and that face comes later in its order than f: it has a lower rank.
void CoverWriter::set_below(FaceRanks::Prefix prefix, int least, Piles rest) {
  const auto piles = static_cast<int>(rest.size());
  if (piles == 1) {
    rows_.fill_down(FaceRanks::row(prefix) + least, FaceRanks::row(prefix) + rest[0]);
  } else if (piles == 2) {
    for (int size = rest[0]; size >= least; --size) {
      const std::int64_t row = FaceRanks::row(ranks_.extend(prefix, 2, size));
      if (!rows_.fill_down(row + size, row + rest[1])) return;
    }
  } else {
    const Piles after = rest.subspan(1);
    for (int size = rest[0]; size >= least; --size) {
      const FaceRanks::Prefix longer = ranks_.extend(prefix, piles, size);
      if (size < rest[0] && rows_.test(ranks_.rank(longer, after))) return;
      if (size < rest[0] && size - 2 >= least) {
        // A long descent misses the cache at every step, so fetch ahead what it will touch.
        const FaceRanks::Prefix soon = ranks_.extend(prefix, piles, size - 2);
        const std::int64_t top = ranks_.rank(soon, after);
        rows_.prefetch(top);
        rows_.prefetch(std::max<std::int64_t>(top - 512, 0));
        rows_.prefetch(ranks_.rank(ranks_.extend(soon, piles - 1, after[0] - 1), after.subspan(1)));
      }
      set_below(longer, size, after);
    }
  }
}

}  // namespace cairn
