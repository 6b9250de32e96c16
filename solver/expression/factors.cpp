#include "solver/expression/factors.hpp"

#include <bit>
#include <cmath>

namespace cairn {
namespace {

// Miller-Rabin, for an odd number above 37. These bases decide every 64-bit number.
bool is_prime(std::uint64_t number) {
  const auto times = [number](std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b % number);
  };
  const int twos = std::countr_zero(number - 1);
  for (std::uint64_t base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
    std::uint64_t rest = 1;
    for (std::uint64_t odd = (number - 1) >> twos; odd > 0; odd /= 2, base = times(base, base)) {
      if (odd % 2 == 1) rest = times(rest, base);
    }
    if (rest == 1) continue;
    for (int step = 1; step < twos && rest != number - 1; ++step) rest = times(rest, rest);
    if (rest != number - 1) return false;
  }
  return true;
}

}  // namespace

std::int64_t square_root(std::int64_t number) {
  auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(number))) + 1;
  while (__int128_t{root} * root > number) --root;
  return root;
}

int count_prime_factors(std::int64_t number) {
  auto rest = static_cast<std::uint64_t>(number);
  int count = std::countr_zero(rest);
  rest >>= count;
  std::uint64_t factor = 3;
  for (; factor <= 37 || factor * factor * factor <= rest; factor += 2) {
    for (; rest % factor == 0; rest /= factor) ++count;
  }
  // What is left has no factor up to its cube root, so it has at most two.
  if (rest == 1) return count;
  return count + (rest < factor * factor || is_prime(rest) ? 1 : 2);
}

std::vector<std::int64_t> divisors_of(std::int64_t number) {
  std::vector<std::int64_t> divisors;
  if (number < 1) return divisors;
  for (std::int64_t small = 1, root = square_root(number); small <= root; ++small) {
    if (number % small == 0) divisors.push_back(small);
  }
  for (std::size_t at = divisors.size(); at-- > 0;) {
    if (number / divisors[at] != divisors[at]) divisors.push_back(number / divisors[at]);
  }
  return divisors;
}

}  // namespace cairn
