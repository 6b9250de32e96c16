#include "solver/diagram/diagram.hpp"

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
    // A layer mostly uses results from a stone a pile lower. Ages lengthen, so that what is
    // forgotten too soon is worked out again only a few dozen times.
    if (total == end_of_age_) {
      store_.age();
      end_of_age_ += columns + total / 16;
    }
  }

  NodeStore& store() { return store_; }

 private:
  NodeId decide(Layer layer) {
    NodeId losses = nothing;
    if (layer.piles == 0) {
      if (layer.total == 0 && !rules_.misere) losses = done;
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
  int end_of_age_ = 0;
};

}  // namespace

std::string_view unmet_need_of_diagram(const Game& game, Measure measure) {
  if (game.transfer() != Transfer::any) return "the judge's move, with any transfer";
  return measure == Measure::outcome ? "" : "outcomes to find, and not values";
}

Cost cost_of_diagram(const Job& job) {
  // About one node for each layer. Planted losses add more, by no rule that is known beforehand.
  const double piles = job.bounds.piles;
  const double layers = (piles + 1) * (job.bounds.max_total - piles / 2 + 1);
  return {(job.is_counted ? 4e-7 : 2e-7) * layers, 30 * layers};
}

std::unique_ptr<Solution> solve_by_diagram(const Job& job, const Budget& budget) {
  const Rules& rules = job.game.rules();
  const Domain domain = job.bounds.domain();
  const int columns = domain.reachable_piles() + 1;
  std::vector<NodeId> roots;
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
  return std::make_unique<LossDiagram>(Job{job.game, Bounds::of(solved)}, std::move(solver.store()),
                                       std::move(roots), columns, std::move(stopped));
}

}  // namespace cairn
