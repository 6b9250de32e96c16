// The graph that the counting check explores, one level of pile size at a time.
//
// A *group* stands for all prefixes that look alike from here on: they lead to the same node of the
// loss diagram, leave the claim's fold in the same state, and have as many piles to lay and stones
// to spare. From a group, laying 0, 1, 2... piles at this level leads to groups of the next level,
// and laying all of them completes positions, whose outcome and claimed outcome are then known.
#pragma once

#include <algorithm>
#include <vector>

#include "solver/game/bounds.hpp"
#include "solver/solution/columns.hpp"
#include "verifier/check/flat/flatten.hpp"

namespace cairn {

struct Group {
  NodeId node;
  std::uint32_t state;  // its number within the level
  int piles;
  int spare;  // never more than the piles could hold, so that a slack total splits no group

  bool operator==(const Group&) const = default;
  std::uint64_t hash() const {
    return mix_hash(mix_hash(0, std::uint64_t{node} << 32 | state),
                    static_cast<std::uint64_t>(piles) << 32 | static_cast<std::uint32_t>(spare));
  }
};

// What a count works on.
struct CountJob {
  const LossColumns& losses;
  const FlatClaim& flat;
  Bounds bounds;            // tight
  std::size_t most_states;  // of the fold at one level, past which the count gives up
  int fewest_piles = 1;     // of the positions to count
};

// How the claim and the solution compare at the positions that a group completes.
struct Completion {
  bool lost;
  int value;  // as Solution::value() gives it
  Said said;

  bool is_compared() const { return said > left_out; }
  bool is_fault() const { return said == claim_has_no_value; }
  bool is_wrong() const { return is_compared() && said != value; }
};

// The edges out of one level.
class Level {
 public:
  explicit Level(const CountJob& job)
      : nodes_(job.losses.nodes.data()),
        has_values_(job.losses.values != 0),
        bounds_(job.bounds),
        most_states_(job.most_states) {}

  // Folds each number of piles of `size` into each state, up to piles_left[state] of them, and
  // numbers the results in `next`; edges lead to the first of those that are alike. False if those
  // are too many.
  bool prepare(int size, Fold& fold, const StateSet& states, std::span<const int> piles_left,
               StateSet& next, const Budget& budget);

  // From the most piles that each state has left here, the most that each next state can have left.
  void pass_on(std::span<const int> piles_left, std::vector<int>& next) const;

  int size() const { return size_; }

  Completion completion(const Group& group) const {
    NodeId node = group.node;
    for (int laid = 0; laid < group.piles && node != nothing; ++laid) node = nodes_[node].down;
    const int value = has_values_ ? static_cast<int>(node) - 1 : static_cast<int>(node == done);
    return {node == done, value, said_[next_state(group, group.piles)]};
  }

  // Calls visit(laid, next group) for each way to lay some of the group's piles that leaves from
  // `fewest` to `most` of them, and at least one.
  template <class Visit>
  void for_each_edge(const Group& group, int fewest, int most, Visit visit) const {
    if (size_ == bounds_.max_size) return;
    NodeId node = group.node;
    int laid = 0;
    // Each pile that is left takes a spare stone to rise a level.
    for (int piles = std::min({group.piles, group.spare, most}); piles >= std::max(fewest, 1);
         --piles) {
      for (; node != nothing && laid < group.piles - piles; ++laid) node = nodes_[node].down;
      const int spare = static_cast<int>(std::min<std::int64_t>(
          group.spare - piles, std::int64_t{piles} * (bounds_.max_size - size_ - 1)));
      visit(group.piles - piles,
            Group{nodes_[node].right, next_state(group, group.piles - piles), piles, spare});
    }
  }

 private:
  std::uint32_t next_state(const Group& group, int laid) const {
    return next_states_[first_next_[group.state] + laid];
  }

  const Node* nodes_;
  bool has_values_;
  Bounds bounds_;
  std::size_t most_states_;
  int size_ = 0;
  std::vector<std::size_t> first_next_;     // by state
  std::vector<std::uint32_t> next_states_;  // from there, by piles laid
  std::vector<Said> said_;                  // by next state, of a position that ends at this size
};

}  // namespace cairn
