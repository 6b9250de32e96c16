#include "solver/table/rows/pulls.hpp"

#include <algorithm>

namespace cairn {

void PullFinder::begin(int laid, int empty) {
  laid_ = piles_->first(laid);
  open_.clear();
  most_pulls_ = 0;
  // After as many full piles as any track picks, each further pile is a twin that none picks.
  const int picks = tables_->most_picks;
  if (laid >= picks && (picks == 0 || laid_[laid - picks] == tables_->max_size)) return;
  for (const RowPlan::Placed& placed : tables_->plan.across) {
    placed_ = &placed;
    track_ = &tables_->plan.tracks[placed.track];
    pick(0, empty);
  }
}

// A union must take in each row just once. So of equal piles a track picks the first, and gives
// them to its picks in one order only.
bool PullFinder::may_follow_a_twin(int count, int index) const {
  return count > 0 && picked_[count - 1] == index - 1 &&
         (track_->rays.empty() || placed_->order[count - 1] < placed_->order[count]);
}

void PullFinder::pick(int count, int first) {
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

void PullFinder::add(int least, int taken) {
  const auto laid = static_cast<int>(laid_.size());
  const int picks = track_->picked;
  const std::size_t start = open_.size() * laid;
  if (picks > 1) {
    if (lowered_.size() < start + laid) lowered_.resize(2 * (start + laid));
    std::ranges::copy(laid_, lowered_.data() + start);
  }

  std::int64_t source = piles_->place(laid);
  std::int64_t others = piles_->place(laid, 1);
  std::int64_t digits = 0;
  std::int64_t key = 0;
  for (int count = 0; count + 1 < picks; ++count) {
    int at = picked_[count];
    const int size = laid_[at];
    const int pick = placed_->order[count];
    digits += (size - 1) * tables_->digit_strides[pick];
    key += size * tables_->key_stride(*track_, pick);
    // Among the others, a pile lies one index later for each pick that follows it.
    others += piles_->place(at, picks - count) - piles_->place(at + 1, picks - count - 1);

    int* const lowered = lowered_.data() + start;
    const int left = size - track_->base.taken[pick];
    source += slip(lowered, at, left) - tables_->weights(at)[size];
    for (; at > 0 && lowered[at - 1] > left; --at) lowered[at] = lowered[at - 1];
    lowered[at] = left;
  }

  const int last_pick = placed_->order[picks - 1];
  const bool is_listed = track_->listed >= 0;
  most_pulls_ += is_listed ? tables_->max_size : 1;
  open_.emplace_back() = {.track = track_,
                          .guard = tables_->guard_of(*track_),
                          .chains = tables_->chains[placed_->track].data(),
                          .listed = is_listed ? tables_->listed[track_->listed].data() : nullptr,
                          .rays = static_cast<int>(track_->rays.size()),
                          .least = least,
                          .taken = taken,
                          .lowered = picks > 1 ? static_cast<int>(start) : -1,
                          .source = source,
                          .others = others,
                          .digits = digits,
                          .digit_stride = tables_->digit_strides[last_pick],
                          .key = key,
                          .key_stride = tables_->key_stride(*track_, last_pick)};
}

}  // namespace cairn
