#include "solver/table/rows/pulls.hpp"

#include <algorithm>

namespace cairn {

void PullFinder::begin(Piles laid, int empty) {
  laid_ = laid;
  open_.clear();
  most_pulls_ = 0;
  // After as many full piles as any track picks, each further pile is a twin that none picks.
  const int picks = tables_->most_picks;
  if (std::ssize(laid) >= picks && (picks == 0 || laid[laid.size() - picks] == tables_->max_size))
    return;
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
  const std::size_t start = open_.size() * laid;
  if (lowered_.size() < start + laid) lowered_.resize(2 * (start + laid));
  int* const lowered = lowered_.data() + start;

  const int picks = track_->picked;
  std::int64_t others = 0;
  std::int64_t digits = 0;
  std::int64_t key = 0;
  for (int index = 0, count = 0; index < laid; ++index) {
    int size = laid_[index];
    int at = index;
    if (count + 1 < picks && picked_[count] == index) {
      const int pick = placed_->order[count++];
      digits += (size - 1) * tables_->digit_strides[pick];
      key += size * tables_->key_stride(*track_, pick);
      size -= track_->base.taken[pick];
      for (; at > 0 && lowered[at - 1] > size; --at) lowered[at] = lowered[at - 1];
    } else {
      others += tables_->weights(index - count + picks)[size];
    }
    lowered[at] = size;
  }
  std::int64_t source = 0;
  for (int index = 0; index < laid; ++index) source += tables_->weights(index)[lowered[index]];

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
                          .lowered = static_cast<int>(start),
                          .source = source,
                          .others = others,
                          .digits = digits,
                          .digit_stride = tables_->digit_strides[last_pick],
                          .key = key,
                          .key_stride = tables_->key_stride(*track_, last_pick)};
}

}  // namespace cairn
