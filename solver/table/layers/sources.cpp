#include "solver/table/layers/sources.hpp"

#include <algorithm>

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

void Sources::tabulate(std::span<QuickMoves> rules, const Bounds& bounds, const Budget& budget) {
  Pulse pulse(budget);
  for_each_pick(picked_, bounds, [&](Piles picked) {
    const QuickMoves::Accept add_move = [&](Piles results) {
      add(picked, results);
      return false;
    };
    for (QuickMoves& rule : rules) rule.any_move(picked, add_move);
    pulse.step();
  });
}

void Sources::add(Piles picked, Piles results) {
  int at = 0;
  int last_size = 0;
  for (const int size : results) {
    std::vector<int>& children = nodes_[at].children;
    const int rise = size - std::exchange(last_size, size);
    if (rise >= std::ssize(children)) children.resize(rise + 1);
    at = children[rise];
    if (at != 0) continue;
    at = children[rise] = static_cast<int>(nodes_.size());
    nodes_.emplace_back();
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
  const int first_kept = kept;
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
  if (first_kept + piles - next + picked > table_.closed.piles) return;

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
