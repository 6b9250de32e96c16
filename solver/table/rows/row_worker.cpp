#include "solver/table/rows/row_worker.hpp"

#include <algorithm>
#include <bit>

namespace cairn {
namespace {

using RowWord = std::uint64_t;

// A placed track with its picks made among the piles laid, all but the last, which is laid next.
struct OpenPull {
  const RowPlan::Track* track;
  const std::vector<std::int64_t>* chains;  // by ray
  GuardMasks* guard;
  int least;    // the next pile that it can pick
  int taken;    // from that pile
  int lowered;  // where the piles laid are kept, as the move leaves them
  std::int64_t source;
  std::int64_t others;  // the place of the piles that it does not pick
  std::int64_t digits;  // of the picked sizes, for the chains
  std::int64_t digit_stride;
  std::int64_t key;  // of the picked sizes, for the guard
  std::int64_t key_stride;
};

// A move, for every face that begins with the piles laid. Places count from the face's own.
struct Pull {
  const RowPlan::Track* track;
  GuardMasks* guard;
  std::int64_t key;
  std::int64_t source;
  std::array<std::int64_t, most_rays> unions;
};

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

// Finds the pulls that the piles laid allow.
class PullFinder {
 public:
  explicit PullFinder(RowTables& tables) : tables_(&tables) {}

  void find(Piles laid, int empty) {
    laid_ = laid;
    pulls_.clear();
    lowered_size_ = 0;
    for (const RowPlan::Placed& placed : tables_->plan.across) {
      placed_ = &placed;
      track_ = &tables_->plan.tracks[placed.track];
      pick(0, empty);
    }
  }

  std::span<const OpenPull> pulls() const { return pulls_; }

  // Once a pile of `size` is laid, and the piles so far have `place`.
  [[gnu::always_inline]] void close(const OpenPull& open, int size, std::int64_t place,
                                    Pull& pull) const {
    const int left = size - open.taken;
    const int* const lowered = lowered_.data() + open.lowered;
    std::int64_t source = open.source - place;
    auto index = static_cast<int>(laid_.size());
    for (; index > 0 && lowered[index - 1] > left; --index) {
      const int above = lowered[index - 1];
      source += tables_->weights(index)[above] - tables_->weights(index - 1)[above];
    }
    pull.track = open.track;
    pull.guard = open.guard;
    pull.key = open.key + size * open.key_stride;
    pull.source = source + tables_->weights(index)[left];
    for (std::size_t ray = 0; ray < open.track->rays.size(); ++ray) {
      pull.unions[ray] =
          open.chains[ray][open.digits + (size - 1) * open.digit_stride] + open.others - place;
    }
  }

 private:
  // A union must take in each row just once. So of equal piles it picks the first, and it gives
  // them to the picks in one order only.
  bool may_follow_a_twin(int count, int index) const {
    return count > 0 && picked_[count - 1] == index - 1 &&
           (track_->rays.empty() || placed_->order[count - 1] < placed_->order[count]);
  }

  void pick(int count, int first) {
    const auto laid = static_cast<int>(laid_.size());
    const int taken = track_->base.taken[placed_->order[count]];
    if (count + 1 == track_->picked) {
      const int above = laid == 0 ? 1 : laid_.back() + (may_follow_a_twin(count, laid) ? 0 : 1);
      if (std::max(above, taken) <= tables_->max_size) add(std::max(above, taken), taken);
      return;
    }
    for (int index = first; index < laid; ++index) {
      const bool has_twin = index > 0 && laid_[index - 1] == laid_[index];
      if (laid_[index] < taken || (has_twin && !may_follow_a_twin(count, index))) continue;
      picked_[count] = index;
      pick(count + 1, index + 1);
    }
  }

