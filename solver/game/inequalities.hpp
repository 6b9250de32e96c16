// Linear inequalities over integer unknowns, and what follows from them.
//
// To show that f >= 0, add f <= -1 and eliminate the unknowns one by one, after Fourier and
// Motzkin, until a negative number is said to be at least 0. It may miss what is true. It never
// shows what is false: where numbers or lists grow too large, it only drops knowledge.
#pragma once

#include <cstdint>
#include <vector>

#include <boost/container/flat_map.hpp>

namespace cairn {

// A sum of multiples of unknowns, plus a number.
struct Linear {
  Linear(std::int64_t constant = 0) : number(constant) {}
  static Linear unknown(int index);

  boost::container::flat_map<int, __int128_t> factors;  // by unknown; none is 0
  __int128_t number;

  bool operator==(const Linear&) const = default;
  bool is_number() const { return factors.empty(); }
  // Small enough that a product or a long sum of such forms cannot overflow.
  bool is_modest() const;
};

Linear operator+(Linear a, const Linear& b);
Linear operator*(Linear a, __int128_t factor);
inline Linear operator-(const Linear& a, const Linear& b) { return a + b * -1; }

class Inequalities {
 public:
  void assume_order(const Linear& lower, const Linear& higher);
  bool shows_order(const Linear& lower, const Linear& higher) const;

 private:
  std::vector<Linear> known_;  // each is at least 0
};

}  // namespace cairn
