// Square roots, divisors and prime factors of positive 64-bit numbers.
#pragma once

#include <cstdint>
#include <vector>

namespace cairn {

// Rounded down. Takes 0 too.
std::int64_t square_root(std::int64_t number);

// With repeats: 3 for 12.
int count_prime_factors(std::int64_t number);

// Ascending; none for a number below 1. Takes about the number's square root in steps.
std::vector<std::int64_t> divisors_of(std::int64_t number);

}  // namespace cairn
