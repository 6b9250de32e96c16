// A game's slides, as they act on whole rows.
//
// A row is a face, and a bit for each size of one more pile, the *free* pile. A slide picks the
// free pile or leaves it alone. Either way it goes to the row of one other face, shifted by what it
// takes from the free pile.
#pragma once

#include <optional>
#include <vector>

#include "solver/game/count.hpp"
#include "solver/game/game.hpp"
#include "solver/table/rows/slides.hpp"

namespace cairn {

struct RowPlan {
  // Amounts, parted between the picks in the face and the free pile.
  struct Step {
    Amounts taken;
    int shift;

    auto operator<=>(const Step&) const = default;
  };

  // A rule's conditions, and which pick is the free pile, if any.
  struct Guard {
    int rule;
    int free_pick;
  };

  // A slide, with one of its picks or none as the free pile.
  struct Track {
    int picked;  // in the face
    Step base;
    std::vector<Step> rays;    // those that take from the face
    std::vector<int> spreads;  // the shifts of the other rays
    int guard;                 // an index, or -1 if it holds all along every row
    int listed = -1;           // the rule whose listed amounts stand in for the base, if any

    auto operator<=>(const Track&) const = default;
  };

  // A track, and the order in which its picks lie in an ascending face.
  struct Placed {
    int track;
    Amounts order;  // which pick comes first, second and so on
  };

  Bounds closed;
  int words;  // in a row
  std::vector<SlidingRule> rules = {};
  std::vector<Guard> guards = {};
  std::vector<Track> tracks = {};
  std::vector<Placed> across = {};  // those that lead to another row
  std::vector<int> along = {};      // the tracks that take only from the free pile

  // The slot by which a guard reads a pick in the face.
  int slot_of(int guard, int pick) const {
    const int free_pick = guards[guard].free_pick;
    return Rule::first_picked + pick + (free_pick >= 0 && pick >= free_pick ? 1 : 0);
  }
};

// Roughly, counting those with empty piles.
inline double count_faces(int width, int max_size, int max_total = INT32_MAX) {
  return roughly_count({width, max_size, max_total});
}

// Nothing, unless every rule slides.
std::optional<RowPlan> plan_rows(const Game& game, const Bounds& bounds);

}  // namespace cairn
