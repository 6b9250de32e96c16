#include "solver/heap/mex.hpp"

#include <algorithm>
#include <utility>

#include "solver/heap/vectorized.hpp"

namespace cairn::heap {
namespace {

constexpr std::size_t most_missed = 128;

// Whether some part from `least` to `most`, and the rest of `stones`, have the xor `value`.
CAIRN_VECTORIZED bool some_split_gives(const int* values, int stones, int least, int most,
                                       int value) {
  for (; least <= most; least += 512) {
    const int* parts = values + least;
    const int* rests = values + (stones - least);
    const std::ptrdiff_t count = std::min(512, most - least + 1);
    int found = 0;
    for (std::ptrdiff_t at = 0; at < count; ++at) {
      found |= (parts[at] ^ rests[-at]) == value ? -1 : 0;
    }
    if (found != 0) return true;
  }
  return false;
}

}  // namespace

int Mex::of(int size, const Options& options) {
  for (; size_ < size; ++size_) {
    while (values_[size_] >= width_) width_ *= 2;
  }
  if (std::ssize(marks_) < width_) {
    budget_.reserve(4.0 * width_);
    marks_.resize(width_);
  }
  int* const marks = marks_.data();
  for (const int value : options.values) marks[value] = size;
  for (const std::span<const int> amounts : options.amounts) {
    const int* const here = values_.data() + size;
#pragma GCC unroll 4
    for (const std::ptrdiff_t amount : amounts) marks[here[-amount]] = size;
    pulse_.step(amounts.size() / 16);
  }
  open_windows_.clear();
  for (const Slide& slide : options.slides) open_window(slide);
  searches_.clear();
  if (!options.splits.empty()) refit();
  for (const Split& split : options.splits) open_search(split);

  const int missing = least_missing();
  if (missed_.size() >= 2 * most_missed)
    missed_.erase(missed_.begin(), missed_.end() - most_missed);
  for (const Split& split : options.splits) missed_.emplace_back(split).beside ^= missing;
  return missing;
}

void Mex::open_window(const Slide& slide) {
  const std::size_t at =
      std::ranges::find_if(windows_, [&](const Window& one) { return one.suits(slide); }) -
      windows_.begin();
  if (at == most_windows || std::ranges::count(open_windows_, at) > 0) {
    for (int size = slide.least; size <= slide.most; size += slide.stride) {
      mark(values_[size] ^ slide.beside);
    }
    return pulse_.step((slide.most - slide.least) / slide.stride);
  }
  if (at == windows_.size()) windows_.emplace_back(slide);
  pulse_.step(windows_[at].move_to(slide, values_, width_, budget_));
  open_windows_.push_back(at);
}

int Mex::least_missing() {
  for (std::size_t word = 0;; ++word, pulse_.step()) {
    for (const std::size_t at : open_windows_) word = windows_[at].next_open_word(word);
    std::uint64_t taken = 0;
    for (const std::size_t at : open_windows_) taken |= windows_[at].word(word);
    for (; ~taken != 0; taken |= taken + 1) {
      const int value = static_cast<int>(64 * word) + std::countr_one(taken);
      if (value >= width_ || (!is_marked(value) && !splits_reach(value))) return value;
    }
  }
}

// The pattern is fitted anew as the sizes grow, unless it is doing well.
void Mex::refit() {
  if (size_ >= fitted_at_ + fitted_at_ / 2) {
    if (work_since_fit_ > std::int64_t{200} * (size_ - fitted_at_)) {
      budget_.reserve(3.0 * sizeof(Pattern::Rare) * size_);
      pattern_ = Pattern::fit(solved(), width_, missed_);
      sieve_.reset();
      if (Sieve::suits(size_, width_)) sieve_.emplace(solved(), width_, pattern_, budget_);
    }
    fitted_at_ = size_;
    work_since_fit_ = 0;
  }
  pattern_.extend(solved());
  if (sieve_) sieve_->advance(solved());
}

// Marks all that a split reaches with a rare part.
void Mex::open_search(const Split& split) {
  const auto [stones, least, most, beside] = split;
  Search search{split, least, sieve_ && sieve_->covers(split)};
  std::span<const Pattern::Rare> rare = pattern_.rare();
  if (most - least <= std::ssize(rare)) return mark_parts(search, most - least + 1);
  searches_.push_back(search);
  work_since_fit_ += std::ssize(rare);
  pulse_.step(rare.size() / 16);

  int* const marks = marks_.data();
  const int* const whole = values_.data() + stones;
  const int size = size_;
  for (const auto& [from, to] : {std::pair(least, most), {stones - most, stones - least}}) {
    if (rare.empty() || rare.back().size < from) break;
    rare = {std::ranges::lower_bound(rare, from, {}, &Pattern::Rare::size), rare.end()};
    const auto end = std::ranges::upper_bound(rare, to, {}, &Pattern::Rare::size);
#pragma GCC unroll 4
    for (const Pattern::Rare& part : std::span(rare.begin(), end)) {
      marks[static_cast<unsigned>(part.value ^ beside ^ *(whole - part.size))] = size;
    }
  }
}

void Mex::mark_parts(Search& search, int count) {
  const auto [stones, least, most, beside] = search.split;
  const int end = std::min(search.next + count, most + 1);
  int* const marks = marks_.data();
  const int* const values = values_.data();
  const int size = size_;
  for (int part = search.next; part < end; ++part) {
    marks[values[part] ^ values[stones - part] ^ beside] = size;
  }
  search.next = end;
  work_since_fit_ += count;
  pulse_.step(count / 16);
}

bool Mex::splits_reach(int value) {
  for (const Search& search : searches_) {
    if (search.is_sieved && sieve_->shows(search.split.stones, value ^ search.split.beside)) {
      return true;
    }
  }
  const auto may_reach = [&](const Search& search) {
    return pattern_.may_give(search.split.stones, value ^ search.split.beside);
  };
  // Marking serves the later candidates too, so the first parts of the splits are marked, in turn.
  for (bool has_marked = !sieve_; std::exchange(has_marked, false);) {
    for (Search& search : searches_) {
      const int marked = search.next - search.split.least;
      if (search.next > search.split.most || marked > 64 + 4 * width_ + size_ / 64) continue;
      if (!may_reach(search)) continue;
      mark_parts(search, 16 + marked / 4);
      if (is_marked(value)) return true;
      has_marked = true;
    }
  }
  return std::ranges::any_of(searches_, [&](const Search& search) {
    if (!may_reach(search)) return false;
    const auto [stones, least, most, beside] = search.split;
    work_since_fit_ += (most - search.next) / 4;
    pulse_.step((most + 1 - search.next) / 64);
    return some_split_gives(values_.data(), stones, search.next, most, value ^ beside);
  });
}

}  // namespace cairn::heap
