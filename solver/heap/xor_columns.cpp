// The diagram of a sum of piles, built from the largest size down.
//
// At each level there is a node for each state (piles left, xor so far). `down` lays a pile, which
// changes the xor by its value, and `right` keeps the state. Only states that a prefix may have,
// and from which a loss may follow, are kept.
#include <algorithm>
#include <bit>

#include "solver/budget/dense_map.hpp"
#include "solver/heap/xor_solution.hpp"
#include "solver/solution/columns.hpp"

namespace cairn::heap {
namespace {

constexpr double most_column_states = 1e8;
constexpr double positions_a_state = 100;  // that can be walked in the time to count one

// The states with one number of piles left, at the current level.
struct StateRow {
  std::vector<NodeId> nodes;   // by xor
  std::vector<int> live = {};  // the xors whose node is not `nothing`
};

class ColumnBuilder {
 public:
  ColumnBuilder(const PileValues& values, const Bounds& part, const SizesByValue& sorted, int ends,
                const Budget& budget)
      : values_(values), part_(part), sorted_(sorted), budget_(budget), pulse_(budget) {
    budget.reserve(4.0 * sorted.width() * (part.piles + 1));
    rows_.assign(part.piles + 1, {std::vector<NodeId>(sorted.width())});
    nodes_.resize(1 + ends);
    for (int sum = 0; sum < ends; ++sum) {
      rows_[0].nodes[sum] = done + sum;
      rows_[0].live.push_back(sum);
    }
    first_of_width_.push_back(1);
    for (int size = 1; size <= part.max_size; ++size) {
      while (values[size] >> (first_of_width_.size() - 1) != 0) first_of_width_.push_back(size);
    }
  }

  LossColumns build() && {
    for (int level = part_.max_size; level >= 1; --level) {
      while (first_of_width_.back() > level) first_of_width_.pop_back();
      const int most_left = std::min(part_.piles, part_.max_total / level);
      for (int left = 1; left <= most_left; ++left) descend(left, level);
    }
    LossColumns columns{std::move(nodes_), {}};
    for (const StateRow& row : rows_) columns.roots.push_back(row.nodes[0]);
    return columns;
  }

 private:
  // Whether `laid` piles or fewer, none above `level`, might have this xor.
  bool may_arise(int sum, int laid, int level) const {
    if (sum == 0 || laid == 0) return sum == 0;
    if (laid > 1) return sum >> (first_of_width_.size() - 1) == 0;
    return !sorted_.of(sum).empty() && sorted_.of(sum).front() <= level;
  }

  // Takes a row from the level above to this one. The rows with fewer piles are there already.
  void descend(int left, int level) {
    StateRow& row = rows_[left];
    const StateRow& below = rows_[left - 1];
    const int laid = part_.piles - left;
    const auto offer = [&](int sum) {
      if (row.nodes[sum] == nothing && may_arise(sum, laid, level)) row.live.push_back(sum);
    };
    if (laid == 0) {
      offer(0);
    } else {
      for (const int sum : below.live) offer(sum ^ values_[level]);
    }
    std::erase_if(row.live, [&](int sum) {
      NodeId& id = row.nodes[sum];
      id = may_arise(sum, laid, level) ? make({below.nodes[sum ^ values_[level]], id}) : nothing;
      return id == nothing;
    });
    pulse_.step(1 + row.live.size() + below.live.size());
  }

  NodeId make(Node node) {
    if (node == Node()) return nothing;
    make_room(nodes_, 1, budget_);
    nodes_.push_back(node);
    return static_cast<NodeId>(nodes_.size() - 1);
  }

  const PileValues& values_;
  Bounds part_;
  const SizesByValue& sorted_;
  const Budget& budget_;
  Pulse pulse_;
  std::vector<Node> nodes_;
  std::vector<StateRow> rows_;       // by piles left
  std::vector<int> first_of_width_;  // [k]: the least size whose value has k bits or more
};

}  // namespace

std::optional<double> column_states(const Bounds& bounds, Measure measure, double width,
                                    double kinds) {
  double states = 0;
  for (int left = 1; left <= bounds.piles; ++left) {
    const int laid = bounds.piles - left;
    const double row = laid == 0 ? 1 : laid == 1 ? kinds : width;
    states += row * std::min(bounds.max_size, bounds.max_total / left);
  }
  // Grundy values cannot be walked, only looked at one by one, which is as slow as counting.
  const double walked = measure == Measure::outcome ? positions_a_state : 1;
  const bool is_worth_it = states <= 1e4 || states * walked <= roughly_count(bounds);
  return is_worth_it && states <= most_column_states ? std::optional(states) : std::nullopt;
}

std::shared_ptr<const LossColumns> XorSolution::columns(const Bounds& part,
                                                        const Budget& budget) const {
  const Bounds tight = part.tightened();
  const SizesByValue sorted(values_, tight.max_size, budget);
  int kinds = 0;
  for (int value = 0; value < sorted.width(); ++value) kinds += sorted.of(value).empty() ? 0 : 1;
  if (!column_states(tight, measure(), sorted.width(), kinds)) return nullptr;
  const int ends = measure() == Measure::grundy ? sorted.width() : 0;
  auto columns = std::make_shared<LossColumns>(
      ColumnBuilder(values_, tight, sorted, std::max(ends, 1), budget).build());
  columns->values = ends;
  return columns;
}

}  // namespace cairn::heap
