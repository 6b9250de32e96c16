// Draws losses uniformly from a diagram, without listing them.
//
// The sizes open to a pile form a chain of `right` edges, along which the number of losses left
// only falls. So a size is drawn by searching the chain for a random number.
#include "solver/diagram/loops.hpp"
#include "solver/diagram/loss_diagram.hpp"

namespace cairn {
namespace {

struct Link {
  long double losses = 0;  // exact up to 2^64, and to 19 digits beyond
  int length = 0;          // of its chain
  NodeId jump = nothing;   // along the chain by a skew-binary stride, for searches in log time
};

std::vector<Link> links_of(const std::vector<Node>& nodes, const Budget& budget) {
  budget.reserve(static_cast<double>(sizeof(Link) * nodes.size()));
  std::vector<Link> links(nodes.size());
  links[done].losses = 1;
  for (NodeId id = done + 1; id < nodes.size(); ++id) {
    const Link& next = links[nodes[id].right];
    const Link& far = links[next.jump];
    const bool strides_match = next.length - far.length == far.length - links[far.jump].length;
    links[id] = {links[nodes[id].down].losses + next.losses, next.length + 1,
                 strides_match ? far.jump : nodes[id].right};
  }
  return links;
}

}  // namespace

std::vector<Position> LossDiagram::pick_losses(std::size_t count, const Bounds& bounds,
                                               const RandomFraction& fraction,
                                               const Budget& budget) const {
  const Bounds tight = bounds.tightened();
  const auto layers =
      std::span(layers_).first(static_cast<std::size_t>(tight.max_total + 1) * columns_);
  auto [nodes, roots, values] =
      cap_piles(with_loops(unite_layers(nodes_, layers, columns_, budget), tight.max_size, budget),
                tight.max_size, budget);
  roots.resize(tight.domain().reachable_piles() + 1);
  std::erase_if(roots, [](NodeId root) { return root <= done; });
  const std::vector<Link> links = links_of(nodes, budget);

  std::vector<Position> drawn;
  std::vector<int> sizes;
  for (Pulse pulse(budget); drawn.size() < count && !roots.empty(); pulse.step(sizes.size())) {
    sizes.clear();
    NodeId set = roots[static_cast<std::size_t>(fraction() * roots.size())];
    for (int level = 1; set != done; set = nodes[set].down) {
      const long double rank = (1 - fraction()) * links[set].losses;
      level += links[set].length;
      while (links[nodes[set].right].losses >= rank) {
        set = links[links[set].jump].losses >= rank ? links[set].jump : nodes[set].right;
      }
      sizes.push_back(level -= links[set].length);
    }
    drawn.emplace_back(sizes);
  }
  return drawn;
}

}  // namespace cairn
