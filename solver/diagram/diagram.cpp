#include "solver/diagram/diagram.hpp"

#include <fmt/core.h>

#include "solver/run/machine.hpp"

namespace cairn {
namespace {

class LayerSolver {
 public:
  LayerSolver(const Rules& rules, int columns, const Budget& budget)
      : rules_(rules), store_(budget), covers_(columns), planted_(rules.lost_at.begin()) {}

  // Decides every position with the next total, and appends its roots.
  void solve_total(int total, std::vector<NodeId>& roots) {
    const int columns = static_cast<int>(covers_.size());
    NodeId with_fewer_piles = nothing;
    for (int piles = 0; piles < columns; ++piles) {
      const NodeId losses = decide({piles, total});
      roots.push_back(losses);

      // In a cover, `down` drops the smallest pile whatever its size.
      const NodeId closed = store_.close_downward(losses);
      covers_[piles] = store_.unite(covers_[piles], store_[closed].down);
      covers_[piles] = store_.unite(covers_[piles], with_fewer_piles);
      with_fewer_piles = closed;
    }
  }

  NodeStore& store() { return store_; }

 private:
  NodeId decide(Layer layer) {
    NodeId losses = nothing;
    if (layer.piles == 0) {
      if (layer.total == 0 && rules_.ending({}) == Outcome::loss) losses = done;
    } else if (layer.total >= layer.piles) {
      losses = store_.uncovered(covers_[layer.piles], layer.piles, layer.total - layer.piles);
    }
    // Planted losses are ordered as the layers are.
    for (; planted_ != rules_.lost_at.end() &&
           std::pair(planted_->total_stones(), planted_->pile_count()) <=
               std::pair(layer.total, layer.piles);
         ++planted_) {
      if (planted_->total_stones() == layer.total) {
        losses = store_.unite(losses, store_.singleton(*planted_));
      }
    }
    return losses;
  }

  const Rules& rules_;
  NodeStore store_;
  std::vector<NodeId> covers_;  // by pile count
  std::set<Position>::const_iterator planted_;
};

}  // namespace

std::unique_ptr<LossDiagram> solve_by_diagram(const Rules& rules, Domain domain,
                                              const Budget& budget) {
  const int columns = domain.reachable_piles() + 1;
  std::vector<NodeId> roots;
  if (const double least = 1.0 * sizeof(roots[0]) * columns * domain.max_total;
      least > static_cast<double>(budget.memory_limit())) {
    throw Inconclusive(fmt::format("{} needs at least {}, but the memory limit is {}",
                                   describe(domain), describe_bytes(least),
                                   describe_bytes(static_cast<double>(budget.memory_limit()))));
  }
  LayerSolver solver(rules, columns, budget);
  solver.solve_total(0, roots);
  Domain solved{domain.piles, 0};
  Pulse pulse(budget);
  std::string stopped = why_stopped([&] {
    for (; solved.max_total < domain.max_total; ++solved.max_total) {
      make_room(roots, columns, budget);
      solver.solve_total(solved.max_total + 1, roots);
      pulse.step(columns);
      budget.report("solving", 1.0 * solved.max_total / domain.max_total);
    }
  });
  roots.resize(static_cast<std::size_t>(solved.max_total + 1) * columns);
  return std::make_unique<LossDiagram>(rules, solved, std::move(solver.store()), std::move(roots),
                                       columns, std::move(stopped));
}

}  // namespace cairn
