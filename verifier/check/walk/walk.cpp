// Checks a claim about outcomes by walking every position, for any engine's solution.
//
// For each pile count the walk lays runs of equal piles in ascending order, until only a short tail
// is left. It then has two lists of bits for all the tails of that prefix, one from the solution
// and one from the claim, and compares them a word at a time.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <numeric>

#include "verifier/check/walk/listed_losses.hpp"
#include "verifier/check/walk/seen.hpp"
#include "verifier/check/walk/stages.hpp"
#include "verifier/check/ways.hpp"

namespace cairn {
namespace {

constexpr std::uint64_t all_tails = ~std::uint64_t{0};

int ones_in(std::uint64_t bits) {
  if (bits == 0 || bits == all_tails) return bits == 0 ? 0 : 64;
  return std::popcount(bits);
}

// Walks positions of exactly bounds.piles piles, on one thread.
class Walker {
 public:
  Walker(const Solution& solution, const FlatClaim& flat, const Bounds& bounds, const Tails& tails,
         double room, Seen& seen, const Budget& budget)
      : solution_(solution),
        bounds_(bounds),
        guesses_(flat.guesses),
        tails_(tails),
        stages_(flat, bounds, tails, room, budget),
        seen_(seen),
        pulse_(budget),
        sizes_(bounds.piles) {}

  // The positions whose smallest pile is `first` to `last`. Their losses are `listed`, if not null.
  void walk_from(int first, int last, ListedLosses* listed) {
    listed_ = listed;
    for (int guess = 0; guess < guesses_; ++guess) {
      if (listed != nullptr) listed->rewind();
      walk(stages_.start(guess), first, last, bounds_.max_total);
    }
  }

 private:
  // The next run has a size of `first` to `last`, and `left` stones may still be laid.
  void walk(Stage& stage, int first, int last, int left) {
    const int piles = stage.piles;
    const bool total_binds = left < std::int64_t{piles} * bounds_.max_size;
    if (total_binds) last = std::min(last, left / piles);
    if (first > last) return;
    if (piles == 1 || (piles <= tails_.longest() && last == bounds_.max_size)) {
      stages_.ask(stage, first, last);
      const std::size_t begin = tails_.before(piles, first);
      return compare(piles, first, last, left, std::span(stage.bits).subspan(begin / 64));
    }
    for (int size = first; size <= last; ++size, pulse_.step(piles)) {
      std::fill(sizes_.end() - piles, sizes_.end(), size);
      const SaidBits ending =
          SaidBits::of(stages_.ending(stage, size), std::uint64_t{1} << (size - 1) % 64);
      compare(1, size, size, left - (piles - 1) * size, {&ending, 1});
      // The longer the run, the earlier its positions.
      for (int rest = 1; rest < piles && size < bounds_.max_size && rest <= left - piles * size;
           ++rest) {
        walk(stages_.follow(stage, size, piles - rest), size + 1, bounds_.max_size,
             left - (piles - rest) * size);
      }
    }
  }

  // Compares the tails of so many piles, from `least` to `most`, that follow the rest of sizes_.
  // `claimed` starts with the word that holds the first of them.
  void compare(int piles, int least, int most, int left, std::span<const SaidBits> claimed) {
    const std::size_t begin = tails_.before(piles, least);
    const std::size_t shift = begin % 64;
    const std::size_t end = shift + tails_.before(piles, most + 1) - begin;
    claimed = claimed.first((end + 63) / 64);
    pulse_.step(claimed.size());
    if (guesses_ > 1 && std::ranges::all_of(claimed, [](const SaidBits& said) {
          return (said.compared | said.filtered | said.fault) == 0;
        })) {
      return;
    }
    read_losses(piles, least, most, claimed.size() + 1);

    const int fewest_stones = bounds_.max_total - left + piles * least;
    std::uint64_t carried = 0;
    std::uint64_t asked = all_tails << shift;
    for (std::size_t word = 0; word < claimed.size(); ++word, asked = all_tails) {
      if (word + 1 == claimed.size()) asked &= all_tails >> (63 - (end - 1) % 64);
      const std::uint64_t lost = lost_[word] << shift | carried;
      carried = lost_[word] >> 1 >> (63 - shift);
      const SaidBits said = claimed[word].with([&](std::uint64_t bits) { return bits & asked; });
      seen_.positions += ones_in(said.compared);
      if ((lost | said.loss | said.filtered | said.fault) == 0) continue;
      const std::uint64_t wrong = (lost ^ said.loss) & said.compared;
      seen_.losing += ones_in(lost & said.compared);
      seen_.wrong += ones_in(wrong);
      seen_.filtered += ones_in(said.filtered);
      const std::size_t first_tail = begin - shift + 64 * word;
      if (wrong != 0 && fewest_stones <= seen_.smallest_wrong.most_stones()) {
        keep(seen_.smallest_wrong, piles, first_tail, wrong);
      }
      if (said.fault != 0 && fewest_stones <= seen_.smallest_fault.most_stones()) {
        keep(seen_.smallest_fault, piles, first_tail, said.fault);
      }
    }
  }

