#include "solver/heap/splits.hpp"

#include <algorithm>
#include <utility>

#include "solver/solution/vectorized.hpp"

namespace cairn::heap {
namespace {

constexpr std::size_t most_missed = 128;
constexpr int parts_at_once = 1024;

CAIRN_VECTORIZED bool some_xor_is(std::uint16_t wanted, const std::uint16_t* a,
                                  const std::uint16_t* b, int count) {
  std::uint16_t found = 0;
  for (int at = 0; at < count; ++at) found |= (a[at] ^ b[at]) == wanted ? 0xffff : 0;
  return found != 0;
}

}  // namespace

void Splits::open(std::span<const Split> splits) {
  searches_.clear();
  if (!splits.empty()) keep_up();
  for (const Split& split : splits) {
    Search search{split, split.least, sieve_ && sieve_->covers(split)};
    if (!search.is_sieved && split.most - split.least <= std::ssize(pattern_.rare())) {
      mark_parts(search, split.most - split.least + 1);
      continue;
    }
    if (!search.is_sieved) mark_rare_parts(split);
    searches_.push_back(search);
    work_since_fit_ += std::ssize(pattern_.rare());
  }
}

void Splits::close(std::span<const Split> splits, int missing) {
  if (missed_.size() >= 2 * most_missed) {
    missed_.erase(missed_.begin(), missed_.end() - most_missed);
  }
  for (const Split& split : splits) missed_.emplace_back(split).beside ^= missing;
}

// Takes in the values solved since. As the sizes grow the pattern is fitted anew, unless it is
// doing well.
void Splits::keep_up() {
  const std::span<const int> values = solved();
  if (falling_.size() < values.size()) {
    budget_.reserve(8.0 * static_cast<double>(values.size()));
    falling_.insert(falling_.begin(), 2 * values.size() - falling_.size(), 0);
  }
  for (std::size_t size = rising_.size(); size < values.size(); ++size) {
    rising_.push_back(falling_.rbegin()[size] = static_cast<std::uint16_t>(values[size]));
  }
  const int size = marks_.size();
  const int width = marks_.width();
  pattern_.extend(values);
  if (size >= fitted_at_ + fitted_at_ / 2 || (sieve_ && sieve_->width() < width)) {
    if (sieve_ || work_since_fit_ > std::int64_t{200} * (size - fitted_at_)) {
      budget_.reserve(3.0 * sizeof(Pattern::Rare) * size);
      pattern_ = Pattern::fit(values, width, missed_);
      sieve_.reset();
      if (Sieve::suits(size, width, pattern_)) sieve_.emplace(values, width, pattern_, budget_);
    }
    fitted_at_ = size;
    work_since_fit_ = 0;
  }
  if (sieve_) sieve_->advance(values);
}

std::span<const Pattern::Rare> Splits::rare_between(int least, int most) const {
  const std::span<const Pattern::Rare> rare = pattern_.rare();
  if (rare.empty() || rare.back().size < least || most < least) return {};
  return {std::ranges::lower_bound(rare, least, {}, &Pattern::Rare::size),
          std::ranges::upper_bound(rare, most, {}, &Pattern::Rare::size)};
}

void Splits::mark_rare_parts(const Split& split) {
  for (const auto rare : {rare_between(split.least, split.most),
                          rare_between(split.stones - split.most, split.stones - split.least)}) {
    marks_.add(std::ssize(rare), [rare, split, values = values_.data()](std::ptrdiff_t at) {
      return rare[at].value ^ values[split.stones - rare[at].size] ^ split.beside;
    });
  }
  pulse_.step(pattern_.rare().size() / 16);
}

void Splits::mark_parts(Search& search, int count) {
  const int end = std::min(search.next + count, search.split.most + 1);
  marks_.add(end - search.next, [search, values = values_.data()](std::ptrdiff_t at) {
    return values[search.next + at] ^ values[search.split.stones - search.next - at] ^
           search.split.beside;
  });
  search.next = end;
  work_since_fit_ += count;
  pulse_.step(count / 16);
}

bool Splits::search_for(int value) {
  const auto may_give = [&](const Search& search) {
    return pattern_.may_give(search.split.stones, value ^ search.split.beside);
  };
  // Marking serves the later candidates too, so the first parts of the splits are marked, in turn.
  const int most_marked = 64 + 4 * marks_.width() + marks_.size() / 64;
  for (bool has_marked = true; std::exchange(has_marked, false);) {
    for (Search& search : searches_) {
      const int marked = search.next - search.split.least;
      if (search.is_sieved || search.next > search.split.most || marked > most_marked) continue;
      if (!may_give(search)) continue;
      mark_parts(search, 16 + marked / 4);
      if (marks_.has(value)) return true;
      has_marked = true;
    }
  }
  return std::ranges::any_of(searches_, [&](const Search& search) {
    Split rest = search.split;
    rest.least = search.next;
    if (may_give(search)) return parts_give(rest, value);
    if (!search.is_sieved) return false;
    // The sieve has tried the rare parts of middling size.
    rest.most = Sieve::least_witness - 1;
    return parts_give(rest, value) || far_rare_parts_give(search.split, value);
  });
}

bool Splits::far_rare_parts_give(const Split& split, int value) const {
  const auto gives = [&](const Pattern::Rare& part) {
    return (part.value ^ values_[split.stones - part.size] ^ split.beside) == value;
  };
  return std::ranges::any_of(rare_between(sieve_->largest_witness() + 1, split.most), gives) ||
         std::ranges::any_of(rare_between(split.stones - split.most, split.stones - split.least),
                             gives);
}

bool Splits::parts_give(Split split, int value) {
  value ^= split.beside;
  for (int first = split.least; first <= split.most; first += parts_at_once) {
    const int count = std::min(parts_at_once, split.most + 1 - first);
    work_since_fit_ += count / 8;
    pulse_.step(count / 64);
    if (!some_xor_is(static_cast<std::uint16_t>(value), &rising_[first],
                     &falling_.rbegin()[split.stones - first], count)) {
      continue;
    }
    if (marks_.width() <= 1 << 16) return true;
    for (int part = first; part < first + count; ++part) {
      if ((values_[part] ^ values_[split.stones - part]) == value) return true;
    }
  }
  return false;
}

}  // namespace cairn::heap
