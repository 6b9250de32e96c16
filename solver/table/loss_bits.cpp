#include "solver/table/loss_bits.hpp"

#include <array>
#include <bit>

namespace cairn {
namespace {

using RankPrefix = PositionRanks::Prefix;

Job solved_part(Job job, const LossTable& table) {
  job.bounds.max_total = std::min(job.bounds.max_total, table.closed.max_total);
  return job;
}

// What each byte of a window on a row adds to a tally, if the window starts at a size of 0.
struct ByteTallies {
  ByteTallies() {
    Digest power = Digest::one();
    for (auto& digest : digests) {
      for (unsigned bit = 1; bit < 256; bit *= 2, power = power * Digest::base(1)) {
        for (unsigned lower = 0; lower < bit; ++lower) {
          (digest[bit + lower] = digest[lower]) += power;
          counts[bit + lower] = counts[lower] + 1;
        }
      }
    }
  }

  std::array<std::array<Digest, 256>, Bits::window / 8> digests{};
  std::array<std::uint8_t, 256> counts{};
};

// A digest is a polynomial with a factor for each pile, so a prefix's factor is taken out once.
class RowTallier {
 public:
  RowTallier(const LossTable& table, const PositionDigests& digests, const ByteTallies& bytes,
             int max_size, const Budget& budget)
      : table_(table), digests_(digests), bytes_(bytes), max_size_(max_size), pulse_(budget) {}

  // Of the endings of `piles` piles and up to `stones`, whose first pile is `first` to `last`.
  Digest of_endings(RankPrefix prefix, int piles, int stones, int first, int last) {
    if (piles == 1) return of_row(prefix, first, last);
    Digest sum;
    pulse_.step(last - first + 1);
    for (int size = first; size <= last; ++size) {
      const RankPrefix longer = table_.ranks.extend(prefix, piles, size);
      const int left = stones - size;
      const Digest part = piles == 2
                              ? of_row(longer, size, std::min(max_size_, left))
                              : of_endings(longer, piles - 1, left, size, highest(piles - 1, left));
      sum += part * digests_.of_pile(piles, size);
    }
    return sum;
  }

  int highest(int piles, int stones) const {
    return stones >= std::int64_t{piles} * max_size_ ? max_size_ : stones / piles;
  }
  std::uint64_t losses() const { return losses_; }

 private:
  [[gnu::always_inline]] Digest of_row(RankPrefix prefix, int first, int last) {
    Digest sum;
    for (; first <= last; first += Bits::window) {
      std::uint64_t lost =
          table_.lost->rising(PositionRanks::row(prefix) + first, last - first + 1);
      if (lost == 0) continue;
      Digest window;
      for (int byte = 0; lost != 0; ++byte, lost >>= 8) {
        window += bytes_.digests[byte][lost & 255];
        losses_ += bytes_.counts[lost & 255];
      }
      sum += window * digests_.of_pile(1, first);
    }
    return sum;
  }

  const LossTable& table_;
  const PositionDigests& digests_;
  const ByteTallies& bytes_;
  int max_size_;
  Pulse pulse_;
  std::uint64_t losses_ = 0;
};

// Copies rows end to end.
struct RowCopier {
  void copy_endings(RankPrefix prefix, int piles, int least) {
    if (piles == 1) return copy_row(prefix, least);
    RowCopier local = *this;  // which can stay in registers
    for (int size = least; size <= most; ++size) {
      const RankPrefix longer = table->ranks.extend(prefix, piles, size);
      if (piles == 2) {
        local.copy_row(longer, size);
      } else {
        copy_endings(longer, piles - 1, size);
      }
    }
    if (piles == 2) *this = local;
  }

  [[gnu::always_inline]] void copy_row(RankPrefix prefix, int first) {
    for (; first <= most; first += Bits::window) {
      const int count = std::min(most - first + 1, Bits::window);
      pending |= table->lost->rising(PositionRanks::row(prefix) + first, count) << held;
      std::memcpy(out, &pending, sizeof pending);
      held += count;
      out += held >> 3;
      pending >>= held & ~7;
      held &= 7;
    }
  }

  const LossTable* table;
  int most;
  char* out;
  std::uint64_t pending = 0;  // the bits of the byte at `out`
  int held = 0;
};

}  // namespace

LossBits::LossBits(const Job& job, LossTable table, std::string stopped)
    : Solution(solved_part(job, table), std::move(stopped)), table_(std::move(table)) {}

bool LossBits::is_decided(const Position& position) const {
  return table_.closed.contains(position) &&
         (!table_.reached || table_.reached->test(table_.ranks.rank(position.sizes())));
}

bool LossBits::is_loss(const Position& position) const {
  return table_.lost->test(table_.ranks.rank(position.sizes()));
}

bool LossBits::visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const {
  if (layer.total < layer.piles || (layer.piles == 0 && layer.total > 0)) return true;
  std::vector<int> sizes(layer.piles);
  const auto visit_if_lost = [&](std::int64_t rank) {
    return !table_.lost->test(rank) || visit(sizes);
  };
  return table_.ranks.for_each_ending(table_.ranks.root(layer.piles), sizes, layer.piles,
                                      layer.total, 1, max_size, visit_if_lost);
}

bool LossBits::read_losses(Piles prefix, int piles, int least, int most,
                           std::span<std::uint64_t> bits) const {
  int left = static_cast<int>(prefix.size()) + piles;
  RankPrefix start = table_.ranks.root(left);
  for (const int size : prefix) start = table_.ranks.extend(start, left--, size);
  RowCopier{&table_, most, reinterpret_cast<char*>(bits.data())}.copy_endings(start, piles, least);
  return true;
}

Tally LossBits::tally_of(const Bounds& part, const Budget& budget) const {
  const Bounds tight = part.tightened();
  const PositionDigests digests(tight.domain());
  const ByteTallies bytes;
  struct Task {
    int piles;
    int first;
    int last;
    std::uint64_t losses = 0;
    Digest digest = {};
  };
  std::vector<Task> tasks;
  for (int piles = tight.piles; piles >= 1; --piles) {
    const int highest = std::min(tight.max_size, tight.max_total / piles);
    for (int first = 1, step = 1 + highest / 256; first <= highest; first += step) {
      tasks.push_back({piles, first, std::min(first + step - 1, highest)});
    }
  }
  const std::size_t lanes = roughly_count(tight) < 1e5 ? 1 : tasks.size();
  budget.parallel_for(lanes, [&](std::size_t lane) {
    for (std::size_t at = lane; at < tasks.size(); at += lanes) {
      Task& task = tasks[at];
      RowTallier tallier(table_, digests, bytes, tight.max_size, budget);
      task.digest = tallier.of_endings(table_.ranks.root(task.piles), task.piles, tight.max_total,
                                       task.first, task.last);
      task.losses = tallier.losses();
    }
  });
  std::uint64_t losses = is_loss({}) ? 1 : 0;
  Digest digest = losses == 1 ? Digest::one() : Digest();
  for (const Task& task : tasks) {
    losses += task.losses;
    digest += task.digest;
  }
  return {losses, digest};
}

}  // namespace cairn
