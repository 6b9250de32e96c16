// Keeps a rule that has no value somewhere from ever getting a verdict.
//
// The table tries few of the moves, and also solves positions that play from the bounds never
// reaches. A fault counts exactly where play reaches it, so that is settled beforehand.
#pragma once

#include "solver/table/loss_bits.hpp"

namespace cairn {

// Throws BadInput if play from the job's bounds meets a fault. Returns the positions that play
// reaches, or null if no position of the table has a fault.
std::unique_ptr<Bits> reached_without_fault(const Job& job, const LossTable& table,
                                            const Budget& budget);

}  // namespace cairn
