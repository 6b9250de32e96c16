#include "verifier/check/count/level.hpp"

#include "verifier/check/count/merge_states.hpp"

namespace cairn {

bool Level::prepare(int size, Fold& fold, const StateSet& states, std::span<const int> piles_left,
                    StateSet& next, const Budget& budget) {
  size_ = size;
  first_next_.clear();
  next_states_.clear();
  said_.clear();
  next.clear();
  Pulse pulse(budget);
  for (std::size_t state = 0; state < states.size(); ++state) {
    first_next_.push_back(next_states_.size());
    if (piles_left[state] == 0) continue;
    make_room(next_states_, piles_left[state] + 1, budget);
    next_states_.push_back(next.number_of(states[state], budget));
    for (int laid = 1; laid <= piles_left[state]; ++laid, pulse.step()) {
      next_states_.push_back(next.number_of(fold.step(states[state], size, laid), budget));
    }
    if (next.size() > most_states_) return false;
  }
  const std::vector<std::uint32_t> firsts = first_alike(fold.claim(), next, size, bounds_, budget);
  for (std::uint32_t& state : next_states_) state = firsts[state];
  for (std::size_t state = 0; state < next.size(); ++state, pulse.step()) {
    said_.push_back(said_by(fold.finish(next[state], size)));
  }
  return true;
}

void Level::pass_on(std::span<const int> piles_left, std::vector<int>& next) const {
  next.assign(said_.size(), 0);
  if (size_ == bounds_.max_size) return;
  for (std::size_t state = 0; state < piles_left.size(); ++state) {
    for (int laid = 0; laid < piles_left[state]; ++laid) {
      int& most = next[next_states_[first_next_[state] + laid]];
      most = std::max(most, piles_left[state] - laid);
    }
  }
}

}  // namespace cairn
