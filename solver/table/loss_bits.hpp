// Losses kept as one bit for each ranked position.
#pragma once

#include <memory>

#include "solver/solution/solution.hpp"
#include "solver/table/bits.hpp"
#include "solver/table/position_ranks.hpp"

namespace cairn {

struct LossTable {
  Bounds closed;  // what is solved; no move leaves it
  PositionRanks ranks;
  std::unique_ptr<Bits> lost;
  std::unique_ptr<Bits> reached = nullptr;  // if there is one, only these positions are solved
};

class LossBits final : public Solution {
 public:
  // Of the job's bounds, it holds those positions that have at most the table's total.
  LossBits(const Job& job, LossTable table, std::string stopped);

  Tally tally_of(const Bounds& part, const Budget& budget) const override;
  bool visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const override;
  bool read_losses(Piles prefix, int piles, int least, int most,
                   std::span<std::uint64_t> bits) const override;

 private:
  bool is_decided(const Position& position) const override;
  bool is_loss(const Position& position) const override;

  LossTable table_;
};

}  // namespace cairn
