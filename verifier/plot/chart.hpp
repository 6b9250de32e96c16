// What a plot shows: the outcome or value of each position of one or two piles, beside fixed ones.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/solve.hpp"
#include "verifier/claim/claim.hpp"

namespace cairn {

inline constexpr int largest_plotted_pair = 1000;
inline constexpr int largest_plotted_pile = 1'000'000;

struct ChartRequest {
  Game game;
  Method method = {};
  bool has_two_piles = true;
  int max_size = 0;                   // of the piles that vary
  std::optional<int> max_total = {};  // with the fixed ones
  std::vector<int> fixed = {};
  std::optional<Claim> claim = {};
  std::optional<Claim> where = {};

  // The least that hold its positions.
  Bounds bounds() const;
};

struct Chart {
  struct Cell {
    int value = 0;          // by the measure
    bool is_shown = false;  // the filter and the total allow it
    bool is_loss = false;
    bool is_counterexample = false;
  };

  int width() const { return request.max_size + 1; }
  int height() const { return request.has_two_piles ? width() : 1; }
  const Cell& at(int across, int up) const { return cells[up * width() + across]; }
  bool has_outcomes() const { return request.method.measure == Measure::outcome; }

  // "Losses with two piles beside (3, 5)"
  std::string title() const;

  // "The claim fails at 3 of the 66 positions shown, first at (1, 2)", or "" without a claim.
  std::string account_of_claim() const;

  ChartRequest request;
  std::vector<Cell> cells = {};
  int largest_value = 0;
  // (1, 2) and (2, 1) are two cells, but one position.
  int positions = 0;
  int counterexamples = 0;
  std::optional<Position> smallest_counterexample = {};
};

// Throws BadInput if the sizes are past the limits above, or the claim or the filter has no value.
Chart make_chart(ChartRequest request, const Budget& budget);

}  // namespace cairn
