// The moves from a face to other rows, worked out as its piles are laid from the smallest up.
//
// A move whose picks are all laid does the same to every face that begins so: it only lowers those
// piles, so the rest keep their indexes, and its row lies a fixed distance back. Such a move is a
// *pull*.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "solver/table/own_vector.hpp"
#include "solver/table/rows/row_tables.hpp"

namespace cairn {

// Places count from the face's own.
struct Pull {
  const RowPlan::Track* track;
  GuardMasks* guard;  // or null
  std::int64_t key;   // of the picked sizes, for the guard
  std::int64_t source;
  std::array<std::int64_t, most_rays> unions;
};

// The first piles of a face, with running sums of their weights.
class LaidPiles {
 public:
  explicit LaidPiles(const RowTables& tables)
      : tables_(tables),
        shifts_(tables.most_picks + 1),
        sizes_(tables.width),
        places_((sizes_.size() + 1) * shifts_) {}

  void lay(int index, int size) {
    sizes_[index] = size;
    for (int shift = 0; shift < std::min(shifts_, tables_.width - index); ++shift) {
      places_[(index + 1) * shifts_ + shift] =
          place(index, shift) + tables_.weights(index + shift)[size];
    }
  }

  Piles first(int count) const { return Piles(sizes_).first(count); }

  // What the first `count` piles would add to a place, if each lay `shift` indexes later.
  std::int64_t place(int count, int shift = 0) const { return places_[count * shifts_ + shift]; }

 private:
  const RowTables& tables_;
  int shifts_;
  OwnVector<int> sizes_;
  OwnVector<std::int64_t> places_;
};

// Finds the pulls whose last pick is the next pile.
class PullFinder {
 public:
  PullFinder(RowTables& tables, const LaidPiles& piles) : tables_(&tables), piles_(&piles) {}

  // Does what does not depend on that pile's size. The first `empty` of the piles laid are empty.
  void begin(int laid, int empty);

  std::size_t most_pulls() const { return most_pulls_; }

  // Writes the pulls from `out` on, and calls use(pull) with each. `place` is that of the piles
  // laid and the next. Returns how many there are.
  template <class Use>
  [[gnu::always_inline]] std::size_t find(int size, std::int64_t place, Pull* out, Use use) const {
    Pull* pull = out;
    for (const Open& open : open_) {
      if (size < open.least) continue;
      for (const int taken : open.listed ? Piles(open.listed[size]) : Piles(&open.taken, 1)) {
        pull->track = open.track;
        pull->guard = open.guard;
        pull->key = open.key + size * open.key_stride;
        pull->source = source_of(open, size - taken) - place;
        for (int ray = 0; ray < open.rays; ++ray) {
          const std::int64_t chain = open.chains[ray][open.digits + (size - 1) * open.digit_stride];
          pull->unions[ray] = chain + open.others - place;
        }
        use(*pull++);
      }
    }
    return pull - out;
  }

 private:
  // A placed track with all its picks made but the last.
  struct Open {
    const RowPlan::Track* track;
    GuardMasks* guard;
    const std::vector<std::int64_t>* chains;  // by ray
    const std::vector<int>* listed;           // by size, the amounts; or null
    int rays;
    int least;    // size that it can pick
    int taken;    // from that pile, unless they are listed
    int lowered;  // where the piles laid are kept as the move leaves them; -1 if it picks none
    std::int64_t source;
    std::int64_t others;  // the place of the piles that it does not pick
    std::int64_t digits;  // of the picked sizes, for the chains
    std::int64_t digit_stride;
    std::int64_t key;
    std::int64_t key_stride;
  };

  // What a pile of `size` adds to the place of `count` ascending piles. It slips in below the
  // larger.
  std::int64_t slip(const int* sizes, int count, int size) const {
    std::int64_t place = 0;
    for (; count > 0 && sizes[count - 1] > size; --count) {
      const int above = sizes[count - 1];
      place += tables_->weights(count)[above] - tables_->weights(count - 1)[above];
    }
    return place + tables_->weights(count)[size];
  }

  std::int64_t source_of(const Open& open, int left) const {
    const int* const lowered = open.lowered < 0 ? laid_.data() : lowered_.data() + open.lowered;
    return open.source + slip(lowered, static_cast<int>(laid_.size()), left);
  }

  bool may_follow_a_twin(int count, int index) const;
  void pick(int count, int first);
  void add(int least, int taken);

  RowTables* tables_;
  const LaidPiles* piles_;
  Piles laid_;
  const RowPlan::Placed* placed_ = nullptr;
  const RowPlan::Track* track_ = nullptr;
  Amounts picked_{};  // indexes of piles
  OwnVector<Open> open_;
  OwnVector<int> lowered_;
  std::size_t most_pulls_ = 0;
};

}  // namespace cairn
