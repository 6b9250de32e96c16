// What each kind of aggregate does with the values of its body.
#pragma once

#include <boost/container/small_vector.hpp>

#include "solver/expression/evaluate.hpp"

namespace cairn {

inline std::int64_t of_no_piles(const Aggregate& aggregate) {
  return aggregate.kind == Aggregate::Kind::all ? 1 : 0;
}

// The aggregate of two sets of piles, from that of each. Not for `mex`.
__int128_t combine(const Aggregate& aggregate, __int128_t earlier, __int128_t later);

// Takes the body's values one by one. The first fault stays.
class Gatherer {
 public:
  explicit Gatherer(const Aggregate& aggregate)
      : aggregate_(aggregate), amount_(of_no_piles(aggregate)) {}

  void add(Value body);

  // So far, and perhaps past 64 bits. Not for `mex`.
  __int128_t amount() const { return amount_; }
  Fault fault() const { return fault_; }

  // Whether only a fault could still change the result.
  bool is_settled() const {
    return aggregate_.kind == (amount_ == 0 ? Aggregate::Kind::all : Aggregate::Kind::any);
  }

  // Makes it a fault if the amount so far is past 64 bits.
  void check_overflow() {
    if (fault_ == Fault::none) fault_ = exactly(amount_).fault;
  }

  Value result();

 private:
  const Aggregate& aggregate_;
  __int128_t amount_;
  Fault fault_ = Fault::none;
  boost::container::small_vector<std::int64_t, 16> seen_;  // by a mex
};

}  // namespace cairn
