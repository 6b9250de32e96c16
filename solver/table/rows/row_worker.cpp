#include "solver/table/rows/row_worker.hpp"

#include <algorithm>
#include <bit>

#include "solver/table/own_vector.hpp"
#include "solver/table/rows/pulls.hpp"

namespace cairn {
namespace {

using RowWord = std::uint64_t;

// What a guard can read of a face.
struct FaceValues {
  int piles = 0;
  int total = 0;
  int smallest = 0;
  int largest = 0;

  FaceValues with(int size) const {
    return size == 0 ? *this
                     : FaceValues{piles + 1, total + size, piles == 0 ? size : smallest, size};
  }
  std::int64_t key(const GuardMasks& guard) const {
    return piles * guard.stride(Rule::pile_count) + total * guard.stride(Rule::total) +
           smallest * guard.stride(Rule::smallest) + largest * guard.stride(Rule::largest);
  }
};

// Until a row is settled it holds its wins, and from then on its losses. `fixed_words` is the words
// in a row, or 0 for any number.
template <int fixed_words>
class alignas(own_line_bytes) RowSolver final : public RowWorker {
 public:
  RowSolver(RowTables& tables, const Budget& budget)
      : tables_(tables),
        pulse_(budget),
        laid_(tables),
        finders_(tables.width, PullFinder(tables, laid_)),
        everywhere_(words(), ~RowWord{0}),
        scratch_(words()),
        forced_(words()),
        masks_(tables.along.size()) {}

  void solve(Piles start, int tile) override {
    start_ = start;
    tile_ = tile;
    if (tables_.width > 0) return lay(0, {});
    planted_ = tables_.planted;
    settle(0, {}, tables_.stuck_wins);
  }

 private:
  int words() const { return fixed_words > 0 ? fixed_words : tables_.plan.words; }
  static RowWord word_of(const RowWord* row, int at, int shift) {
    return fixed_words == 1 ? row[0] << shift : shifted_word(row, at, shift);
  }

  void lay(int index, FaceValues face) {
    const int piles = tables_.width - index;
    int first = face.largest;
    int last = std::min(tables_.max_size, (tables_.plan.closed.max_total - face.total) / piles);
    if (index < std::ssize(start_)) {
      first = std::max(first, start_[index]);
      last = std::min(last, start_[index] + tile_ - 1);
    }
    if (first > last) return;
    PullFinder& finder = finders_[index];
    finder.begin(index, index - face.piles);
    const std::size_t held = held_;
    if (pulls_.size() <= held + finder.most_pulls())
      pulls_.resize(2 * (held + finder.most_pulls()) + 1);
    if (piles == 1) return solve_strip(finder, laid_.place(index), face, first, last);
    const std::size_t applied = applied_;
    for (int size = first; size <= last; ++size, held_ = held, applied_ = applied) {
      laid_.lay(index, size);
      const std::int64_t here = laid_.place(index + 1);
      held_ += finder.find(size, here, &pulls_[held], [](const Pull& /*pull*/) {});
      if (piles > 2 && index + 1 >= std::ssize(start_))
        apply_early(index + 1, here, face.with(size));
      lay(index + 1, face.with(size));
    }
  }

  // Where strips are short, it pays to pull at once for all the faces that begin so, which are
  // neighbours too. They must fit in the cache, and be within the total.
  void apply_early(int index, std::int64_t place, FaceValues face) {
    constexpr std::int64_t most_words = 2048;
    const std::int64_t first = tables_.place_of_ending(index, face.largest);
    const std::int64_t length = tables_.place_of_ending(index, tables_.max_size) - first + words();
    const int fullest = face.total + (tables_.width - index) * tables_.max_size;
    if (length > most_words || fullest > tables_.plan.closed.max_total) return;
    for (; applied_ < held_ && stride_in_a_strip(pulls_[applied_].guard) == 0; ++applied_) {
      apply(pulls_[applied_], place + first, static_cast<int>(length) / words(),
            {face.piles + tables_.width - index, 0, face.smallest, 0});
    }
  }

  static std::int64_t stride_in_a_strip(const GuardMasks* guard) {
    return guard ? guard->stride(Rule::total) + guard->stride(Rule::largest) : 0;
  }

