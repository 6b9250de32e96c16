// Checks many bounds in one count for each pile count.
//
// A count completes positions level by level, so running sums over the levels give the findings of
// every smaller size. Where only the total is bounded, each group stands for one total, and running
// sums over those do the same.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "verifier/check/cost.hpp"
#include "verifier/check/count/counting.hpp"
#include "verifier/check/count/frontier.hpp"
#include "verifier/check/count/residues.hpp"
#include "verifier/check/ways.hpp"

namespace cairn {
namespace {

// A cell that holds the positions of the whole with at most so many piles, and a size (or total) of
// at most `limit`.
struct Corner {
  int limit;
  int piles;
  std::size_t cell;

  auto operator<=>(const Corner&) const = default;
};

// Adds the positions of job.bounds.piles piles to each corner that has them. False at a fault, or
// if the fold has too many states.
template <class Number>
bool count_corners(const CountJob& job, bool by_total, std::span<const Corner> corners,
                   std::vector<std::optional<Findings>>& findings, const Budget& budget) {
  std::vector<int> limits(corners.size());
  std::ranges::transform(corners, limits.begin(), &Corner::limit);
  limits.erase(std::unique(limits.begin(), limits.end()), limits.end());
  std::vector<PathCounts<Number>> up_to(limits.size() + 1);  // from the limit before
  bool has_fault = false;
  Frontier<Number> frontier(job, job.bounds.max_total, budget);
  const auto finish = [&](const Completion& completion, const Number& count, int stones) {
    const int reach = by_total ? stones : frontier.level().size();
    up_to[std::ranges::lower_bound(limits, reach) - limits.begin()].add(completion, count);
    has_fault = has_fault || completion.is_fault();
  };
  while (!frontier.is_empty()) {
    if (!frontier.advance(finish) || has_fault) return false;
  }
  Findings sum;
  std::size_t summed = 0;
  for (const Corner& corner : corners) {
    for (; summed < limits.size() && limits[summed] <= corner.limit; ++summed) {
      up_to[summed].add_to(sum);
    }
    if (corner.piles < job.bounds.piles) continue;
    PathCounts<Count>{sum.positions, sum.losing, sum.wrong, sum.left_out}.add_to(
        *findings[corner.cell]);
  }
  return true;
}

// The smallest counterexamples of a cell are mostly among those of a larger one.
void list_smallest(const Solution& solution, Check check, std::span<const Bounds> cells,
                   std::vector<std::optional<Findings>>& findings, const Budget& budget) {
  std::vector<std::size_t> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](std::size_t cell) { return cells[cell]; });
  std::vector<std::size_t> sources;
  for (const std::size_t cell : order) {
    if (!findings[cell]) continue;
    budget.check();
    const auto wanted =
        static_cast<std::size_t>(std::min<Count>(findings[cell]->wrong, check.wanted));
    std::vector<Position>& list = findings[cell]->smallest_wrong;
    list.clear();
    for (auto source = sources.rbegin(); source != sources.rend() && list.size() < wanted;
         ++source) {
      if (!cells[*source].contains(cells[cell])) continue;
      list.clear();
      make_room(list, wanted, budget);
      std::ranges::copy_if(findings[*source]->smallest_wrong, std::back_inserter(list),
                           [&](const Position& wrong) { return cells[cell].contains(wrong); });
    }
    if (list.size() == wanted) continue;
    check.bounds = cells[cell];
    list = run_check(solution, check, budget.quietly()).smallest_wrong;
    sources.push_back(cell);
  }
}

}  // namespace

std::vector<std::optional<Findings>> check_together(const Solution& solution, const Check& check,
                                                    std::span<const Bounds> cells,
                                                    const Budget& budget) {
  std::vector<std::optional<Findings>> none(cells.size());
  const Bounds whole = check.bounds.tightened();
  const std::optional<FlatClaim> flat = flatten(check, solution.measure());
  const WayCosts costs = cost_of_ways(check, flat, solution.measure());
  // Alone, the cells would each cost a part of the whole: say, a tenth.
  const double alone = std::min(costs.counting, costs.listing()) * (1 + cells.size() / 10.0);
  if (!flat || !std::isfinite(costs.counting) || costs.counting * whole.piles / 3 > alone + 0.01) {
    return none;
  }
  const std::shared_ptr<const LossColumns> losses = diagram_for(solution, whole, budget);
  const Findings empty = check_empty_position(solution, check, budget);
  if (!losses || empty.fault) return none;

  const bool by_total = whole.max_size == whole.max_total;
  std::vector<std::optional<Findings>> findings = none;
  std::vector<Corner> corners;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const Bounds cell = cells[at].tightened();
    const Bounds corner = by_total ? Bounds{cell.piles, whole.max_size, cell.max_total}
                                   : Bounds{cell.piles, cell.max_size, whole.max_total};
    if (!whole.contains(cell) || corner.tightened() != cell) continue;
    corners.push_back({by_total ? cell.max_total : cell.max_size, cell.piles, at});
    findings[at] = empty;
  }
  std::ranges::sort(corners);

  const FlatClaim reduced{with_residues(flat->claim, whole), flat->guesses};
  const Count paths = count_positions(whole, budget) * flat->guesses;
  for (int piles = 1; piles <= whole.piles && !corners.empty(); ++piles) {
    const Bounds column = Bounds{piles, whole.max_size, whole.max_total}.tightened();
    const CountJob job{*losses, reduced, column, most_fold_states, piles};
    const bool counted = with_count_type(paths, [&]<class Number>(const Number& /*zero*/) {
      return count_corners<Number>(job, by_total, corners, findings, budget);
    });
    if (!counted) return none;
    budget.report("checking", 1.0 * piles / whole.piles);
  }
  list_smallest(solution, check, cells, findings, budget);
  return findings;
}

}  // namespace cairn