  void read_losses(int piles, int least, int most, std::size_t words) {
    if (lost_.size() < words) lost_.resize(words);
    const std::span bits = std::span(lost_).first(words);
    std::ranges::fill(bits, 0);
    const Piles prefix = Piles(sizes_).first(sizes_.size() - piles);
    if (listed_ != nullptr) return listed_->read(prefix, piles, least, most, tails_, bits);
    if (solution_.read_losses(prefix, piles, least, most, bits)) return;
    throw Inconclusive("internal error: the solution stopped giving its losses");
  }

  void keep(SmallestSeen& smallest, int piles, std::size_t first_tail, std::uint64_t bits) {
    spelt_ = sizes_;
    for (; bits != 0; bits &= bits - 1, pulse_.step(spelt_.size())) {
      const int bit = std::countr_zero(bits);
      tails_.spell(first_tail + bit, std::span(spelt_).last(piles));
      if (std::reduce(spelt_.begin(), spelt_.end()) <= smallest.most_stones()) {
        smallest.see(Position(spelt_));
        continue;
      }
      // A larger last pile is no better.
      const int row_end = bit + bounds_.max_size - spelt_.back();
      if (row_end >= 63) return;
      bits = (bits & all_tails << row_end) | std::uint64_t{1} << row_end;
    }
  }

  const Solution& solution_;
  Bounds bounds_;
  int guesses_;
  const Tails& tails_;
  Stages stages_;
  Seen& seen_;
  Pulse pulse_;
  ListedLosses* listed_ = nullptr;
  std::vector<int> sizes_;
  std::vector<int> spelt_;
  std::vector<std::uint64_t> lost_;
};

// A task is a range of sizes for the smallest pile. Each thread takes tasks until none is left.
void walk_column(const Solution& solution, const FlatClaim& flat, const Bounds& column,
                 double share_of_work, std::vector<Seen>& threads, const Budget& budget) {
  const int highest = std::min(column.max_size, column.max_total / column.piles);
  const int sizes_per_task = (highest / 1024 + 1) * (column.piles == 1 ? 64 : 1);
  const std::size_t tasks = (highest - 1) / sizes_per_task + 1;
  std::array<std::uint64_t, 2> probe = {};
  const std::vector<std::vector<int>> lists =
      solution.read_losses({}, 1, 1, 1, probe)
          ? std::vector<std::vector<int>>()
          : list_losses(solution, column, sizes_per_task, budget);

  const Tails tails(std::max(column.piles - 1, 1), column.max_size, most_tails);
  const double room = std::min(most_stage_bytes, budget.spare_bytes() / 4 / budget.threads());
  std::atomic<std::size_t> next_task = 0;
  const bool is_small = roughly_count(column) * flat.guesses < 100'000;
  budget.parallel_for(is_small ? 1 : threads.size(), [&](std::size_t thread) {
    Walker walker(solution, flat, column, tails, room, threads[thread], budget);
    for (std::size_t task = 0; (task = next_task++) < tasks;) {
      ListedLosses listed;
      if (!lists.empty()) listed = {lists[task], column.piles, budget};
      const int first = static_cast<int>(task) * sizes_per_task + 1;
      walker.walk_from(first, std::min(first + sizes_per_task - 1, highest),
                       lists.empty() ? nullptr : &listed);
      budget.report("checking",
                    share_of_work * (1 - std::pow(1 - 1.0 * first / highest, column.piles)));
    }
  });
}

}  // namespace

Findings check_by_walking(const Solution& solution, const Check& check, const FlatClaim& flat,
                          const Budget& budget) {
  const Bounds bounds = check.bounds.tightened();
  std::vector<Seen> threads(budget.threads(), {check.wanted, budget});
  for (int piles = 1; piles <= bounds.piles; ++piles) {
    const Bounds column = Bounds{piles, bounds.max_size, bounds.max_total}.tightened();
    walk_column(solution, flat, column, roughly_count(column) / roughly_count(bounds), threads,
                budget);
  }
  return gathered(check_empty_position(solution, check, budget), threads, budget);
}

}  // namespace cairn
