#include "solver/table/layers/sources.hpp"

#include <algorithm>
#include <mutex>

namespace cairn {

void for_each_pick(int piles, const Bounds& bounds, const std::function<void(Piles)>& visit) {
  std::vector<int> sizes(piles);
  const std::function<void(int, int, int)> lay = [&](int laid, int least, int stones) {
    if (laid == piles) return visit(sizes);
    for (int size = least; size <= std::min(bounds.max_size, stones / (piles - laid)); ++size) {
      sizes[laid] = size;
      lay(laid + 1, size, stones - size);
    }
  };
  lay(0, 1, bounds.max_total);
}

// Threads share out the smallest pick, so no run is cut in two.
void Sources::tabulate(std::span<const Rule* const> rules, const Bounds& bounds,
                       const Budget& budget) {
  const int lanes = picked_ > 1 && bounds.max_size >= 24 ? budget.threads() : 1;
  std::mutex mutex;
  budget.parallel_for(lanes, [&](std::size_t lane) {
    Sources part(picked_);
    OwnVector<QuickMoves> moves;
    moves.reserve(rules.size());
    for (const Rule* rule : rules) moves.emplace_back(*rule, budget);
    Pulse pulse(budget);
    for_each_pick(picked_, bounds, [&](Piles picked) {
      pulse.step();
      if (picked[0] % lanes != static_cast<int>(lane)) return;
      const auto add_move = [&](Piles results) {
        part.add(picked, results);
        return false;
      };
      for (QuickMoves& rule : moves) rule.any_move(picked, add_move);
    });
    const std::lock_guard lock(mutex);
    take_runs(0, part, 0);
  });
}

void Sources::take_runs(int node, Sources& other, int its_node) {
  const Node taken = std::move(other.nodes_[its_node]);
  nodes_[node].runs.insert(nodes_[node].runs.end(), taken.runs.begin(), taken.runs.end());
  for (int rise = 0; rise < std::ssize(taken.children); ++rise) {
    if (taken.children[rise] != 0) take_runs(child_of(node, rise), other, taken.children[rise]);
  }
}

int Sources::child_of(int node, int rise) {
  std::vector<int>& children = nodes_[node].children;
  if (rise >= std::ssize(children)) children.resize(rise + 1);
  if (children[rise] != 0) return children[rise];
  const int child = children[rise] = static_cast<int>(nodes_.size());
  nodes_.emplace_back();
  return child;
}

void Sources::add(Piles picked, Piles results) {
  int at = 0;
  int last_size = 0;
  for (const int size : results) {
    at = child_of(at, size - last_size);
    last_size = size;
  }
  std::vector<int>& runs = nodes_[at].runs;
  if (!runs.empty() && runs.back() + 1 >= picked.back() &&
      std::equal(runs.end() - picked_ - 1, runs.end() - 2, picked.begin(), std::equal_to())) {
    runs.back() = picked.back();
    return;
  }
  for (const int size : picked) runs.push_back(size);
  runs.push_back(picked.back());
}

Sources::Marker::Marker(const LossTable& table, Bits& won, const Budget& budget)
    : table_(table),
      won_(won),
      pulse_(budget),
      kept_(table.closed.piles),
      face_(table.closed.piles) {}

void Sources::Marker::mark_sources_of(Piles loss, int total, const Sources& sources) {
  sources_ = &sources;
  loss_ = loss;
  replace_parts(sources.nodes_[0], 0, 0, 0, total);
}

// The piles before `next` are results, as `node` has them, or else `kept`. All but the results hold
// `stones`.
void Sources::Marker::replace_parts(const Node& node, int last_size, int next, int kept,
                                    int stones) {
  const auto piles = static_cast<int>(loss_.size());
  for (int pile = next; pile < piles; ++pile) {
    const int size = loss_[pile];
    const int rise = size - last_size;
    if (rise < std::ssize(node.children) && node.children[rise] != 0 &&
        (pile == next || loss_[pile - 1] != size)) {
      replace_parts(sources_->nodes_[node.children[rise]], size, pile + 1, kept, stones - size);
    }
    kept_[kept++] = size;
  }
  const int picked = sources_->picked_;
  if (kept + picked > table_.closed.piles) return;

  pulse_.step(node.runs.size() + 1);
  for (auto run = node.runs.begin(); run != node.runs.end(); run += picked + 1) {
    int room = table_.closed.max_total - stones;
    for (int pile = 0; pile + 1 < picked; ++pile) room -= run[pile];
    const int last = std::min(run[picked], room);
    if (run[picked - 1] > last) continue;
    Piles face = Piles(kept_).first(kept);
    if (picked > 1) {
      std::merge(face.begin(), face.end(), run, run + picked - 1, face_.begin());
      face = Piles(face_).first(kept + picked - 1);
    }
    mark_run(face, run[picked - 1], last);
  }
}

// Marks `face` with one more pile, of each size from `first` to `last`.
void Sources::Marker::mark_run(Piles face, int first, int last) {
  const PositionRanks& ranks = table_.ranks;
  int piles = static_cast<int>(face.size()) + 1;
  PositionRanks::Prefix prefix = ranks.root(piles);
  pulse_.step(last - first + 1);
  for (; !face.empty(); prefix = ranks.extend(prefix, piles--, face[0]), face = face.subspan(1)) {
    for (; first < face[0]; ++first) {
      won_.set(ranks.rank(ranks.extend(prefix, piles, first), face));
      if (first == last) return;
    }
  }
  won_.fill(PositionRanks::row(prefix) + first, PositionRanks::row(prefix) + last);
}

}  // namespace cairn
