#include "solver/table/transfers/scan.hpp"

#include <algorithm>
#include <bit>

namespace cairn {

// One thread's walk over the prefixes of a task.
class Scanner::Walk {
 public:
  using Prefix = FaceRanks::Prefix;

  Walk(Scanner& scanner, int total, LayerLosses& losses)
      : scanner_(scanner),
        ranks_(scanner.cover_.rows.ranks),
        rows_(scanner.cover_.rows.bits),
        slants_(scanner.cover_.slants ? &*scanner.cover_.slants : nullptr),
        piles_(scanner.piles_),
        total_(total),
        losses_(losses),
        pulse_(scanner.budget_),
        sizes_(piles_),
        slant_starts_(piles_) {}

  void run(const Task& task) {
    Place place{ranks_.root(), 0, 0, 1, 0, 1};
    if (piles_ == 2) return scan_row(place, scanner_.wakes_[0]);
    for (const int size : task.prefix) place = descend(place, size, number_of(place, size));
    scan(place, task.first, task.last);
  }

 private:
  // A prefix of `depth` piles, the largest of them `least`, with `used` stones.
  struct Place {
    Prefix leading;
    std::int64_t slant_shift;
    int depth;
    int least;
    int used;
    std::int64_t first_child;  // the number of its first continuation
  };

  std::int64_t number_of(const Place& place, int size) const {
    const int piles = piles_ - place.depth;
    const int left = scanner_.max_total_ - place.used;
    return place.first_child + scanner_.prefixes(piles, left - piles * place.least) -
           scanner_.prefixes(piles, left - piles * size);
  }

  // Once a pile has been left out, the piles after it move the face's slant rank by the same amount
  // whichever it was. So each pile has a start, and the place has one shift for all of them.
  Place descend(const Place& place, int size, std::int64_t number) {
    const int piles = piles_ - place.depth;
    sizes_[place.depth] = size;
    std::int64_t shift = 0;
    if (slants_ != nullptr) {
      const FaceRanks& ranks = slants_->ranks;
      if (place.depth > 0) {
        shift = ranks.extend({place.slant_shift, total_ - place.used}, piles, size).last;
      }
      const Piles before = Piles(sizes_).first(place.depth);
      slant_starts_[place.depth] =
          ranks.extend(ranks.root(total_ - size), piles_ - 1, before).last - shift;
    }
    return {ranks_.extend(place.leading, piles - 1, size),
            shift,
            place.depth + 1,
            size,
            place.used + size,
            number + 1};
  }

  const int* first_due(const int* wake, const int* end) const {
    return std::find_if(wake, end, [total = total_](int at) { return at <= total; });
  }

  // The rows that are due lie far apart, so ask for a batch of them before reading any. Inlined,
  // because a function that only prefetches has no effect and would be dropped.
  [[gnu::always_inline]] void prefetch_rows(const Place& place, int first, int last) const {
    for (int size = first; size <= last; ++size) {
      const int* const wake = &scanner_.wakes_[number_of(place, size)];
      if (*wake > total_) continue;
      const Prefix prefix = ranks_.extend(place.leading, 3, size);
      const int used = place.used + size;
      const int* const end = wake + 2 + (total_ - used) / 3 - size;
      for (const int* due = wake; (due = first_due(due + 1, end)) != end;) {
        const int next = size + static_cast<int>(due - wake - 1);
        const int low = std::max(next, (*due - used - next) / 2);
        rows_.prefetch(FaceRanks::row(ranks_.extend(prefix, 2, next)) + low);
      }
    }
  }

  // Scans the continuations whose next pile is `first` to `last`, and returns their earliest wake.
  int scan(const Place& place, int first, int last) {
    const int piles = piles_ - place.depth;
    int earliest = place.used + piles * (last + 1);
    pulse_.step(last - first + 1);
    if (piles == 3) {
      int* const wakes = &scanner_.wakes_[number_of(place, first)];
      const int* const end = wakes + (last - first + 1);
      for (const int* due = wakes; (due = first_due(due, end)) != end; ++due) {
        scan_row(descend(place, first + static_cast<int>(due - wakes), 0), wakes[due - wakes]);
      }
      for (const int wake : std::span<const int>(wakes, end)) earliest = std::min(earliest, wake);
      return earliest;
    }
    if (piles == 4) prefetch_rows(place, first, last);
    for (int size = first; size <= last; ++size) {
      const std::int64_t number = number_of(place, size);
      int& wake = scanner_.wakes_[number];
      if (wake <= total_) {
        const Place next = descend(place, size, number);
        wake = scan(next, size, (total_ - next.used) / (piles - 1));
      }
      earliest = std::min(earliest, wake);
    }
    return earliest;
  }

