#include "solver/table/rows/rows.hpp"

#include <atomic>
#include <cmath>

#include "solver/table/loss_bits.hpp"
#include "solver/table/rows/row_worker.hpp"

namespace cairn {
namespace {

double count_faces(int width, int max_size, int max_total = INT32_MAX) {
  return roughly_count({width, max_size, max_total});
}

// The blocks of faces, by wave.
struct Waves {
  Waves(const Bounds& bounds, int threads) {
    const int width = bounds.piles - 1;
    const double faces = count_faces(width, bounds.max_size);
    // The first block is the largest, and a wave of its own.
    for (depth = std::min(width, 2); depth < width; ++depth) {
      if (count_faces(width - depth, bounds.max_size) * 64 * threads <= faces ||
          count_faces(depth + 1, bounds.max_size) * 256 > faces) {
        break;
      }
    }
    if (depth == width) tile = 1 + bounds.max_size / (8 * threads);
    std::vector<int> start;
    add_blocks(start, bounds, 0);
  }

  void add_blocks(std::vector<int>& start, const Bounds& bounds, int total) {
    const int least = start.empty() ? 0 : start.back();
    const auto laid = static_cast<int>(start.size());
    if (laid == depth) {
      const std::size_t wave = total - least + least / tile;
      if (wave >= waves.size()) waves.resize(wave + 1);
      waves[wave].starts.insert(waves[wave].starts.end(), start.begin(), start.end());
      ++waves[wave].blocks;
      waves[wave].faces += tile * count_faces(bounds.piles - 1 - depth, bounds.max_size - least);
      return;
    }
    const int most =
        std::min(bounds.max_size, (bounds.max_total - total) / (bounds.piles - 1 - laid));
    for (int size = least; size <= most;
         size = laid + 1 < depth ? size + 1 : last_of_tile(size) + 1) {
      start.push_back(size);
      add_blocks(start, bounds, total + size);
      start.pop_back();
    }
  }

  int last_of_tile(int size) const { return (size / tile + 1) * tile - 1; }

  struct Wave {
    std::vector<int> starts;  // of its blocks, end to end
    std::size_t blocks = 0;
    double faces = 0;
  };

  int depth = 0;  // the piles that name a block
  int tile = 1;   // a block takes up to this many sizes of the last of them
  std::vector<Wave> waves;
};

}  // namespace

Cost cost_by_rows(const RowPlan& plan) {
  const auto [piles, max_size, max_total] = plan.closed;
  const int width = piles - 1;
  const double rows = count_faces(width, max_size, max_total);
  const double row_bytes = 8.0 * plan.words;
  Cost cost{0, row_bytes * count_faces(width, max_size) +
                   8.0 * (width + 1) * max_size * std::min(width, 2)};

  // A face's pulls, those that pick its last pile, and the beginnings of faces for each face.
  const double sizes = std::min(max_size, 2 * max_total / piles);
  const double distinct = width * sizes / (width + sizes);
  const double beginnings = width / (sizes + 1);
  double row_seconds = 4e-9 + 2e-9 * plan.words + 2e-8 * beginnings;
  for (const RowPlan::Placed& placed : plan.across) {
    const RowPlan::Track& track = plan.tracks[placed.track];
    double pulls = 1;
    for (int pick = 0; pick < track.picked; ++pick)
      pulls *= std::max(distinct - pick, 0.5) / (pick + 1);
    const double last = pulls * track.picked / width;
    const double passes =
        1.0 + track.rays.size() + track.spreads.size() + (track.guard < 0 ? 0 : 2);
    row_seconds += passes * (pulls * (2.5e-10 * plan.words + 1e-9 * beginnings) + 1.5e-9 * last) +
                   last * beginnings * (5e-9 + 1e-9 * width);
  }
  for (const RowPlan::Track& track : plan.tracks) {
    for (const RowPlan::Step& ray : track.rays) {
      const double tuples = std::pow(max_size, track.picked);
      cost.seconds += 5e-9 * tuples;
      cost.bytes += 8 * tuples + row_bytes * RowTables::count_chains(track, ray, max_size) *
                                     count_faces(width - track.picked, max_size);
    }
  }
  for (const auto& [rule, free_pick] : plan.guards) {
    const double keys = GuardKeys(plan.rules[rule], free_pick, plan.closed).count;
    cost.seconds += std::min(keys, rows * piles) * (2e-7 + 5e-9 * plan.words);
    cost.bytes += 8 * keys;
  }
  // Along a row, the fewer moves there are, the more sizes lose.
  const bool spreads = std::ranges::any_of(
      plan.along, [&](int track) { return !plan.tracks[track].spreads.empty(); });
  if (!plan.along.empty() && !spreads) row_seconds += 4e-10 * max_size;
  cost.seconds += rows * row_seconds * (width < 2 ? 2 : 1) + 1e-10 * cost.bytes;
  return cost;
}

std::unique_ptr<Solution> solve_by_rows(const Job& job, const RowPlan& plan, const Budget& budget) {
  constexpr double words_worth_sharing = 500;
  const Bounds& closed = plan.closed;
  LossTable table{closed,
                  PositionRanks::with_full_rows(closed.piles, closed.max_size, 64 * plan.words),
                  nullptr};
  table.lost = std::make_unique<Bits>(table.ranks.count());
  RowTables tables(plan, job.game, *table.lost);
  std::vector<std::unique_ptr<RowWorker>> workers(budget.threads());
  for (auto& worker : workers) worker = make_row_worker(tables, budget);

  const Waves cut(closed, budget.threads());
  double all_faces = 0;
  for (const Waves::Wave& wave : cut.waves) all_faces += wave.faces;
  std::int64_t waves_done = 0;
  std::string stopped = why_stopped([&] {
    double faces_done = 0;
    for (const Waves::Wave& wave : cut.waves) {
      const bool is_shared = wave.faces * plan.words >= words_worth_sharing;
      std::atomic<std::size_t> next = 0;
      budget.parallel_for(
          is_shared ? std::min(workers.size(), wave.blocks) : 1, [&](std::size_t worker) {
            // The later blocks of a wave end lower, and so are larger.
            for (std::size_t taken = 0; (taken = ++next) <= wave.blocks;) {
              const Piles start =
                  Piles(wave.starts).subspan((wave.blocks - taken) * cut.depth, cut.depth);
              workers[worker]->solve(start, start.empty() ? 0 : cut.last_of_tile(start.back()));
            }
          });
      ++waves_done;
      budget.check();
      budget.report("solving", (faces_done += wave.faces) / all_faces);
    }
  });
  if (waves_done == 0) throw Inconclusive(stopped);
  if (waves_done < std::ssize(cut.waves)) {
    // A position's first piles hold no more than their share of its stones.
    table.closed.max_total = static_cast<int>(
        std::min<std::int64_t>(closed.max_total, (waves_done * closed.piles - 1) / cut.depth));
  } else {
    stopped.clear();
  }
  return std::make_unique<LossBits>(job, std::move(table), std::move(stopped));
}

}  // namespace cairn
