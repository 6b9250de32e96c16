#include "verifier/guess/vocabulary.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <utility>

#include "solver/expression/factors.hpp"

namespace cairn::guessing {
namespace {

constexpr int largest_number = 1'000'000;
constexpr int largest_base = 40;

std::map<int, int> costs_of_numbers(const std::vector<int>& mentioned) {
  std::map<int, int> costs;
  const auto offer = [&](std::int64_t value, int cost) {
    if (value < 0 || value > 2 * largest_number) return;
    int& known = costs.try_emplace(static_cast<int>(value), cost).first->second;
    known = std::min(known, cost);
  };
  for (int value = 0; value <= 12; ++value) offer(value, value <= 2 ? 1 : value <= 4 ? 2 : 3);
  // Each of many numbers is less likely to matter.
  const int cheap = mentioned.size() <= 3 ? 1 : 2;
  for (const std::int64_t a : mentioned) {
    offer(a, cheap);
    offer(a + 1, cheap);
    offer(a - 1, 2);
    offer(a + 2, 3);
    offer(2 * a + 1, 3);
    offer(2 * a + 2, 3);
    for (const int b : std::span(mentioned).first(std::min<std::size_t>(mentioned.size(), 5))) {
      offer(a + b, cheap + 1);
      offer(a * b, cheap + 2);
    }
  }
  return costs;
}

}  // namespace

Function::Function(std::string pattern, Binding binding, int cost, bool is_bounded)
    : pattern_(std::move(pattern)),
      binding_(binding),
      cost_(cost),
      is_bounded_(is_bounded),
      claim_(parse_claim(of({"max - 1", Binding::sum}).text)),
      takes_zero_(at(0).fault == Fault::none) {}

Phrase Function::of(const Phrase& argument) const {
  return {fmt::format(fmt::runtime(pattern_), argument.text, argument.inside(Binding::whole)),
          binding_};
}

Value Function::at(int argument) const {
  const int size = argument + 1;
  return value_at(claim_, Piles(&size, 1));
}

const std::vector<int>& Function::values(int most) {
  while (std::ssize(values_) <= most) {
    values_.push_back(static_cast<int>(at(static_cast<int>(values_.size())).number));
  }
  return values_;
}

Vocabulary::Vocabulary(const Game& game) {
  functions = {
      {"omega({0})", Binding::whole, 2},
      {"popcount({0})", Binding::whole, 2},
      {"isqrt({0})", Binding::whole, 3},
      {"log(2, {1} & -{1})", Binding::whole, 3},                  // how often 2 divides it
      {"{1} & -{1}", Binding::bits, 3},                           // its lowest bit
      {"{1} / ({1} & -{1})", Binding::product, 3},                // its odd part
      {"{1} - pow(2, log(2, {0}))", Binding::sum, 4},             // without its highest bit
      {"{1} - pow(isqrt({0}), 2)", Binding::sum, 4},              // past a square
      {"(isqrt(8 * {1} + 1) - 1) / 2", Binding::product, 4},      // the triangular root
      {"({1} + isqrt(5 * {1} * {1})) / 2", Binding::product, 4},  // times the golden ratio
      {"isqrt(2 * {1} * {1})", Binding::whole, 4},                // times the root of 2
  };
  for (const auto& [value, cost] : costs_of_numbers(numbers_in(game))) {
    numbers.push_back({value, cost});
    if (value < 2 || value > largest_base) continue;
    functions.emplace_back(fmt::format("log({}, {{0}})", value), Binding::whole, 1 + cost);
    if (value == 2) continue;
    // Its leading digit in that base.
    functions.emplace_back(fmt::format("{{1}} / pow({0}, log({0}, {{0}}))", value),
                           Binding::product, 3 + cost, true);
    if (value > 7 || count_prime_factors(value) > 1) continue;
    // How often that prime divides it, for any size below 2^31.
    functions.emplace_back(fmt::format("log({0}, gcd({{0}}, pow({0}, 20)))", value), Binding::whole,
                           3 + cost);
  }
}

std::vector<int> numbers_in(const Game& game) {
  const std::vector<std::int64_t> all = game.numbers();
  return {all.begin(), std::ranges::upper_bound(all, largest_number)};
}

}  // namespace cairn::guessing
