// A claim: an integer expression that is non-zero exactly for the positions it says are losses.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cairn {

inline constexpr std::size_t longest_claim = 10'000;  // characters
inline constexpr int deepest_claim = 200;             // brackets, prefixes and ?: inside each other
inline constexpr std::size_t most_aggregates = 32;

enum class Operation : std::uint8_t {
  // Leaves. A number holds its value, and an aggregate its index.
  number,
  aggregate,
  pile_count,
  largest,
  size,
  multiplicity,
  index,
  // One operand.
  negate,
  logical_not,
  // Two.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  shift_left,
  shift_right,
  bit_and,
  bit_xor,
  bit_or,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  logical_and,
  logical_or,
  // Three.
  choose,
};

inline int operand_count(Operation operation) {
  if (operation < Operation::negate) return 0;
  if (operation < Operation::add) return 1;
  return operation < Operation::choose ? 2 : 3;
}

// Operands are indexes of earlier terms.
struct Term {
  Operation operation = Operation::number;
  int first = 0;
  int second = 0;
  int third = 0;
  std::int64_t value = 0;

  auto operator<=>(const Term&) const = default;
};

// Something gathered over the piles. `total` is sum(x), and `paired` is all(m % 2 == 0).
struct Aggregate {
  enum class Kind : std::uint8_t { sum, bit_xor, count, all, any, smallest, distinct };

  Kind kind = Kind::sum;
  int body = 0;
  bool reads_index = false;
  std::int64_t modulus = 0;  // if not 0, only the remainder is kept: see residues.hpp

  bool operator==(const Aggregate&) const = default;
};

struct Claim {
  std::string text;
  std::vector<Term> terms;
  std::vector<Aggregate> aggregates;
  int root = 0;
};

// Throws BadInput, pointing at the column.
Claim parse_claim(std::string_view text);

}  // namespace cairn
