#include "solver/table/transfers/transfers.hpp"

#include <cmath>
#include <numeric>

#include "solver/table/transfers/footprint.hpp"
#include "solver/table/transfers/scan.hpp"

namespace cairn {
namespace {

// Merges in the layer's positions at which the rules end the game with a loss.
void plant_losses(const Rules& rules, Layer layer, const PositionDigests& digests,
                  LayerLosses& losses) {
  if (rules.lost_at.empty() || layer.total < layer.piles) return;
  std::vector<int> sizes(layer.piles, 1);
  sizes.back() += layer.total - layer.piles;
  auto planted = rules.lost_at.lower_bound(Position(sizes));
  const auto is_in_layer = [&] {
    return planted != rules.lost_at.end() && planted->pile_count() == layer.piles &&
           planted->total_stones() == layer.total;
  };
  if (!is_in_layer()) return;
  LayerLosses merged(layer);
  for (std::size_t index = 0; index < losses.count(); ++index) {
    losses.read(index, sizes);
    for (; is_in_layer() && !std::ranges::lexicographical_compare(sizes, planted->sizes());
         ++planted) {
      const Piles other = planted->sizes();
      if (!std::ranges::equal(sizes, other)) merged.add(other, digests.of(other));
    }
    merged.add(sizes, digests.of(sizes));
  }
  for (; is_in_layer(); ++planted) merged.add(planted->sizes(), digests.of(planted->sizes()));
  losses = std::move(merged);
}

void cover_from(const LayerLosses& losses, Cover& cover, const Budget& budget) {
  const std::size_t count = losses.count();
  const std::size_t tasks = std::min<std::size_t>((count + 7) / 8, 16 * budget.threads());
  budget.parallel_for(tasks, [&](std::size_t task) {
    std::vector<int> loss(losses.layer().piles);
    CoverWriter writer(cover, losses.layer().total);
    Pulse pulse(budget);
    for (std::size_t index = count * task / tasks; index < count * (task + 1) / tasks; ++index) {
      losses.read(index, loss);
      writer.add_loss(loss);
      pulse.step(16);
    }
  });
}

}  // namespace

Cost cost_by_faces(const Job& job) {
  const Domain domain = job.bounds.domain();
  const Transfer transfer = *job.game.transfer();
  const double positions = roughly_count(Bounds::of(domain));
  const double faces = roughly_count(Bounds::of({std::max(domain.piles - 1, 0), domain.max_total}));
  const int piles = std::min(domain.reachable_piles(), 18);
  const double layers = (domain.reachable_piles() + 1.0) * domain.max_total;
  const double face_seconds = (transfer == Transfer::any ? 0.27 : 1) * (4e-9 + 7.5e-10 * piles);
  // The losses are listed, and are far commoner where a move has few results.
  const bool has_few_moves = transfer == Transfer::none || transfer == Transfer::merge;
  const double losses = faces * (has_few_moves ? 0.06 : 0.003);
  return {face_seconds * faces + 5e-12 * positions + 1.2e-7 * layers,
          std::ranges::max(table_bytes(transfer, domain)) +
              losses * piles * (domain.max_total < 0x200 ? 1 : 2)};
}

std::unique_ptr<Solution> solve_by_faces(const Job& job, const Budget& budget) {
  const Rules& rules = job.game.rules();
  const Domain domain = job.bounds.domain();
  const std::vector<double> bytes = table_bytes(rules.transfer, domain);
  LossList::Columns columns = LossList::empty_columns(domain, budget);
  const PositionDigests digests(domain);
  if (!rules.misere || job.game.is_planted({})) columns[0][0].add({}, digests.of({}));

  // Time goes roughly as the size of a pile count's tables, and as a power of the total.
  const double all_work = std::accumulate(bytes.begin() + 1, bytes.end(), 0.0);
  double work_done = 0;
  const auto solve_column = [&](int piles) {
    budget.reserve(bytes[piles] - bytes[0]);
    Cover cover(rules.transfer, piles, domain.max_total);
    Scanner scanner(cover, digests, budget);
    for (int total = piles; total <= domain.max_total; ++total) {
      cover_from(columns[piles - 1][total - 1], cover, budget);
      cover_from(columns[piles][total - 1], cover, budget);
      columns[piles][total] = scanner.find_losses(total);
      plant_losses(rules, {piles, total}, digests, columns[piles][total]);
      budget.check();
      const double part = std::pow(1.0 * total / domain.max_total, std::min(piles, 12));
      budget.report("solving", (work_done + part * bytes[piles]) / all_work);
    }
    work_done += bytes[piles];
  };

  Domain solved{0, domain.max_total};
  std::string stopped = why_stopped([&] {
    for (; solved.piles < domain.reachable_piles(); ++solved.piles) solve_column(solved.piles + 1);
    solved = domain;
  });
  return std::make_unique<LossList>(Job{job.game, Bounds::of(solved)}, std::move(columns),
                                    std::move(stopped));
}

}  // namespace cairn
