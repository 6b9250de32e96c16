// The values that one pile is known to reach. Moving on to the next pile clears them at no cost.
#pragma once

#include <array>
#include <vector>

#include "solver/heap/pile_values.hpp"

namespace cairn::heap {

class Marks {
 public:
  // Sizes must rise, and all smaller ones must have their values.
  void start(int size, const PileValues& values, const Budget& budget) {
    for (; size_ < size; ++size_) {
      while (values[size_] >= width()) {
        budget.reserve(8.0 * width());
        last_sizes_.resize(2 * last_sizes_.size());
      }
    }
  }

  int size() const { return size_; }

  // A power of two above all values so far, and so above all that the pile can reach.
  int width() const { return static_cast<int>(last_sizes_.size()); }

  bool has(int value) const { return last_sizes_[value] == size_; }

  // Marks value_at(0) to value_at(count - 1).
  template <class ValueAt>
  void add(std::ptrdiff_t count, ValueAt value_at) {
    int* const last_sizes = last_sizes_.data();
    const int size = size_;
    std::ptrdiff_t at = 0;
    // A load that follows such a store may wait for its address, so the loads go first.
    for (; at + 8 <= count; at += 8) {
      const std::array values = {value_at(at),     value_at(at + 1), value_at(at + 2),
                                 value_at(at + 3), value_at(at + 4), value_at(at + 5),
                                 value_at(at + 6), value_at(at + 7)};
      for (const unsigned value : values) last_sizes[value] = size;
    }
    for (; at < count; ++at) last_sizes[value_at(at)] = size;
  }

 private:
  int size_ = 0;
  std::vector<int> last_sizes_ = {0};  // by value: the last size that reached it
};

}  // namespace cairn::heap
