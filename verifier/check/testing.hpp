// For tests: random claims, each with its meaning as a plain function that uses neither the parser
// nor the fold.
#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <string>

#include "solver/testing.hpp"

namespace cairn {

struct PlainClaim {
  struct NoValue {};
  using Meaning = std::function<long(Piles piles, int index)>;  // throws NoValue

  std::string text;
  Meaning value;
};

inline PlainClaim random_claim(int depth, bool inside = false);

inline PlainClaim random_aggregate(int depth) {
  const std::string name = *rc::gen::element<std::string>("sum", "xor", "count", "all", "any");
  const PlainClaim body = random_claim(depth, true);
  return {name + "(" + body.text + ")", [=](Piles piles, int /*index*/) -> long {
            long sum = 0;
            long bits = 0;
            long count = 0;
            for (int index = 0; index < std::ssize(piles); ++index) {
              const long value = body.value(piles, index);
              sum += value;
              bits ^= value;
              count += value != 0 ? 1 : 0;
            }
            if (name == "all") return count == std::ssize(piles);
            if (name == "any") return count > 0;
            return name == "sum" ? sum : (name == "xor" ? bits : count);
          }};
}

inline PlainClaim random_leaf(bool inside) {
  const long number = random_int(0, 4);
  const auto times = [](Piles piles, int size) { return std::ranges::count(piles, size); };
  std::vector<PlainClaim> leaves = {
      {std::to_string(number), [=](Piles, int) { return number; }},
      {"n", [](Piles piles, int) { return std::ssize(piles); }},
      {"x", [](Piles piles, int index) { return piles[index]; }},
      {"m", [=](Piles piles, int index) { return times(piles, piles[index]); }},
      {"i", [](Piles, int index) { return index; }},
      {"total", [](Piles piles, int) { return Position(piles).total_stones(); }},
      {"min", [](Piles piles, int) { return piles.empty() ? 0 : piles.front(); }},
      {"max", [](Piles piles, int) { return piles.empty() ? 0 : piles.back(); }},
      {"distinct", [](Piles piles, int) { return std::set(piles.begin(), piles.end()).size(); }},
      {"paired", [=](Piles piles, int) {
         return std::ranges::all_of(piles, [&](int size) { return times(piles, size) % 2 == 0; });
       }}};
  if (!inside) leaves.erase(leaves.begin() + 2, leaves.begin() + 5);
  return leaves[random_int(0, inside ? 4 : 6)];
}

inline PlainClaim random_claim(int depth, bool inside) {
  if (depth == 0 || random_int(0, 5) == 0) return random_leaf(inside);
  if (!inside && random_int(0, 2) == 0) {
    PlainClaim whole = random_aggregate(depth - 1);
    if (random_int(0, 1) == 0) return whole;
    const long divisor = random_int(2, 7);
    return {"(" + whole.text + " % " + std::to_string(divisor) + ")",
            [=](Piles piles, int index) { return whole.value(piles, index) % divisor; }};
  }
  const PlainClaim a = random_claim(depth - 1, inside);
  const PlainClaim b = random_claim(depth - 1, inside);
  const auto symbol = *rc::gen::element<std::string>("+", "-", "*", "/", "%", "^", "&",
                                                     "==", "!=", "<", ">=", "&&", "||", "? 1 :");
  return {"(" + a.text + " " + symbol + " " + b.text + ")", [=](Piles piles, int index) -> long {
            const long x = a.value(piles, index);
            if (symbol == "&&") return x != 0 && b.value(piles, index) != 0;
            if (symbol == "||") return x != 0 || b.value(piles, index) != 0;
            if (symbol == "? 1 :") return x != 0 ? 1 : b.value(piles, index);
            const long y = b.value(piles, index);
            if (symbol == "/" || symbol == "%") {
              if (y == 0) throw PlainClaim::NoValue();
              return symbol == "/" ? x / y : x % y;
            }
            if (symbol == "==" || symbol == "!=") return (x == y) == (symbol == "==");
            if (symbol == "<" || symbol == ">=") return (x < y) == (symbol == "<");
            if (symbol == "+" || symbol == "-") return symbol == "+" ? x + y : x - y;
            return symbol == "*" ? x * y : (symbol == "^" ? x ^ y : x & y);
          }};
}

}  // namespace cairn
