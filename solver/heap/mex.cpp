#include "solver/heap/mex.hpp"

#include <algorithm>

namespace cairn::heap {

int Mex::of(int size, const Options& options) {
  marks_.start(size, values_, budget_);
  marks_.add(std::ssize(options.values), [&](std::ptrdiff_t at) { return options.values[at]; });
  for (const std::span<const int> amounts : options.amounts) {
    const int* const here = &values_[size];
    marks_.add(std::ssize(amounts), [=](std::ptrdiff_t at) { return *(here - amounts[at]); });
    pulse_.step(amounts.size() / 16);
  }
  open_windows_.clear();
  for (const Slide& slide : options.slides) open_window(slide);
  splits_.open(options.splits);
  const int missing = least_missing();
  splits_.close(options.splits, missing);
  return missing;
}

void Mex::open_window(const Slide& slide) {
  const std::size_t at =
      std::ranges::find_if(windows_, [&](const Window& one) { return one.suits(slide); }) -
      windows_.begin();
  if (at == most_windows || std::ranges::contains(open_windows_, at)) {
    const int count = (slide.most - slide.least) / slide.stride + 1;
    marks_.add(count, [slide, first = &values_[slide.least]](std::ptrdiff_t step) {
      return first[step * slide.stride] ^ slide.beside;
    });
    return pulse_.step(count / 16);
  }
  if (at == windows_.size()) windows_.emplace_back(slide);
  pulse_.step(windows_[at].move_to(slide, values_, marks_.width(), budget_));
  open_windows_.push_back(at);
}

int Mex::least_missing() {
  const int width = marks_.width();
  for (std::size_t word = 0;; ++word, pulse_.step()) {
    for (const std::size_t at : open_windows_) word = windows_[at].next_open_word(word);
    std::uint64_t taken = 0;
    for (const std::size_t at : open_windows_) taken |= windows_[at].word(word);
    for (; ~taken != 0; taken |= taken + 1) {
      const int value = static_cast<int>(64 * word) + std::countr_one(taken);
      if (value >= width || (!marks_.has(value) && !splits_.reach(value))) return value;
    }
  }
}

}  // namespace cairn::heap
