// Evaluates the terms of a claim in signed 64-bit arithmetic, where nothing wraps.
#pragma once

#include <cstdint>
#include <span>

#include "verifier/claim/claim.hpp"

namespace cairn {

// Why a term has no value. Fits in two bits.
enum class Fault : std::uint8_t { none, division_by_zero, overflow, negative_shift };

const char* describe(Fault fault);

struct Value {
  std::int64_t number = 0;
  Fault fault = Fault::none;
};

// What the leaves stand for.
struct Bindings {
  std::int64_t pile_count = 0;
  // Inside an aggregate.
  std::int64_t size = 0;
  std::int64_t multiplicity = 0;
  std::int64_t index = 0;
  // Outside.
  std::int64_t largest = 0;
  std::span<const std::int64_t> aggregates = {};
  std::uint64_t aggregate_faults = 0;  // two bits each

  Value aggregate(std::size_t at) const {
    return {aggregates[at], static_cast<Fault>(aggregate_faults >> (2 * at) & 3)};
  }
};

// An operation of two operands. && and || give the second's truth, as when the first settled
// nothing.
Value arithmetic(Operation operation, std::int64_t a, std::int64_t b);

// A fault in a part that &&, || or ?: skips does not count.
Value evaluate(const Claim& claim, int term, const Bindings& bindings);

}  // namespace cairn