  void scan_row(const Place& place, int& wake) {
    const std::int64_t row = FaceRanks::row(place.leading);
    const int sum = total_ - place.used;
    const int highest = (scanner_.max_total_ - place.used) / 2;
    int low = std::max(place.least, (wake - place.used) / 2);
    for (int covered = Bits::window; covered == Bits::window && low <= highest; low += covered) {
      covered = std::countr_one(rows_.rising(row + low) & ~(~std::uint64_t{0} << Bits::window));
    }
    wake = place.used + 2 * low;
    for (; 2 * low <= sum; low += Bits::window) {
      const int count = std::min(Bits::window, sum / 2 - low + 1);
      std::uint64_t open = ~rows_.rising(row + low) & ~(~std::uint64_t{0} << count);
      open &= ~rows_.falling(row + sum - low);
      if (open != 0 && slants_ != nullptr) open &= ~covered_without_a_prefix_pile(place, sum, low);
      for (; open != 0; open &= open - 1) {
        sizes_[piles_ - 2] = low + std::countr_zero(open);
        sizes_[piles_ - 1] = sum - sizes_[piles_ - 2];
        if (slants_ != nullptr || !is_covered_without_a_prefix_pile()) {
          losses_.add(sizes_, scanner_.digests_.of(sizes_));
        }
      }
    }
  }

  // For a window of a row's positions, from the slant bits.
  std::uint64_t covered_without_a_prefix_pile(const Place& place, int sum, int low) {
    const std::int64_t shift = FaceRanks::slant({place.slant_shift, sum}) + low;
    std::uint64_t covered = 0;
    for (int pile = 0; pile < place.depth; ++pile) {
      covered |= slants_->bits.rising(slant_starts_[pile] + shift);
      slants_->bits.prefetch(slant_starts_[pile] + shift + 1024);  // for the rows to come
    }
    return covered;
  }

  // For the one position in sizes_.
  bool is_covered_without_a_prefix_pile() const {
    Prefix prefix = ranks_.root();
    for (int pile = 0; pile + 2 < piles_; ++pile) {
      if (rows_.test(ranks_.rank(prefix, Piles(sizes_).subspan(pile + 1)))) return true;
      prefix = ranks_.extend(prefix, piles_ - 1 - pile, sizes_[pile]);
    }
    return false;
  }

  Scanner& scanner_;
  const FaceRanks& ranks_;
  const Bits& rows_;
  const FaceBits* slants_;
  const int piles_;
  const int total_;
  LayerLosses& losses_;
  Pulse pulse_;
  std::vector<int> sizes_;
  std::vector<std::int64_t> slant_starts_;  // by the pile left out
};

Scanner::Scanner(const Cover& cover, const PositionDigests& digests, const Budget& budget)
    : cover_(cover),
      digests_(digests),
      budget_(budget),
      piles_(cover.rows.ranks.width() + 1),
      max_total_(cover.max_total),
      stride_(max_total_ - piles_ + 1),
      prefixes_((piles_ + 1) * stride_) {
  for (int piles = 3; piles <= piles_; ++piles) {
    for (int spare = 0; spare <= max_total_ - piles_; ++spare) {
      prefixes_[piles * stride_ + spare] =
          1 + prefixes(piles - 1, spare) + prefixes(piles, spare - piles);
    }
  }
  wakes_.resize(1 + prefixes(piles_, max_total_ - piles_));
}

// Cuts the continuations of `prefix` into tasks of about `grain` prefixes, in order. The wake of a
// prefix that is cut is not brought up to date, which is safe: wakes only ever rise.
void Scanner::split(std::vector<int>& prefix, int spare, std::int64_t grain,
                    std::vector<Task>& tasks) const {
  const int piles = piles_ - static_cast<int>(prefix.size());
  std::int64_t gathered = grain;
  for (int size = prefix.empty() ? 1 : prefix.back(); spare >= 0; ++size, spare -= piles) {
    const std::int64_t weight = 1 + prefixes(piles - 1, spare);
    if (weight > grain) {
      prefix.push_back(size);
      split(prefix, spare, grain, tasks);
      prefix.pop_back();
      continue;
    }
    if (gathered >= grain) {
      tasks.push_back({prefix, size, size});
      gathered = 0;
    }
    tasks.back().last = size;
    gathered += weight;
  }
}

LayerLosses Scanner::find_losses(int total) {
  const Layer layer{piles_, total};
  LayerLosses losses(layer);
  if (total < piles_) return losses;
  if (piles_ == 1) {
    if (!cover_.rows.bits.test(0)) losses.add({&total, 1}, digests_.of({&total, 1}));
    return losses;
  }
  const std::int64_t work = prefixes(piles_, total - piles_);
  constexpr std::int64_t least_grain = 2000;
  if (work <= least_grain || budget_.threads() == 1) {
    Walk(*this, total, losses).run({{}, 1, total / piles_});
    return LayerLosses::joined(layer, {&losses, 1}, budget_);
  }
  std::vector<Task> tasks;
  std::vector<int> prefix;
  split(prefix, total - piles_, std::max(least_grain, work / (16 * budget_.threads())), tasks);
  std::vector<LayerLosses> parts(tasks.size());
  budget_.parallel_for(tasks.size(), [&](std::size_t task) {
    LayerLosses part(layer);
    Walk(*this, total, part).run(tasks[task]);
    parts[task] = std::move(part);
  });
  return LayerLosses::joined(layer, parts, budget_);
}

}  // namespace cairn
