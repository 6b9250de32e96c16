#include "solver/game/guarantees.hpp"

#include <algorithm>

namespace cairn {

void bound_by_cases(const Linear& value, std::vector<Linear> cases, Inequalities& known) {
  if (std::ranges::all_of(cases, &Linear::is_number)) {
    const auto [least, most] = std::ranges::minmax(cases, {}, &Linear::number);
    cases = {least, most};
  }
  for (const Linear& one : cases) {
    const auto is_above = [&](const Linear& other) { return known.shows_order(one, other); };
    const auto is_below = [&](const Linear& other) { return known.shows_order(other, one); };
    if (std::ranges::all_of(cases, is_above)) known.assume_order(one, value);
    if (std::ranges::all_of(cases, is_below)) known.assume_order(value, one);
  }
  for (const int least : {0, 1}) {
    const auto is_above = [&](const Linear& other) { return known.shows_order(least, other); };
    if (std::ranges::all_of(cases, is_above)) known.assume_order(least, value);
  }
}

void bound_operation(Operation operation, const Linear& a, const Linear& b, const Linear& value,
                     Inequalities& known) {
  const auto at_least = [&](int least, const Linear& form) {
    return known.shows_order(least, form);
  };
  const auto lies_in = [&](const Linear& least, const Linear& most) {
    known.assume_order(least, value);
    known.assume_order(value, most);
  };
  switch (operation) {
    case Operation::multiply:
      if (!at_least(0, a) || !at_least(0, b)) return;
      known.assume_order(at_least(1, a) ? b : 0, value);
      return known.assume_order(at_least(1, b) ? a : 0, value);
    case Operation::divide:
      if (!at_least(0, a) || !at_least(1, b)) return;
      lies_in(known.shows_order(b, a) ? 1 : 0, a);
      if (at_least(2, b)) known.assume_order(value * 2, a);
      if (!b.is_number()) return;
      known.assume_order(value * b.number, a);
      return known.assume_order(a + 1, (value + 1) * b.number);
    case Operation::remainder:
      if (!at_least(0, a) || !at_least(1, b)) return;
      known.assume_order(value, a);
      return lies_in(0, b - 1);
    case Operation::shift_right:
      if (!at_least(0, a) || !at_least(0, b)) return;
      if (at_least(1, b)) known.assume_order(value * 2, a);
      return lies_in(0, a);
    case Operation::shift_left:
    case Operation::power:
      if (at_least(1, a) && at_least(0, b)) known.assume_order(1, value);
      return;
    case Operation::minimum:
    case Operation::maximum:
      for (const Linear& one : {a, b}) {
        operation == Operation::minimum ? known.assume_order(value, one)
                                        : known.assume_order(one, value);
      }
      return bound_by_cases(value, {a, b}, known);
    case Operation::absolute:
      known.assume_order(0, value);
      return bound_by_cases(value, {a, a * -1}, known);
    case Operation::square_root:
    case Operation::popcount:
      if (at_least(0, a)) lies_in(at_least(1, a) ? 1 : 0, a);
      return;
    case Operation::gcd:
    case Operation::bit_and:
      for (const Linear& one : {a, b}) {
        const int least = operation == Operation::gcd ? 1 : 0;
        if (at_least(least, one)) lies_in(least, one);
      }
      return;
    default:
      if (operation >= Operation::equal && operation <= Operation::at_least) lies_in(0, 1);
  }
}

}  // namespace cairn
