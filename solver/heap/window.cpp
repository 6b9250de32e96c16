#include "solver/heap/window.hpp"

namespace cairn::heap {

std::size_t Window::move_to(const Slide& slide, const PileValues& values, int width,
                            const Budget& budget) {
  if (std::ssize(counts_) < width) {
    budget.reserve(4.0 * width);
    counts_.resize(width);
    std::size_t words = width;
    for (auto& level : bits_) level.resize(words = words / 64 + 1);
  }
  std::size_t steps = 0;
  const auto change = [&](int least, int most, int by) {
    for (int size = least; size <= most; size += slide.stride, ++steps) {
      const int value = values[size] ^ slide.beside;
      const int before = counts_[value];
      counts_[value] += by;
      if (counts_[value] == 0 || before == 0) flip(value);
    }
  };
  // What lies below `other`, and above it.
  const auto change_outside = [&](const Slide& one, const Slide& other, int by) {
    change(one.least, std::min(one.most, other.least - 1), by);
    change(std::max(one.least, other.most + slide.stride), one.most, by);
  };
  change_outside(slide, slide_, 1);
  change_outside(slide_, slide, -1);
  slide_ = slide;
  return steps;
}

void Window::flip(std::size_t value) {
  for (auto& level : bits_) {
    const std::uint64_t bit = std::uint64_t{1} << value % 64;
    value /= 64;
    level[value] ^= bit;
    if (~(level[value] | bit) != 0) return;
  }
}

}  // namespace cairn::heap
