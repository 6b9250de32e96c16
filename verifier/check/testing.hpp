// For tests: random claims, each with its meaning as a plain function that uses neither the parser,
// nor the evaluator, nor the fold.
#pragma once

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "solver/testing.hpp"

namespace cairn {

struct PlainClaim {
  struct NoValue {};
  using Meaning = std::function<long(Piles piles, int index)>;  // throws NoValue

  std::string text;
  Meaning value;
};

namespace plain {

using Wide = __int128_t;
using Values = std::vector<long>;

inline void need(bool condition) {
  if (!condition) throw PlainClaim::NoValue();
}

inline long fitted(Wide number) {
  need(number == static_cast<long>(number));
  return static_cast<long>(number);
}

inline Wide gcd(Wide a, Wide b) { return b == 0 ? (a < 0 ? -a : a) : gcd(b, a % b); }

inline Wide power(Wide base, Wide exponent) {
  need(exponent >= 0);
  if (exponent == 0) return 1;
  const Wide half = power(base, exponent / 2);
  return fitted(fitted(half * half) * (exponent % 2 == 1 ? base : 1));
}

inline Wide logarithm(Wide base, Wide number) {
  need(base >= 2 && number >= 1);
  int exponent = 0;
  for (Wide next = base; next <= number; next *= base) ++exponent;
  return exponent;
}

inline Wide square_root(Wide number) {
  need(number >= 0);
  Wide root = 0;
  for (Wide bit = Wide{1} << 32; bit > 0; bit /= 2) {
    if ((root + bit) * (root + bit) <= number) root += bit;
  }
  return root;
}

inline Wide ones(Wide number) {
  need(number >= 0);
  return number == 0 ? 0 : number % 2 + ones(number / 2);
}

inline Wide prime_factors(Wide number) {
  need(number >= 1);
  for (Wide divisor = 2; divisor <= number; ++divisor) {
    if (number % divisor == 0) return 1 + prime_factors(number / divisor);
  }
  return 0;
}

inline long bitsum(const Values& values, int base) {
  Wide sum = 0;
  for (int place = 62; place >= 0; --place) {
    int digits = 0;
    for (const long value : values) {
      need(value >= 0);
      digits += static_cast<int>(value >> place & 1);
    }
    sum = fitted(sum * base + digits % base);
  }
  return fitted(sum);
}

// Forms that evaluate all their operands, which are written {0}, {1} and {2}.
inline const std::vector<std::pair<const char*, Wide (*)(Wide, Wide, Wide)>> operations = {
    {"{0} + {1}", [](Wide a, Wide b, Wide) { return a + b; }},
    {"{0} - {1}", [](Wide a, Wide b, Wide) { return a - b; }},
    {"{0} * {1}", [](Wide a, Wide b, Wide) { return a * b; }},
    {"{0} / {1}", [](Wide a, Wide b, Wide) { return need(b != 0), a / b; }},
    {"{0} % {1}", [](Wide a, Wide b, Wide) { return need(b != 0), a % b; }},
    {"{0} ^ {1}", [](Wide a, Wide b, Wide) { return a ^ b; }},
    {"{0} & {1}", [](Wide a, Wide b, Wide) { return a & b; }},
    {"{0} | {1}", [](Wide a, Wide b, Wide) { return a | b; }},
    {"{0} << {1} % 5", [](Wide a, Wide b, Wide) { return a * power(2, b % 5); }},
    {"{0} >> {1} % 5", [](Wide a, Wide b, Wide) { return need(b % 5 >= 0), a >> (b % 5); }},
    {"{0} == {1}", [](Wide a, Wide b, Wide) -> Wide { return a == b; }},
    {"{0} != {1}", [](Wide a, Wide b, Wide) -> Wide { return a != b; }},
    {"{0} < {1}", [](Wide a, Wide b, Wide) -> Wide { return a < b; }},
    {"{0} <= {1}", [](Wide a, Wide b, Wide) -> Wide { return a <= b; }},
    {"{0} > {1}", [](Wide a, Wide b, Wide) -> Wide { return a > b; }},
    {"{0} >= {1}", [](Wide a, Wide b, Wide) -> Wide { return a >= b; }},
    {"-{0}", [](Wide a, Wide, Wide) { return -a; }},
    {"!{0}", [](Wide a, Wide, Wide) -> Wide { return a == 0; }},
    {"abs({0})", [](Wide a, Wide, Wide) { return a < 0 ? -a : a; }},
    {"min({0}, {1})", [](Wide a, Wide b, Wide) { return a < b ? a : b; }},
    {"max({0}, {1})", [](Wide a, Wide b, Wide) { return a < b ? b : a; }},
    {"gcd({0}, {1})", [](Wide a, Wide b, Wide) { return gcd(a, b); }},
    {"pow({0}, {1})", [](Wide a, Wide b, Wide) { return power(a, b); }},
    {"log({0}, {1})", [](Wide a, Wide b, Wide) { return logarithm(a, b); }},
    {"log(2, {0} | 1)", [](Wide a, Wide, Wide) { return logarithm(2, a | 1); }},
    {"isqrt({0})", [](Wide a, Wide, Wide) { return square_root(a); }},
    {"popcount({0})", [](Wide a, Wide, Wide) { return ones(a); }},
    {"omega({0} % 99 + 1)", [](Wide a, Wide, Wide) { return prime_factors(a % 99 + 1); }},
    {"{0} in {1}..{2}", [](Wide a, Wide b, Wide c) -> Wide { return b <= a && a <= c; }},
    {"{0} in {{{1}, {2}}}", [](Wide a, Wide b, Wide c) -> Wide { return a == b || a == c; }},
    {"{0} in divisors({1})",
     [](Wide a, Wide b, Wide) -> Wide { return a > 0 && b > 0 && b % a == 0; }},
};

inline Wide count(const Values& values) {
  return std::ssize(values) - std::ranges::count(values, 0);
}

inline const std::vector<std::pair<const char*, Wide (*)(const Values&)>> aggregates = {
    {"sum({})", [](const Values& all) { return std::accumulate(all.begin(), all.end(), Wide{0}); }},
    {"xor({})",
     [](const Values& all) {
       return std::accumulate(all.begin(), all.end(), Wide{0}, std::bit_xor());
     }},
    {"gcd({})",
     [](const Values& all) { return std::accumulate(all.begin(), all.end(), Wide{0}, gcd); }},
    {"count({})", count},
    {"all({})", [](const Values& all) -> Wide { return count(all) == std::ssize(all); }},
    {"any({})", [](const Values& all) -> Wide { return count(all) > 0; }},
    {"bitsum({}, 3)", [](const Values& all) -> Wide { return bitsum(all, 3); }},
    {"mex({})",
     [](const Values& all) {
       Wide missing = 0;
       while (std::ranges::contains(all, missing)) ++missing;
       return missing;
     }},
};

template <class Item>
const Item& one_of(const std::vector<Item>& items) {
  return items[random_int(0, static_cast<int>(items.size()) - 1)];
}

inline PlainClaim random_leaf(bool inside) {
  const auto times = [](Piles piles, int size) { return std::ranges::count(piles, size); };
  const long number = random_int(0, 4);
  if (random_int(0, 4) == 0) return {std::to_string(number), [=](Piles, int) { return number; }};
  if (inside && random_int(0, 3) != 0) {
    return one_of<PlainClaim>({
        {"x", [](Piles piles, int index) { return piles[index]; }},
        {"(x - 1)", [](Piles piles, int index) { return piles[index] - 1; }},
        {"m", [=](Piles piles, int index) { return times(piles, piles[index]); }},
        {"i", [](Piles, int index) { return index; }},
    });
  }
  return one_of<PlainClaim>({
      {"n", [](Piles piles, int) { return std::ssize(piles); }},
      {"total", [](Piles piles, int) { return Position(piles).total_stones(); }},
      {"min", [](Piles piles, int) { return piles.empty() ? 0 : piles.front(); }},
      {"max", [](Piles piles, int) { return piles.empty() ? 0 : piles.back(); }},
      {"distinct", [](Piles piles, int) { return std::set(piles.begin(), piles.end()).size(); }},
      {"paired",
       [=](Piles piles, int) {
         return std::ranges::all_of(piles, [&](int size) { return times(piles, size) % 2 == 0; });
       }},
  });
}

inline PlainClaim random_aggregate(const PlainClaim& body) {
  const auto [form, gather] = one_of(aggregates);
  const long divisor = random_int(0, 1) * random_int(2, 7);
  const std::string text = fmt::format(fmt::runtime(form), body.text);
  return {divisor == 0 ? text : fmt::format("({} % {})", text, divisor),
          [body, divisor, gather = gather](Piles piles, int /*index*/) {
            Values values;
            for (int index = 0; index < std::ssize(piles); ++index) {
              values.push_back(body.value(piles, index));
            }
            const long whole = fitted(gather(values));
            return divisor == 0 ? whole : whole % divisor;
          }};
}

inline PlainClaim pile_at(const PlainClaim& at, bool is_guarded) {
  return {fmt::format(fmt::runtime(is_guarded ? "({0} in -n..n - 1 ? pile[{0}] : 0)" : "pile[{0}]"),
                      at.text),
          [=](Piles piles, int index) {
            const long wanted = at.value(piles, index);
            const bool exists = -std::ssize(piles) <= wanted && wanted < std::ssize(piles);
            need(exists || is_guarded);
            return exists ? piles[(wanted + std::ssize(piles)) % std::ssize(piles)] : 0;
          }};
}

// Forms that skip some of their operands.
inline PlainClaim random_choice(const PlainClaim& a, const PlainClaim& b, const PlainClaim& c) {
  const auto text = [&](const char* form) {
    return fmt::format(fmt::runtime(form), a.text, b.text, c.text);
  };
  return one_of<PlainClaim>({
      {text("({0} && {1})"),
       [=](Piles p, int i) { return a.value(p, i) != 0 && b.value(p, i) != 0; }},
      {text("({0} || {1})"),
       [=](Piles p, int i) { return a.value(p, i) != 0 || b.value(p, i) != 0; }},
      {text("({0} ? {1} : {2})"),
       [=](Piles p, int i) { return (a.value(p, i) != 0 ? b : c).value(p, i); }},
      {text("[{1}, 7, {2}][{0} % 3]"),
       [=](Piles p, int i) {
         const long entry = a.value(p, i) % 3;
         need(entry >= 0);
         return entry == 1 ? 7 : (entry == 0 ? b : c).value(p, i);
       }},
  });
}

}  // namespace plain

// `inside` says whether it may read one pile's x, m and i.
inline PlainClaim random_claim(int depth, bool inside = false) {
  if (depth == 0 || random_int(0, 5) == 0) return plain::random_leaf(inside);
  if (random_int(0, inside ? 6 : 2) == 0) {
    return plain::random_aggregate(random_claim(depth - 1, true));
  }
  const PlainClaim a = random_claim(depth - 1, inside);
  if (random_int(0, 9) == 0) return plain::pile_at(a, random_int(0, 5) != 0);
  const PlainClaim b = random_claim(depth - 1, inside);
  const PlainClaim c = random_claim(depth / 2, inside);
  if (random_int(0, 4) == 0) return plain::random_choice(a, b, c);
  const auto [form, apply] = plain::one_of(plain::operations);
  const bool reads_b = std::string_view(form).contains("{1}");
  const bool reads_c = std::string_view(form).contains("{2}");
  return {"(" + fmt::format(fmt::runtime(form), a.text, b.text, c.text) + ")",
          [a, b, c, reads_b, reads_c, apply = apply](Piles piles, int index) {
            return plain::fitted(apply(a.value(piles, index), reads_b ? b.value(piles, index) : 0,
                                       reads_c ? c.value(piles, index) : 0));
          }};
}

}  // namespace cairn
