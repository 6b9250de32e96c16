// The groups of one level, each with how many prefixes it stands for, and the step to the next.
//
// Groups are kept apart by the piles that they have left. Each thread fills its own range of those
// tables, so no two threads ever touch the same group. Meanwhile one more task folds the claim
// for the next level, from every state that an edge of this one can lead to.
#pragma once

#include <vector>

#include "verifier/check/count/level.hpp"

namespace cairn {

template <class Number>
class Frontier {
 public:
  struct Prefixes {
    Number count;
    int fewest_stones;
  };

  // Starts below level 1, with the positions of each pile count from 1. `bounds` must be tight.
  // Prefixes that cannot end within `ceiling` stones are dropped.
  Frontier(const LossColumns& losses, const Claim& claim, const Bounds& bounds, int ceiling,
           const Budget& budget)
      : budget_(budget),
        ceiling_(ceiling),
        fold_(claim, budget),
        states_(fold_.width()),
        next_states_(fold_.width()),
        level_(losses, bounds),
        next_level_(losses, bounds),
        tables_(bounds.piles + 1),
        next_tables_(bounds.piles + 1) {
    for (int piles = 1; piles <= bounds.piles; ++piles) {
      const int total = Bounds{piles, bounds.max_size, bounds.max_total}.tightened().max_total;
      const std::uint32_t state = next_states_.number_of(fold_.start(piles), budget);
      next_tables_[piles].add({losses.roots[piles], state, piles, total - piles}, {1, 0}, budget);
      next_piles_left_.resize(next_states_.size());
      next_piles_left_[state] = piles;
    }
    prepare_next_level();
  }

  bool is_empty() const {
    return std::ranges::all_of(next_tables_, [](const Table& table) { return table.size() == 0; });
  }
  const Level& level() const { return level_; }

  template <class Visit>
  void for_each_group(int fewest_piles, Visit visit) const {
    for (const Table& table : std::span(tables_).subspan(fewest_piles)) {
      for (const auto& [group, prefixes] : table) visit(group, prefixes);
    }
  }

  // Moves up a level, and calls finish(completion, count, stones) for each group there, with the
  // fewest stones in a position that it completes. False if the fold has too many states.
  template <class Finish>
  bool advance(Finish finish) {
    if (!has_next_level_) return false;
    std::swap(tables_, next_tables_);
    std::swap(level_, next_level_);
    plan_tasks();
    const auto finish_and_look_ahead = [&] {
      piles_left_.assign(states_.size(), 0);
      for_each_group(0, [&](const Group& group, const Prefixes& prefixes) {
        piles_left_[group.state] = group.piles;
        finish(level_.completion(group), prefixes.count,
               prefixes.fewest_stones + group.piles * level_.size());
      });
      level_.pass_on(piles_left_, next_piles_left_);
      prepare_next_level();
    };
    const auto run = [&](std::size_t task) {
      task == 0 ? finish_and_look_ahead() : fill_tables(cuts_[task], cuts_[task - 1] - 1);
    };
    if (cuts_.size() > 2) {
      budget_.parallel_for(cuts_.size(), run);
    } else {  // too little work to be worth waking a thread
      run(0);
      run(1);
    }
    return true;
  }

 private:
  struct alignas(64) Table : DenseMap<Group, Prefixes> {};

  void prepare_next_level() {
    std::swap(states_, next_states_);
    has_next_level_ = next_level_.prepare(level_.size() + 1, fold_, states_, next_piles_left_,
                                          next_states_, budget_);
  }

  // Cuts the pile counts, from the top down to 0, into ranges of about equal work. A table takes an
  // edge from each group with as many piles or more, and a new group costs several edges.
  void plan_tasks() {
    const auto for_each_table = [&](auto visit) {
      std::size_t sources = 0;
      std::size_t work = 0;
      for (auto piles = static_cast<int>(tables_.size()) - 1; piles >= 0; --piles) {
        sources += tables_[piles].size();
        visit(piles, work += sources + 4 * tables_[piles].size());
      }
      return work;
    };
    const std::size_t all = for_each_table([](int /*piles*/, std::size_t /*work*/) {});
    pulse_.step(all);
    // Folding many states ties up a thread. Smaller tasks let the others make up for it.
    const std::size_t tasks_per_thread = next_states_.size() > 100 ? 3 : 1;
    const std::size_t tasks =
        all < 5000 || budget_.threads() == 1 ? 1 : tasks_per_thread * budget_.threads();
    cuts_.assign(1, static_cast<int>(tables_.size()));
    std::size_t before = 0;
    for_each_table([&](int piles, std::size_t work) {
      const bool is_past_share = (before + work) * tasks > 2 * all * cuts_.size();
      if (is_past_share && before > 0) cuts_.push_back(piles + 1);
      before = work;
    });
    cuts_.push_back(0);
  }

  void fill_tables(int fewest_piles, int most) {
    for (int piles = fewest_piles; piles <= most; ++piles) next_tables_[piles].clear();
    const int size = level_.size();
    Pulse pulse(budget_);
    for_each_group(fewest_piles, [&](const Group& group, const Prefixes& prefixes) {
      level_.for_each_edge(group, fewest_piles, most, [&](int laid, const Group& next) {
        const int stones = prefixes.fewest_stones + laid * size;
        if (stones + next.piles * (size + 1) > ceiling_) return;
        Table& table = next_tables_[next.piles];
        if (const std::uint32_t known = table.find(next); known != HashIndex::absent) {
          Prefixes& merged = table[known].value;
          merged.count += prefixes.count;
          merged.fewest_stones = std::min(merged.fewest_stones, stones);
        } else {
          table.add(next, {prefixes.count, stones}, budget_);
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
  std::vector<int> piles_left_;  // by state: the most of any group
  std::vector<int> next_piles_left_;
  Level level_;
  Level next_level_;
  bool has_next_level_ = false;
  std::vector<Table> tables_;  // by piles left
  std::vector<Table> next_tables_;
  std::vector<int> cuts_;
};

}  // namespace cairn
