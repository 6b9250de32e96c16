// The groups of one level, each with how many prefixes it stands for, and the step to the next.
//
// Groups are kept in one table for each number of piles left. An edge never adds a pile, so any
// range of the next level's tables can be filled on its own, which is all that Schedule relies on.
#pragma once

#include <vector>

#include "verifier/check/count/level.hpp"
#include "verifier/check/count/schedule.hpp"

namespace cairn {

template <class Number>
class Frontier {
 public:
  struct Prefixes {
    Number count;
    int fewest_stones;
  };

  // Starts below level 1, with a group for each pile count and guess. Prefixes that cannot end
  // within `ceiling` stones are dropped.
  Frontier(const CountJob& job, int ceiling, const Budget& budget)
      : budget_(budget),
        ceiling_(ceiling),
        fold_(job.flat.claim, budget),
        states_(fold_.width()),
        next_states_(fold_.width()),
        level_(job),
        next_level_(job),
        tables_(job.bounds.piles + 1),
        next_tables_(job.bounds.piles + 1),
        schedule_(budget) {
    const Bounds& bounds = job.bounds;
    for (int piles = job.fewest_piles; piles <= bounds.piles; ++piles) {
      const int total = Bounds{piles, bounds.max_size, bounds.max_total}.tightened().max_total;
      for (int guess = 0; guess < job.flat.guesses; ++guess) {
        const std::uint32_t state = next_states_.number_of(fold_.start(piles, guess), budget);
        const Group start{job.losses.roots[piles], state, piles, total - piles};
        next_tables_[piles].add(start, {1, 0}, budget);
        next_piles_left_.resize(next_states_.size());
        next_piles_left_[state] = piles;
      }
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
    schedule_.run(tables_, next_states_.size(), finish_and_look_ahead,
                  [&](int fewest_piles, int most) { fill_tables(fewest_piles, most); });
    return true;
  }

 private:
  struct alignas(64) Table : DenseMap<Group, Prefixes> {};  // no two share a cache line

  void prepare_next_level() {
    std::swap(states_, next_states_);
    has_next_level_ = next_level_.prepare(level_.size() + 1, fold_, states_, next_piles_left_,
                                          next_states_, budget_);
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
  Schedule schedule_;
};

}  // namespace cairn