  void solve_strip(const PullFinder& finder, std::int64_t place, FaceValues face, int first,
                   int last) {
    const std::size_t held = held_;
    const int count = last - first + 1;
    place += std::int64_t{first} * words();
    for (std::size_t at = applied_; at < held; ++at)
      apply(pulls_[at], place, count, face.with(first));
    const bool may_be_stuck =
        tables_.stuck_wins &&
        std::ranges::all_of(std::span(pulls_).first(held), [](const Pull& pull) {
          return pull.guard != nullptr || pull.track->base.shift > 0;
        });
    if (!tables_.planted.empty()) {
      planted_ = {std::ranges::lower_bound(tables_.planted, std::pair(place, 0)),
                  tables_.planted.end()};
    }
    for (int size = first; size <= last; ++size, place += words(), held_ = held) {
      const FaceValues whole = face.with(size);
      held_ += finder.find(size, place, &pulls_[held],
                           [&](const Pull& pull)
                               __attribute__((always_inline)) { apply(pull, place, 1, whole); });
      settle(place, whole, may_be_stuck);
      pulse_.step((held_ + 1) * words());
    }
  }

  // To `count` neighbouring rows, of which the first is at `place` and has `face`.
  [[gnu::always_inline]] void apply(const Pull& pull, std::int64_t place, int count,
                                    FaceValues face) {
    const RowPlan::Track& track = *pull.track;
    const int length = count * words();
    const RowWord* from = tables_.rows + place + pull.source;
    int shift = track.base.shift;
    for (std::size_t ray = 0; ray < track.rays.size(); ++ray) {
      RowWord* const gathered = tables_.unions->words() + place + pull.unions[ray];
      const int step = track.rays[ray].shift;
      if (step == 0 && shift == 0) {
        unite(gathered, from, length);
      } else {
        for (int row = 0; row < length; row += words()) {
          for (int at = words() - 1; at >= 0; --at) {
            const RowWord earlier = step >= 64 * words() ? 0 : word_of(gathered + row, at, step);
            gathered[row + at] = earlier | word_of(from + row, at, shift);
          }
        }
      }
      from = gathered;
      shift = 0;
    }

    RowWord* won = tables_.rows + place;
    GuardMasks* const guard = pull.guard;
    if (guard == nullptr && track.spreads.empty()) {
      if (shift == 0) return unite(won, from, length);
      for (int row = 0; row < length; row += words()) {
        for (int at = 0; at < words(); ++at) won[row + at] |= word_of(from + row, at, shift);
      }
      return;
    }
    std::int64_t key = guard ? pull.key + face.key(*guard) : 0;
    const std::int64_t stride = stride_in_a_strip(guard);
    std::array<RowWord, std::max(fixed_words, 1)> local;
    RowWord* const reached = fixed_words > 0 ? local.data() : scratch_.data();
    for (int row = 0; row < length; row += words(), key += stride) {
      const RowWord* const mask = guard ? guard->mask(key) : everywhere_.data();
      for (int at = 0; at < words(); ++at) reached[at] = word_of(from + row, at, shift);
      for (const int step : track.spreads) spread_row(reached, words(), step);
      for (int at = 0; at < words(); ++at) won[row + at] |= reached[at] & mask[at];
    }
  }

  static void unite(RowWord* __restrict into, const RowWord* __restrict from, int length) {
    for (int at = 0; at < length; ++at) into[at] |= from[at];
  }

  // Marks the positions of a row that have no move as won. A slide is possible just if its base is.
  void win_where_stuck(RowWord* row, FaceValues face) {
    std::ranges::fill(scratch_, 0);
    const auto allow = [&](const RowWord* mask, const RowWord* sizes, int shift) {
      for (int at = 0; at < words(); ++at) scratch_[at] |= word_of(sizes, at, shift) & mask[at];
    };
    for (const Pull& pull : std::span(pulls_).first(held_)) {
      allow(mask_of(pull.guard, pull.key, face), everywhere_.data(), pull.track->base.shift);
    }
    for (const RowTables::Along& along : tables_.along) {
      if (face.piles >= along.picked) allow(mask_of(along.guard, 0, face), along.movable.data(), 0);
    }
    for (int at = 0; at < words(); ++at) row[at] |= ~scratch_[at];
  }

