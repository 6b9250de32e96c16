#include "solver/heap/mex.hpp"

#include <algorithm>
#include <functional>

#include <boost/range/irange.hpp>

namespace cairn::heap {

int Mex::of(int size, const Options& options) {
  marks_.start(size, values_, budget_);
  marks_.add(options.values, std::identity());
  for (const std::span<const int> amounts : options.amounts) {
    marks_.add(amounts, [here = &values_[size]](int amount) { return *(here - amount); });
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
  if (at == most_windows || std::ranges::count(open_windows_, at) > 0) {
    marks_.add(boost::irange(slide.least, slide.most + 1, slide.stride),
               [&](int size) { return values_[size] ^ slide.beside; });
    return pulse_.step((slide.most - slide.least) / slide.stride / 16);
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