  void add(int least, int taken) {
    const int picks = track_->picked;
    GuardMasks* const guard = track_->guard < 0 ? nullptr : &tables_->guards[track_->guard];
    OpenPull pull{track_, tables_->chains[placed_->track].data(),
                  guard,  least,
                  taken,  lowered_size_,
                  0,      0,
                  0,      0,
                  0,      0};
    lowered_size_ += static_cast<int>(laid_.size());
    if (lowered_size_ > std::ssize(lowered_))
      lowered_.resize(2 * static_cast<std::size_t>(lowered_size_));
    int* const lowered = lowered_.data() + pull.lowered;
    const auto take_strides = [&](int count) {
      const int pick = placed_->order[count];
      pull.digit_stride = 1;
      for (int lower = 0; lower < pick && !track_->rays.empty(); ++lower)
        pull.digit_stride *= tables_->max_size;
      if (guard != nullptr)
        pull.key_stride = guard->stride(tables_->plan.slot_of(track_->guard, pick));
    };
    for (int index = 0, count = 0; index < std::ssize(laid_); ++index) {
      int size = laid_[index];
      int at = index;
      if (count + 1 < picks && picked_[count] == index) {
        take_strides(count);
        pull.digits += (size - 1) * pull.digit_stride;
        pull.key += size * pull.key_stride;
        size -= track_->base.taken[placed_->order[count++]];
        for (; at > 0 && lowered[at - 1] > size; --at) lowered[at] = lowered[at - 1];
      } else {
        pull.others += tables_->weights(index - count + picks)[size];
      }
      lowered[at] = size;
    }
    take_strides(picks - 1);
    for (int index = 0; index < std::ssize(laid_); ++index) {
      pull.source += tables_->weights(index)[lowered[index]];
    }
    pulls_.push_back(pull);
  }

  RowTables* tables_;
  Piles laid_;
  const RowPlan::Placed* placed_ = nullptr;
  const RowPlan::Track* track_ = nullptr;
  Amounts picked_{};  // indexes of piles
  std::vector<OpenPull> pulls_;
  std::vector<int> lowered_;
  int lowered_size_ = 0;
};

// Until a row is settled it holds its wins, and from then on its losses. `fixed_words` is the words
// in a row, or 0 for any number.
template <int fixed_words>
class RowSolver final : public RowWorker {
 public:
  RowSolver(RowTables& tables, const Budget& budget)
      : tables_(tables),
        pulse_(budget),
        sizes_(tables.width),
        finders_(tables.width, PullFinder(tables)),
        everywhere_(words(), ~RowWord{0}),
        scratch_(words()),
        forced_(words()),
        masks_(tables.along.size()) {}

  void solve(Piles start, int last) override {
    start_ = start;
    last_ = last;
    if (tables_.width > 0) return lay(0, 0, {});
    planted_ = tables_.planted;
    settle(0, {}, tables_.stuck_wins);
  }

 private:
  int words() const { return fixed_words > 0 ? fixed_words : tables_.plan.words; }
  static RowWord word_of(const RowWord* row, int at, int shift) {
    return fixed_words == 1 ? row[0] << shift : shifted_word(row, at, shift);
  }

  void lay(int index, std::int64_t place, FaceValues face) {
    const int piles = tables_.width - index;
    int first = face.largest;
    int last = std::min(tables_.max_size, (tables_.plan.closed.max_total - face.total) / piles);
    if (index < std::ssize(start_)) {
      first = start_[index];
      last = std::min(last, index + 1 < std::ssize(start_) ? first : last_);
    }
    if (first > last) return;
    PullFinder& finder = finders_[index];
    finder.find(Piles(sizes_).first(index), index - face.piles);
    const std::size_t held = held_;
    if (pulls_.size() < held + finder.pulls().size())
      pulls_.resize(2 * (held + finder.pulls().size()));
    if (piles == 1) return solve_strip(finder, place, face, first, last);
    for (int size = first; size <= last; ++size, held_ = held) {
      const std::int64_t here = place + tables_.weights(index)[sizes_[index] = size];
      for (const OpenPull& open : finder.pulls()) {
        if (size >= open.least) finder.close(open, size, here, pulls_[held_++]);
      }
      lay(index + 1, here, face.with(size));
    }
  }

  void solve_strip(const PullFinder& finder, std::int64_t place, FaceValues face, int first,
                   int last) {
    const std::size_t held = held_;
    const int count = last - first + 1;
    place += std::int64_t{first} * words();
    bool may_be_stuck = tables_.stuck_wins;
    for (const Pull& pull : std::span(pulls_).first(held)) {
      apply(pull, place, count, face.with(first));
      may_be_stuck = may_be_stuck && (pull.guard != nullptr || pull.track->base.shift > 0);
    }
    if (!tables_.planted.empty()) {
      planted_ = {std::ranges::lower_bound(tables_.planted, std::pair(place, 0)),
                  tables_.planted.end()};
    }
    for (int size = first; size <= last; ++size, place += words(), held_ = held) {
      const FaceValues whole = face.with(size);
      for (const OpenPull& open : finder.pulls()) {
        if (size < open.least) continue;
        finder.close(open, size, place, pulls_[held_]);
        apply(pulls_[held_++], place, 1, whole);
      }
      settle(place, whole, may_be_stuck);
    }
    pulse_.step(count * (held + finder.pulls().size() + 1) * words() / 4);
  }

