// For property tests: random written rules. Call these inside check_property().
#pragma once

#include <fmt/format.h>
#include <string>
#include <vector>

#include "solver/testing.hpp"

namespace cairn {

inline std::string one_of(const std::vector<std::string>& texts) {
  return texts[random_int(0, static_cast<int>(texts.size()) - 1)];
}

// A set of amounts from 1 up, which may read the pile `x`.
inline std::string random_amounts(const std::string& x) {
  const int a = random_int(1, 3);
  const int b = a + random_int(0, 4);
  return one_of({"1.." + x, "1.." + x, fmt::format("{}..{}", a, b), fmt::format("1..{} / {}", x, a),
                 fmt::format("{{{}, {}, {}}}", a, b, random_int(1, 9)), "divisors(" + x + ")",
                 fmt::format("1..isqrt({})", x), fmt::format("{}..{} - {}", a, x, b - a),
                 fmt::format("({} + 1) / 2..{}", x, x), fmt::format("1..min({}, {})", x, b)});
}

// "", or an `if` that reads x, the choice d and, unless `is_local`, the position.
inline std::string random_guard(bool is_local) {
  if (random_int(0, 1) == 0) return "";
  const int k = random_int(2, 4);
  std::vector<std::string> guards = {fmt::format("x % {} != 0", k),
                                     fmt::format("d % {} != 0", k),
                                     fmt::format("x > {}", k),
                                     "d < x",
                                     "gcd(x, d) == 1",
                                     "(x & d) == d || x < 4"};
  if (!is_local) {
    guards = {"x == max", "x == min",         "n > 1",           fmt::format("total % {} != 0", k),
              "d <= n",   "!any(r == x - d)", "distinct == n",   "x != xor(r) && d < 4",
              "d <= min", "x < max || n < 3", "count(r > x) < 2"};
  }
  return " if " + one_of(guards);
}

// A move that reads and changes one pile, and always ends.
inline std::string random_heap_rule() {
  const std::string choice = " for d in " + random_amounts("x");
  return one_of({"x -> x - d" + choice, "x -> x - d" + choice, "x -> x - d" + choice,
                 "x -> x / (d + 1)" + choice, "x -> x - d * d" + choice, "x -> x % d - 1" + choice,
                 "x -> d, x - d for d in 1..x - 1", "x -> d, x - d for d in 1..(x - 1) / 2",
                 "x -> a, x - d - a" + choice + ", a in 0..x - d",
                 "x -> copies(2, (x - d) / 2)" + choice,
                 "x -> copies(d, x / d) for d in 2..min(x, 3)"}) +
         random_guard(true);
}

// Any kind of move under which the total falls.
inline std::string random_falling_rule() {
  const std::string choice = " for d in " + random_amounts("x");
  const std::string guard = random_guard(random_int(0, 1) == 0);
  return one_of(
      {"x -> x - d" + choice + guard, "x -> x - d" + choice + random_guard(false),
       "x, y -> x - d, y - d" + choice + guard,
       "x, y -> x - d, y - e" + choice + ", e in " + random_amounts("y") + guard,
       "x, y -> x - d - g, y + g" + choice + ", g in 1..x - d" + guard,
       "x, y -> x - d * y, y" + choice + guard, "x, y -> x + y - d" + choice + guard,
       "x, y, z -> x - d, y - 1, z" + choice + guard,
       "x -> x - d - a, a" + choice + ", a in 0..2" + guard,
       "x -> x - d, rest(r - 1)" + choice + guard,
       "x -> x - d - sum(g), rest(r + g)" + choice + ", each g in 0..x - d" + guard,
       "x -> x - d - sum(g), rest(r + g)" + choice + ", each g in 0..1" + guard,
       "-> rest(r - d) for d in " + random_amounts("min"), "-> rest(r / 2)",
       "-> rest(r - g) for each g in 0..1 if any(g)",
       fmt::format("-> rest(r - g) for each g in 0..r if count(g) == {}", random_int(1, 2))});
}

// A game that ends, in either ending and with planted losses: a sum of piles, a game whose total
// falls, or one where piles merge or grow for a while.
inline Rules random_written_rules(Domain domain) {
  Rules rules = random_rules(Transfer::any, domain);
  if (random_int(0, 1) == 0) rules.lost_at.clear();
  const int family = random_int(0, 7);
  for (int count = random_int(1, 2); count > 0; --count) {
    if (family == 0) {
      rules.moves.push_back(
          one_of({"x, y -> x + y if x != y", "x -> x + d for d in 1..2 if x < 7",
                  "x -> x * d for d in 2..3 if total < 12", "x, y -> x + y + 1"}));
    } else {
      rules.moves.push_back(family <= 2 ? random_heap_rule() : random_falling_rule());
    }
  }
  return rules;
}

}  // namespace cairn
