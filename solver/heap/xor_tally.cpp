// Counts and digests the losses of a sum of piles, without listing them.
//
// Piles are laid from the smallest size up. A pile that is laid when j are left is the j-th
// largest, which settles its factor in the digest. Prefixes are merged when they have the same
// piles left, xor and total; the total is forgotten once it can no longer bind. The last pile is
// never laid: the sizes that would make the xor 0 are one stretch of a sorted list.
#include <algorithm>

#include "solver/budget/dense_map.hpp"
#include "solver/heap/xor_solution.hpp"

namespace cairn::heap {
namespace {

struct PrefixState {
  int sum;
  int room;  // the stones that the piles left may hold

  bool operator==(const PrefixState&) const = default;
  std::uint64_t hash() const { return mix_hash(mix_hash(0, sum), room); }
};

template <class Number>
struct Prefixes {
  Number count = 0;
  Digest digest = {};
};

// The sizes that may come last, with running sums of their factors in the digest.
class LastPiles {
 public:
  LastPiles(const PileValues& values, int max_size, const Budget& budget)
      : values_(values), max_size_(max_size), sorted_(values, max_size, budget) {
    budget.reserve(8.0 * max_size + 4.0 * sorted_.width());
    sums_.resize(max_size + 1);
    next_ = sorted_.starts;
    Digest power = Digest::one();
    for (int size = 1; size <= max_size; ++size) {
      sums_[++next_[values[size]]] = power = power * Digest::base(1);
    }
    for (int at = 1; at <= max_size; ++at) sums_[at] += sums_[at - 1];
    next_ = sorted_.starts;
  }

  // Sizes are dropped in ascending order.
  void drop(int size) { ++next_[values_[size]]; }

  // Those of a value, up to `most`.
  Prefixes<int> of(int value, int most) const {
    const int first = next_[value];
    int end = sorted_.starts[value + 1];
    if (most < max_size_) {
      const int* sizes = sorted_.sizes.data();
      end = static_cast<int>(std::upper_bound(sizes + first, sizes + end, most) - sizes);
    }
    Digest digest = sums_[end];
    return {end - first, digest -= sums_[first]};
  }

 private:
  const PileValues& values_;
  int max_size_;
  SizesByValue sorted_;
  std::vector<Digest> sums_;
  std::vector<int> next_;  // by value
};

template <class Number>
Tally tally_xors(const PileValues& values, const Bounds& part, const Budget& budget) {
  LastPiles last(values, part.max_size, budget);
  const Prefixes<int> alone = last.of(0, part.max_size);
  Prefixes<Number> losses{static_cast<Number>(1 + alone.count), alone.digest};
  losses.digest += Digest::one();

  const auto state = [&](int left, int sum, int room) {
    return PrefixState{
        sum, static_cast<int>(std::min<std::int64_t>(room, std::int64_t{left} * part.max_size))};
  };
  std::vector<DenseMap<PrefixState, Prefixes<Number>>> open(part.piles + 1);  // by piles left
  for (int left = 2; left <= part.piles; ++left) {
    open[left].add(state(left, 0, part.max_total), {1, Digest::one()}, budget);
  }
  std::vector<Digest> powers(part.piles + 1, Digest::one());
  Pulse pulse(budget);
  const int highest = part.piles < 2 ? 0 : std::min(part.max_size, part.max_total / 2);
  for (int size = 1; size <= highest; last.drop(size++)) {
    for (int left = std::min(part.piles, part.max_total / size); left >= 2; --left) {
      const Digest power = powers[left] = powers[left] * Digest::base(left);
      for (const auto& [from, prefixes] : open[left]) {
        pulse.step();
        if (from.room < left * size) continue;
        const PrefixState to = state(left - 1, from.sum ^ values[size], from.room - size);
        if (left == 2) {
          const Prefixes<int> ends = last.of(to.sum, to.room);
          if (ends.count == 0) continue;
          losses.count += prefixes.count * ends.count;
          losses.digest += prefixes.digest * power * ends.digest;
          continue;
        }
        std::uint32_t at = open[left - 1].find(to);
        if (at == HashIndex::absent) at = open[left - 1].add(to, {}, budget);
        open[left - 1][at].value.count += prefixes.count;
        open[left - 1][at].value.digest += prefixes.digest * power;
      }
    }
  }
  return {Count(losses.count), losses.digest};
}

}  // namespace

Tally XorSolution::tally_of(const Bounds& part, const Budget& budget) const {
  return with_count_type(count_positions(part, budget), [&]<class Number>(const Number& /*0*/) {
    return tally_xors<Number>(values_, part.tightened(), budget);
  });
}

}  // namespace cairn::heap
