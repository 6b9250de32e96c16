#include "solver/table/rows/rows.hpp"

#include <atomic>
#include <cmath>

#include "solver/table/loss_bits.hpp"
#include "solver/table/rows/row_worker.hpp"

namespace cairn {
namespace {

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
    // Neighbouring faces share unions, which should not pass from core to core at every step.
    tile = 1 + bounds.max_size / (24 * threads);
    std::vector<int> start;
    add_blocks(start, bounds, 0);
  }

  void add_blocks(std::vector<int>& start, const Bounds& bounds, int total) {
    const int least = start.empty() ? 0 : start.back();
    const int left = bounds.piles - 1 - static_cast<int>(start.size());
    if (std::ssize(start) == depth) {
      if (total / tile >= std::ssize(waves)) waves.resize(total / tile + 1);
      Wave& wave = waves[total / tile];
      wave.starts.insert(wave.starts.end(), start.begin(), start.end());
      ++wave.blocks;
      wave.faces += std::pow(tile, depth) * count_faces(left, bounds.max_size - least);
      return;
    }
    const int most = std::min(bounds.max_size, (bounds.max_total - total) / left);
    for (int size = least; size <= most; size += tile) {
      start.push_back(size);
      add_blocks(start, bounds, total + size);
      start.pop_back();
    }
  }

  struct Wave {
    std::vector<int> starts;  // of its blocks, end to end
    std::size_t blocks = 0;
    double faces = 0;
  };

  int depth = 0;  // the piles that name a block
  int tile = 1;   // a block takes up to this many sizes of each of them
  std::vector<Wave> waves;
};

}  // namespace

std::unique_ptr<Solution> solve_by_rows(const Job& job, const RowPlan& plan, const Budget& budget) {
  constexpr double words_worth_sharing = 500;
  const Bounds& closed = plan.closed;
  LossTable table{closed,
                  PositionRanks::with_full_rows(closed.piles, closed.max_size, 64 * plan.words),
                  nullptr};
  table.lost = std::make_unique<Bits>(table.ranks.count());
  RowTables tables(plan, job.game, *table.lost, budget);

  const Waves cut(closed, budget.threads());
  double all_faces = 0;
  for (const Waves::Wave& wave : cut.waves) all_faces += wave.faces;
  std::int64_t waves_done = 0;
  std::string stopped = why_stopped([&] {
    double faces_done = 0;
    for (const Waves::Wave& wave : cut.waves) {
      const bool is_shared = wave.faces * plan.words >= words_worth_sharing;
      std::atomic<std::size_t> next = 0;
      const auto threads = std::min<std::size_t>(is_shared ? budget.threads() : 1, wave.blocks);
      budget.parallel_for(threads, [&](std::size_t /*thread*/) {
        const std::unique_ptr<RowWorker> worker = make_row_worker(tables, budget);
        // The later blocks of a wave end lower, and so are larger.
        for (std::size_t taken = 0; (taken = ++next) <= wave.blocks;) {
          const Piles start =
              Piles(wave.starts).subspan((wave.blocks - taken) * cut.depth, cut.depth);
          worker->solve(start, cut.tile);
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
    table.closed.max_total = static_cast<int>(std::min<std::int64_t>(
        closed.max_total, (waves_done * cut.tile * closed.piles - 1) / cut.depth));
  } else {
    stopped.clear();
  }
  return std::make_unique<LossBits>(job, std::move(table), std::move(stopped));
}

}  // namespace cairn
