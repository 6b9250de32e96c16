// The values that one pile is known to reach. Moving on to the next pile clears them at no cost.
#pragma once

#include <span>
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

  // Marks value_of(item) for each item.
  template <class Items, class ValueOf>
  void add(const Items& items, ValueOf value_of) {
    int* const last_sizes = last_sizes_.data();
    const int size = size_;
#pragma GCC unroll 4
    for (const auto& item : items) last_sizes[static_cast<unsigned>(value_of(item))] = size;
  }

 private:
  int size_ = 0;
  std::vector<int> last_sizes_ = {0};  // by value: the last size that reached it
};

}  // namespace cairn::heap
