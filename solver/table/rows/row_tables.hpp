// What the threads share while they solve rows.
//
// A ray needs the losses that lie any number of steps away. The picked sizes that differ by whole
// steps form a *chain*, and beside the same other piles, a chain's rows are solved from the bottom
// up. So one running union for each chain and set of other piles holds all that a ray can reach.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "solver/table/bits.hpp"
#include "solver/table/position_ranks.hpp"
#include "solver/table/rows/guard_masks.hpp"
#include "solver/table/rows/row_plan.hpp"

namespace cairn {

// Word `at` of a row that is shifted towards larger sizes.
inline std::uint64_t shifted_word(const std::uint64_t* row, int at, int shift) {
  at -= shift >> 6;
  if (at < 0) return 0;
  const std::uint64_t below = at > 0 ? row[at - 1] : 0;
  return row[at] << (shift & 63) | below >> 1 >> (~shift & 63);
}

// Adds to a row all that lies any number of `step`s above its bits.
inline void spread_row(std::uint64_t* row, int words, int step) {
  if (step == 1) {
    std::uint64_t carried = 0;
    for (int at = 0; at < words; ++at) {
      row[at] |= carried | -row[at];
      carried = -(row[at] >> 63);
    }
    return;
  }
  for (; step < 64 * words; step *= 2) {
    for (int at = words - 1; at >= 0; --at) row[at] |= shifted_word(row, at, step);
  }
}

// Places count words, from the start of the rows or of the unions.
struct RowTables {
  // The tracks along a row that apply under the same terms.
  struct Along {
    int picked;  // the face must have this many piles
    GuardMasks* guard;
    std::vector<std::uint64_t> movable;  // the sizes that they can take from
    std::vector<std::uint64_t> shifts = {};
    int length = 0;  // in words, of the shifts from one size
    int stride = 0;  // 0 if they are the same from every size

    // A bit for each amount that a move can have taken to leave `size`.
    const std::uint64_t* shifts_from(int size) const {
      return shifts.data() + std::int64_t{size} * stride;
    }
  };

  RowTables(const RowPlan& plan, const Game& game, Bits& lost, const Budget& budget);

  // The chains of a ray, at most.
  static double count_chains(const RowPlan::Track& track, const RowPlan::Step& ray, int max_size);

  // A face's place is the sum of these, by the index and size of each pile. A face of fewer piles
  // takes the last indexes.
  const std::int64_t* weights(int index) const { return &weights_[index * (max_size + 1)]; }

  // What the piles from `index` on add to a place, if all have this size.
  std::int64_t place_of_ending(int index, int size) const {
    return endings_[index * (max_size + 1) + size];
  }

  GuardMasks* guard_of(const RowPlan::Track& track) {
    return track.guard < 0 ? nullptr : guards[track.guard].get();
  }

  // What each stone of a pick in the face adds to the key of the track's guard.
  std::int64_t key_stride(const RowPlan::Track& track, int pick) const {
    return track.guard < 0 ? 0 : guards[track.guard]->stride(plan.slot_of(track.guard, pick));
  }

  const RowPlan& plan;
  int width;  // of a face
  int max_size;
  int most_picks = 0;  // of any track that leads to another row
  bool stuck_wins;
  std::uint64_t* rows;
  std::unique_ptr<Bits> unions;
  // By track, ray and picked sizes, each less 1 as a digit: the place of the chain's first union.
  std::vector<std::vector<std::vector<std::int64_t>>> chains;
  std::array<std::int64_t, most_picked> digit_strides{};
  std::vector<std::vector<std::vector<int>>> listed;  // by rule and size: the amounts it can take
  std::vector<std::unique_ptr<GuardMasks>> guards;
  std::vector<Along> along;
  std::vector<std::pair<std::int64_t, int>> planted;  // ascending: a row's place, and a free size

 private:
  void number_chains();
  void list_amounts(const Budget& budget);
  void gather_tracks_along();
  void add_listed_along(const RowPlan::Track& track);
  void plant(const Position& position);

  std::vector<std::int64_t> weights_;
  std::vector<std::int64_t> endings_;
};

}  // namespace cairn
