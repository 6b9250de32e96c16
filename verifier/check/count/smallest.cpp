// Climbs the levels again, this time keeping them, and comes back down noting for each group the
// fewest stones that complete a wanted position. Guided by those, a search in order takes no wrong
// turn.
#include "verifier/check/count/smallest.hpp"

#include <algorithm>

#include "verifier/check/count/frontier.hpp"

namespace cairn {
namespace {

constexpr int unreachable = 1 << 30;

class Guide {
 public:
  Guide(Frontier<std::uint32_t> frontier, bool (Completion::*test)() const, const Budget& budget)
      : test_(test), budget_(budget), pulse_(budget) {
    while (!frontier.is_empty()) {
      frontier.advance([](auto&&... /*completion*/) {});
      Kept& kept = kept_.emplace_back(Kept{frontier.level(), {}});
      frontier.for_each_group(0, [&](const Group& group, const auto& /*prefixes*/) {
        if (kept_.size() == 1) starts_.push_back(group);
        kept.fewest.add(group, unreachable, budget);
      });
    }
    for (std::size_t at = kept_.size(); at-- > 0;) {
      const Level& level = kept_[at].level;
      for (auto& entry : kept_[at].fewest) {
        int& stones = entry.value;
        if ((level.completion(entry.key).*test_)()) stones = entry.key.piles * level.size();
        level.for_each_edge(entry.key, 1, most_piles, [&](int laid, const Group& next) {
          stones = std::min(stones, laid * level.size() + fewest(at + 1, next));
        });
        pulse_.step(entry.key.piles);
      }
    }
  }

  std::vector<Position> list(std::size_t wanted) {
    for (total_ = 0; total_ < unreachable && found_.size() < wanted; total_ = next_total_) {
      next_total_ = unreachable;
      for (auto start = starts_.begin(); start != starts_.end();) {
        // Each guess lists its own positions in order, and so may stop early on its own.
        const std::size_t before = found_.size();
        for (const int piles = start->piles; start != starts_.end() && start->piles == piles;
             ++start) {
          const auto earlier = std::ssize(found_);
          wanted_ = earlier + wanted - before;
          search(0, *start, 0);
          std::inplace_merge(found_.begin() + static_cast<std::ptrdiff_t>(before),
                             found_.begin() + earlier, found_.end());
          found_.resize(std::min(found_.size(), wanted));
        }
      }
    }
    return std::move(found_);
  }

 private:
  struct Kept {
    Level level;
    DenseMap<Group, int> fewest;
  };
  struct Edge {
    int laid;
    Group next;
  };

  int fewest(std::size_t at, const Group& group) const {
    if (at == kept_.size()) return unreachable;
    const std::uint32_t known = kept_[at].fewest.find(group);
    return known == HashIndex::absent ? unreachable : kept_[at].fewest[known].value;
  }

  // Whether a position of this many stones is due. One that is not yet sets the next total to try.
  bool is_due(int stones) {
    if (stones > total_) next_total_ = std::min(next_total_, stones);
    return stones <= total_ && found_.size() < wanted_;
  }

  // Lists the positions of exactly total_ stones that continue sizes_. The more piles at this
  // level, the earlier a position comes; laying none is the next turn of the loop.
  void search(std::size_t at, Group group, int stones) {
    for (std::vector<Edge> edges; is_due(stones + fewest(at, group)); ++at, pulse_.step()) {
      const Level& level = kept_[at].level;
      const std::size_t before = sizes_.size();
      const int if_all_here = stones + group.piles * level.size();
      if ((level.completion(group).*test_)() && is_due(if_all_here) && if_all_here == total_) {
        sizes_.resize(before + group.piles, level.size());
        make_room(found_, 1, budget_);
        found_.emplace_back(sizes_);
        pulse_.step(sizes_.size());
      }
      edges.clear();
      level.for_each_edge(group, 1, most_piles,
                          [&](int laid, Group next) { edges.push_back({laid, next}); });
      for (; !edges.empty() && edges.back().laid > 0; edges.pop_back()) {
        sizes_.resize(before + edges.back().laid, level.size());
        search(at + 1, edges.back().next, stones + edges.back().laid * level.size());
      }
      sizes_.resize(before);
      if (edges.empty()) return;
      group = edges.back().next;
    }
  }

  bool (Completion::*test_)() const;
  const Budget& budget_;
  Pulse pulse_;
  std::vector<Kept> kept_;
  std::vector<Group> starts_;

  std::size_t wanted_ = 0;
  int total_ = 0;
  int next_total_ = 0;
  std::vector<int> sizes_;
  std::vector<Position> found_;
};

}  // namespace

std::vector<Position> smallest_positions(const CountJob& job, bool (Completion::*test)() const,
                                         std::size_t wanted, int ceiling, const Budget& budget) {
  CountJob again = job;
  again.most_states = SIZE_MAX;  // the count has already got through them
  return Guide({again, ceiling, budget}, test, budget).list(wanted);
}

}  // namespace cairn
