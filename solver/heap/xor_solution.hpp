// A solved sum of piles. It holds the values of single piles, and works out all else when asked.
//
// By the Sprague-Grundy theorem a position loses exactly when its piles' values xor to 0. So all
// that matters about the piles laid so far is their xor, and sets of losses of any size can be
// counted, drawn or built over the few states (piles left, xor so far).
#pragma once

#include "solver/heap/pile_values.hpp"
#include "solver/solution/solution.hpp"

namespace cairn::heap {

// The states of the diagram, summed over the sizes, for bounds whose xors lie below `width` and
// whose piles have `kinds` different values. Nothing if the positions had better be walked, or must
// be.
std::optional<double> column_states(const Bounds& bounds, Measure measure, double width,
                                    double kinds);

class XorSolution final : public Solution {
 public:
  XorSolution(const Job& solved, PileValues values, std::string stopped)
      : Solution(solved, std::move(stopped)), values_(std::move(values)) {}

  Tally tally_of(const Bounds& part, const Budget& budget) const override;
  bool visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const override;
  std::vector<Position> pick_losses(std::size_t count, const Bounds& bounds,
                                    const RandomFraction& fraction,
                                    const Budget& budget) const override;
  std::shared_ptr<const LossColumns> columns(const Bounds& part,
                                             const Budget& budget) const override;

  bool read_losses(Piles prefix, int piles, int least, int most,
                   std::span<std::uint64_t> bits) const override;

 private:
  Game::Moves promising_moves(const Budget& budget) const override;
  bool is_decided(const Position& position) const override;
  bool is_loss(const Position& position) const override;
  int value_of(const Position& position) const override;

  PileValues values_;
};

// The sizes from 1 to `max_size`, sorted by value and then by size.
struct SizesByValue {
  SizesByValue(const PileValues& values, int max_size, const Budget& budget);

  int width() const { return static_cast<int>(starts.size()) - 1; }
  std::span<const int> of(int value) const {
    return {sizes.data() + starts[value], sizes.data() + starts[value + 1]};
  }

  std::vector<int> sizes;
  std::vector<int> starts;  // by value
};

}  // namespace cairn::heap
