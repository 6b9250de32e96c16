// A contest problem: a game, the cases that a judge may pose, and where their answers come from.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solver/expression/intervals.hpp"
#include "solver/solve.hpp"
#include "verifier/contest/format/format.hpp"

namespace cairn {

inline constexpr std::int64_t largest_case_size = 1'000'000'000'000'000'000;

// A case's piles. They keep their order, because a wrong program may depend on it.
using Sizes = std::vector<std::int64_t>;
using SizesView = std::span<const std::int64_t>;

// Values for the constants of a layout, in its order.
using Setting = std::vector<std::int64_t>;

__int128_t stones_in(SizesView piles);

// Like Bounds, but as large as a judge's.
struct CaseBounds {
  std::int64_t piles = 10;
  std::int64_t max_size = 100;
  std::optional<std::int64_t> max_total = {};
  std::int64_t least_piles = 1;

  bool operator==(const CaseBounds&) const = default;
  static CaseBounds of(const Bounds& bounds, std::int64_t least_piles = 1) {
    return {bounds.piles, bounds.max_size, bounds.max_total, least_piles};
  }

  // Whether a judge may pose these piles. None may be empty.
  bool contains(SizesView sizes) const;

  // The same cases, with each bound as low as the others allow. A total that cannot bind goes.
  CaseBounds tightened() const;

  // The most stones that each of `count` piles can hold at once.
  std::int64_t fullest(std::int64_t count) const {
    return max_total ? std::min(max_size, *max_total / count) : max_size;
  }

  // The part within the engines' limits on positions, and whether that is all.
  Bounds searchable_part() const;
  bool is_searchable() const;
};

// "up to 10 piles of up to 100 stones", "2 piles of up to 1,000,000,000 stones"
std::string describe(const CaseBounds& bounds);

struct Problem {
  Rules rules = {};
  std::map<std::string, Interval> drawn = {};  // constants that vary from case to case
  JudgeFormat format = {};
  CaseBounds bounds = {};
  bool empty_piles = false;               // whether some cases also hold piles of size 0
  std::optional<std::string> where = {};  // only the cases where it holds are posed
  std::optional<std::string> claim = {};  // answers the cases beyond the reach of search
  Engine engine = Engine::automatic;

  // The values that each constant of the layout may take.
  std::vector<Interval> constant_ranges() const;

  Rules rules_with(const Setting& setting) const;
};

// Throws BadInput if the format or the constants are unusable.
void require_readable(const Problem& problem);

// The same, and if the bounds hold no case or are past the limits.
void require_valid(const Problem& problem);

// "K=3, L=5"
std::string describe(const Setting& setting, const Layout& layout);

// A job that no engine takes on, but that a claim could answer.
class BeyondSearch : public BadInput {
 public:
  using BadInput::BadInput;
};

}  // namespace cairn
