// Exact counts of positions, of any size.
#pragma once

#include <string>
#include <string_view>

#include <boost/multiprecision/cpp_int.hpp>

#include "solver/budget/budget.hpp"
#include "solver/game/bounds.hpp"

namespace cairn {

using Count = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;
using Count128 = __uint128_t;

// How many positions there are, by formula. It shares nothing with the engines or the checks, so
// that it can tell whether they covered everything.
Count count_positions(const Bounds& bounds, const Budget& budget);
inline Count count_positions(Domain domain, const Budget& budget) {
  return count_positions(Bounds::of(domain), budget);
}

// The same in microseconds, for estimates: within a small factor, and never far too low.
double roughly_count(const Bounds& bounds);

// Calls work(zero) with a zero of the quickest type that holds every count up to `most`.
template <class Work>
auto with_count_type(const Count& most, Work work) {
  if (most >> 64 == 0) return work(std::uint64_t{0});
  if (most >> 128 == 0) return work(Count128{0});
  return work(Count{0});
}

// "46,897,636,623,981"
std::string with_commas(const Count& count);

// "1 pile", "1,000 piles", "2 losses"
std::string counted(const Count& count, std::string_view noun);

}  // namespace cairn
