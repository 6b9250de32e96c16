// Counts and digests the losses of a diagram in a few passes over its nodes.
//
// Counts run to hundreds of digits. Rather than keep one such number for each node, each pass works
// out 64 bits of them all, and hands its carries to the next.
#include <algorithm>

#include "solver/diagram/loss_diagram.hpp"

namespace cairn {
namespace {

// A table of running sums is kept only if it stays this small.
constexpr std::size_t most_summed_layers = 1 << 19;

// raise[j] is the factor for a stone more on each of j piles.
std::vector<Digest> digests_of(std::span<const Node> nodes, std::span<const Digest> raise,
                               Pulse& pulse) {
  std::vector<Digest> digests(nodes.size());
  std::vector<std::uint16_t> piles(nodes.size());
  digests[done] = Digest::one();
  for (NodeId id = done + 1; id < nodes.size(); ++id, pulse.step()) {
    const auto [down, right] = nodes[id];
    piles[id] = down == nothing ? piles[right] : piles[down] + 1;
    (digests[id] = digests[right] * raise[piles[id]]) += digests[down];
  }
  return digests;
}

// Calls take(place, words) with the digit worth `place` of each node's count, until none is left.
template <class Take>
void for_each_word_of_counts(std::span<const Node> nodes, Pulse& pulse, Take take) {
  std::vector<std::uint64_t> words(nodes.size());
  std::vector<std::uint8_t> carries(nodes.size());
  for (Count place = 1; place == 1 || std::ranges::contains(carries, 1);
       place *= Count128{1} << 64) {
    words[done] = place == 1 ? 1 : 0;
    for (NodeId id = done + 1; id < nodes.size(); ++id, pulse.step()) {
      const Count128 sum = Count128{words[nodes[id].down]} + words[nodes[id].right] + carries[id];
      words[id] = static_cast<std::uint64_t>(sum);
      carries[id] = static_cast<std::uint8_t>(sum >> 64);
    }
    take(place, words);
  }
}

}  // namespace

std::vector<Tally> LossDiagram::tally_layers(Domain part, bool apart, const Budget& budget) const {
  const auto layers =
      std::span(layers_).first(static_cast<std::size_t>(part.max_total + 1) * columns_);
  const auto nodes = std::span(nodes_).first(std::max(std::ranges::max(layers), done) + 1);
  std::vector<Digest> raise(columns_, Digest::one());
  for (int piles = 1; piles < columns_; ++piles) {
    raise[piles] = raise[piles - 1] * Digest::base(piles);
  }
  budget.reserve(10.0 * static_cast<double>(nodes.size()) +
                 (apart ? 64.0 * static_cast<double>(layers.size()) : 0));
  std::vector<Tally> tallies(apart ? layers.size() : 1);
  Pulse pulse(budget);
  const auto for_each_root = [&](const auto& visit) {
    for (std::size_t row = 0; row < layers.size(); row += columns_, pulse.step(columns_)) {
      for (int piles = 0; piles <= std::min(part.piles, columns_ - 1); ++piles) {
        visit(apart ? row + piles : 0, layers[row + piles], piles);
      }
    }
  };
  for_each_root([&, digests = digests_of(nodes, raise, pulse)](std::size_t at, NodeId root, int k) {
    tallies[at].digest += digests[root] * raise[k];
  });
  for_each_word_of_counts(
      nodes, pulse, [&](const Count& place, std::span<const std::uint64_t> words) {
        std::vector<Count128> sums(tallies.size());
        for_each_root([&](std::size_t at, NodeId root, int /*piles*/) { sums[at] += words[root]; });
        for (std::size_t at = 0; at < sums.size(); ++at)
          tallies[at].losses += Count(sums[at]) * place;
      });
  return tallies;
}

Tally LossDiagram::tally_of(const Bounds& part, const Budget& budget) const {
  const Bounds tight = part.tightened();
  if (tight.max_size < tight.max_total) return Solution::tally_of(part, budget);
  const std::lock_guard lock(mutex_);
  // A second question is likely to be one of a sweep's thousands.
  if (!std::exchange(was_tallied_, true) || layers_.size() > most_summed_layers) {
    return tally_layers(tight.domain(), false, budget).front();
  }
  const auto add = [](Tally& sum, const Tally& more) {
    sum.losses += more.losses;
    sum.digest += more.digest;
  };
  if (running_tallies_.empty()) {
    running_tallies_ = tally_layers(domain(), true, budget);
    for (std::size_t at = columns_; at < running_tallies_.size(); ++at) {
      add(running_tallies_[at], running_tallies_[at - columns_]);
    }
  }
  Tally sum;
  for (int piles = 0; piles <= tight.piles; ++piles) {
    add(sum, running_tallies_[static_cast<std::size_t>(tight.max_total) * columns_ + piles]);
  }
  return sum;
}

}  // namespace cairn