  const RowWord* mask_of(GuardMasks* guard, std::int64_t key, FaceValues face) const {
    return guard ? guard->mask(key + face.key(*guard)) : everywhere_.data();
  }

  // Once all other rows have had their say, the lowest size that is not won loses. It wins the
  // sizes that can move down to it, and so on.
  [[gnu::always_inline]] void settle(std::int64_t place, FaceValues face, bool may_be_stuck) {
    RowWord* const row = tables_.rows + place;
    if (may_be_stuck) win_where_stuck(row, face);
    bool is_forced = false;
    for (; !planted_.empty() && planted_[0].first == place; planted_ = planted_.subspan(1)) {
      forced_[planted_[0].second / 64] |= RowWord{1} << planted_[0].second % 64;
      is_forced = true;
    }
    std::size_t tracks = 0;
    for (const RowTables::Along& along : tables_.along) {
      if (face.piles >= along.picked) masks_[tracks++] = {&along, mask_of(along.guard, 0, face)};
    }
    const int last = tables_.max_size;
    for (int at = 0; at <= (fixed_words == 1 ? 0 : last >> 6); ++at) {
      const RowWord forced = is_forced ? std::exchange(forced_[at], 0) : 0;
      RowWord open = ~row[at] | forced;
      if (fixed_words == 1 || at == last >> 6) open &= ~RowWord{0} >> (~last & 63);
      RowWord lost = open;
      if (tracks == 1 && masks_[0].first->stride == 0) {
        const RowWord shifts = masks_[0].first->shifts[0];
        const RowWord mask = masks_[0].second[at] & ~forced;
        for (; open != 0; open = open & (open - 1) & lost)
          lost &= ~(shifts << std::countr_zero(open) & mask);
      }
      for (; open != 0; open = open & (open - 1) & lost) {
        const int size = std::countr_zero(open);
        for (const auto& [along, mask] : std::span(masks_).first(tracks)) {
          lost &= ~(*along->shifts_from(64 * at + size) << size & mask[at]) | forced;
        }
      }
      row[at] = lost;
      if (fixed_words != 1 && lost != 0) win_later_words(row, at, tracks);
    }
  }

  void win_later_words(RowWord* row, int settled, std::size_t tracks) {
    for (const auto& [along, mask] : std::span(masks_).first(tracks)) {
      const int reach = std::min(along->length, (tables_.max_size >> 6) - settled);
      for (RowWord lost = row[settled]; lost != 0; lost &= lost - 1) {
        const int size = std::countr_zero(lost);
        const RowWord* const shifts = along->shifts_from(64 * settled + size);
        for (int ahead = 1; ahead <= reach; ++ahead) {
          const RowWord high = ahead < along->length ? shifts[ahead] << size : 0;
          row[settled + ahead] |=
              (high | shifts[ahead - 1] >> 1 >> (63 - size)) & mask[settled + ahead];
        }
        if (fixed_words == 0) pulse_.step(reach);
      }
    }
  }

  RowTables& tables_;
  Pulse pulse_;
  Piles start_;
  int tile_ = 1;
  LaidPiles laid_;
  OwnVector<PullFinder> finders_;  // by the piles laid
  OwnVector<Pull> pulls_;          // the first `held_` are those of the piles laid
  std::size_t held_ = 0;
  std::size_t applied_ = 0;  // of those, to all the faces that begin with the piles laid
  std::span<const std::pair<std::int64_t, int>> planted_;  // from this row on
  std::vector<RowWord> everywhere_;
  OwnVector<RowWord> scratch_;
  OwnVector<RowWord> forced_;  // the planted losses of this row
  OwnVector<std::pair<const RowTables::Along*, const RowWord*>> masks_;
};

}  // namespace

std::unique_ptr<RowWorker> make_row_worker(RowTables& tables, const Budget& budget) {
  switch (tables.plan.words) {
    case 1:
      return std::make_unique<RowSolver<1>>(tables, budget);
    case 2:
      return std::make_unique<RowSolver<2>>(tables, budget);
    case 4:
      return std::make_unique<RowSolver<4>>(tables, budget);
    default:
      return std::make_unique<RowSolver<0>>(tables, budget);
  }
}

}  // namespace cairn
