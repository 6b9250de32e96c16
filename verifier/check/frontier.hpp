// The groups of one level, each with how many prefixes it stands for, and the step to the next.
#pragma once

#include <vector>

#include "verifier/check/level.hpp"

namespace cairn {

template <class Number>
struct Prefixes {
  Number count;
  int fewest_stones;
};

// Groups by their piles modulo the number of shards. Each thread fills one shard, so that no two
// ever touch the same group.
template <class Value>
class Shards {
 public:
  using Map = DenseMap<Group, Value>;

  explicit Shards(int count) : shards_(count) {}

  int count() const { return static_cast<int>(shards_.size()); }
  Map& operator[](int shard) { return shards_[shard].groups; }
  Map& of(const Group& group) { return (*this)[group.piles % count()]; }

  std::size_t groups() const {
    std::size_t sum = 0;
    for (const Shard& shard : shards_) sum += shard.groups.size();
    return sum;
  }

  template <class Visit>
  void for_each(Visit visit) {
    for (Shard& shard : shards_) {
      for (auto& [group, value] : shard.groups) visit(group, value);
    }
  }

 private:
  struct alignas(64) Shard {
    Map groups;
  };

  std::vector<Shard> shards_;
};

template <class Number>
class Frontier {
 public:
  using Groups = Shards<Prefixes<Number>>;

  // Starts below level 1, with the positions of each pile count from 1. `bounds` must be tight.
  // Prefixes that cannot end within `ceiling` stones are dropped.
  Frontier(const LossColumns& losses, const Claim& claim, const Bounds& bounds, int ceiling,
           const Budget& budget)
      : budget_(budget),
        ceiling_(ceiling),
        fold_(claim, budget),
        states_(fold_.width()),
        next_states_(fold_.width()),
        level_(losses, bounds.max_size),
        groups_(std::clamp(bounds.piles, 1, budget.threads())),
        next_groups_(groups_.count()) {
    for (int piles = 1; piles <= bounds.piles; ++piles) {
      const int total = Bounds{piles, bounds.max_size, bounds.max_total}.tightened().max_total;
      const Group start{losses.roots[piles], next_states_.number_of(fold_.start(piles), budget),
                        piles, total - piles};
      next_groups_.of(start).add(start, {1, 0}, budget);
    }
  }

  bool is_empty() const { return next_groups_.groups() == 0; }
  const Level& level() const { return level_; }
  Groups& groups() { return groups_; }

  // Moves up a level, and calls finish(completion, prefixes, stones) for each group there, with the
  // fewest stones in a position that it completes. False if the fold has too many states.
  template <class Finish>
  bool advance(Finish finish) {
    std::swap(groups_, next_groups_);
    std::swap(states_, next_states_);
    piles_left_.assign(states_.size(), 0);
    std::size_t edges = 0;
    groups_.for_each([&](const Group& group, const Prefixes<Number>& /*prefixes*/) {
      piles_left_[group.state] = std::max(piles_left_[group.state], group.piles);
      edges += group.piles;
    });
    if (!level_.prepare(level_.size() + 1, fold_, states_, piles_left_, next_states_, budget_)) {
      return false;
    }
    const auto work = [&](std::size_t task) {
      if (static_cast<int>(task) < groups_.count()) return fill_shard(static_cast<int>(task));
      groups_.for_each([&](const Group& group, const Prefixes<Number>& prefixes) {
        finish(level_.completion(group), prefixes.count,
               prefixes.fewest_stones + group.piles * level_.size());
      });
    };
    const std::size_t tasks = groups_.count() + 1;
    if (edges > 20'000) {
      budget_.parallel_for(tasks, work);
    } else {
      for (std::size_t task = 0; task < tasks; ++task) work(task);
    }
    pulse_.step(edges);
    return true;
  }

 private:
  void fill_shard(int shard) {
    auto& targets = next_groups_[shard];
    targets.clear();
    const int size = level_.size();
    Pulse pulse(budget_);
    groups_.for_each([&](const Group& group, const Prefixes<Number>& prefixes) {
      level_.for_each_edge(group, shard, groups_.count(), [&](int laid, const Group& next) {
        const int stones = prefixes.fewest_stones + laid * size;
        if (stones + next.piles * (size + 1) > ceiling_) return;
        if (const std::uint32_t known = targets.find(next); known != HashIndex::absent) {
          Prefixes<Number>& merged = targets[known].value;
          merged.count += prefixes.count;
          merged.fewest_stones = std::min(merged.fewest_stones, stones);
        } else {
          targets.add(next, {prefixes.count, stones}, budget_);
        }
      });
      pulse.step(group.piles);
    });
  }

  const Budget& budget_;
  Pulse pulse_{budget_};
  int ceiling_;
  Fold fold_;
  StateSet states_;
  StateSet next_states_;
  std::vector<int> piles_left_;
  Level level_;
  Groups groups_;
  Groups next_groups_;
};

}  // namespace cairn