  // To `count` rows of a strip, of which the first is at `place` and has `face`.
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
    const std::int64_t stride =
        guard ? guard->stride(Rule::total) + guard->stride(Rule::largest) : 0;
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
    const auto allow = [&](const RowWord* mask, int shift) {
      for (int at = 0; at < words(); ++at)
        scratch_[at] |= word_of(everywhere_.data(), at, shift) & mask[at];
    };
    for (const Pull& pull : std::span(pulls_).first(held_)) {
      allow(pull.guard ? pull.guard->mask(pull.key + face.key(*pull.guard)) : everywhere_.data(),
            pull.track->base.shift);
    }
    for (const RowTables::Along& along : tables_.along) {
      if (face.piles >= along.picked) allow(mask_of(along, face), along.least_shift);
    }
    for (int at = 0; at < words(); ++at) row[at] |= ~scratch_[at];
  }

  const RowWord* mask_of(const RowTables::Along& along, FaceValues face) const {
    return along.guard ? along.guard->mask(face.key(*along.guard)) : everywhere_.data();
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
      if (face.piles >= along.picked) masks_[tracks++] = {&along, mask_of(along, face)};
    }
    const int last = tables_.max_size;
    for (int at = 0; at <= (fixed_words == 1 ? 0 : last >> 6); ++at) {
      const RowWord forced = is_forced ? std::exchange(forced_[at], 0) : 0;
      RowWord open = ~row[at] | forced;
      if (fixed_words == 1 || at == last >> 6) open &= ~RowWord{0} >> (~last & 63);
      RowWord lost = open;
      if (tracks == 1) {
        const RowWord shifts = masks_[0].first->shifts[0];
        const RowWord mask = masks_[0].second[at] & ~forced;
        for (; open != 0; open = open & (open - 1) & lost)
          lost &= ~(shifts << std::countr_zero(open) & mask);
      }
      for (; tracks > 1 && open != 0; open = open & (open - 1) & lost) {
        for (const auto& [along, mask] : std::span(masks_).first(tracks)) {
          lost &= ~(along->shifts[0] << std::countr_zero(open) & mask[at]) | forced;
        }
      }
      row[at] = lost;
      if (fixed_words != 1 && lost != 0) win_later_words(row, at, tracks);
    }
  }

  void win_later_words(RowWord* row, int settled, std::size_t tracks) {
    for (const auto& [along, mask] : std::span(masks_).first(tracks)) {
      const std::vector<RowWord>& shifts = along->shifts;
      const int reach =
          std::min(static_cast<int>(shifts.size()), (tables_.max_size >> 6) - settled);
      for (RowWord lost = row[settled]; lost != 0; lost &= lost - 1) {
        const int size = std::countr_zero(lost);
        for (int ahead = 1; ahead <= reach; ++ahead) {
          const RowWord high = ahead < std::ssize(shifts) ? shifts[ahead] << size : 0;
          row[settled + ahead] |=
              (high | shifts[ahead - 1] >> 1 >> (63 - size)) & mask[settled + ahead];
        }
      }
      if (fixed_words == 0) pulse_.step(reach);
    }
  }

  RowTables& tables_;
  Pulse pulse_;
  Piles start_;
  int last_ = 0;
  std::vector<int> sizes_;
  std::vector<PullFinder> finders_;  // by the piles laid
  std::vector<Pull> pulls_;          // the first `held_` are those of the piles laid
  std::size_t held_ = 0;
  std::span<const std::pair<std::int64_t, int>> planted_;  // from this row on
  std::vector<RowWord> everywhere_;
  std::vector<RowWord> scratch_;
  std::vector<RowWord> forced_;  // the planted losses of this row
  std::vector<std::pair<const RowTables::Along*, const RowWord*>> masks_;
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
