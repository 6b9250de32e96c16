#include "solver/game/inequalities.hpp"

#include <algorithm>
#include <numeric>

namespace cairn {
namespace {

constexpr std::size_t most_inequalities = 150;

// Adds form >= 0, divided by its factors' common divisor and rounded as integers allow.
void add_inequality(std::vector<Linear>& all, Linear form) {
  if (!form.is_modest() || (form.is_number() && form.number >= 0)) return;
  std::int64_t divisor = 0;
  for (const auto& [unknown, factor] : form.factors) {
    divisor = std::gcd(divisor, static_cast<std::int64_t>(factor));
  }
  if (divisor > 1) {
    for (auto& [unknown, factor] : form.factors) factor /= divisor;
    form.number = form.number / divisor - (form.number % divisor < 0 ? 1 : 0);
  }
  const auto twin = std::ranges::find(all, form.factors, &Linear::factors);
  if (twin != all.end()) {
    twin->number = std::min(twin->number, form.number);
  } else if (all.size() < most_inequalities || form.is_number()) {
    all.push_back(std::move(form));
  }
}

// The unknown whose elimination pairs the fewest inequalities.
int cheapest_unknown(const std::vector<Linear>& all) {
  boost::container::flat_map<int, std::pair<int, int>> signs;
  for (const Linear& form : all) {
    for (const auto& [unknown, factor] : form.factors) {
      ++(factor > 0 ? signs[unknown].first : signs[unknown].second);
    }
  }
  return std::ranges::min(
             signs, {}, [](const auto& entry) { return entry.second.first * entry.second.second; })
      .first;
}

}  // namespace

Linear Linear::unknown(int index) {
  Linear form;
  form.factors[index] = 1;
  return form;
}

bool Linear::is_modest() const {
  const auto fits = [](__int128_t value) {
    return value > -INT64_MAX / 4 && value < INT64_MAX / 4;
  };
  return fits(number) &&
         std::ranges::all_of(factors, [&](const auto& entry) { return fits(entry.second); });
}

Linear operator+(Linear a, const Linear& b) {
  a.number += b.number;
  for (const auto& [unknown, factor] : b.factors) {
    a.factors[unknown] += factor;
    if (a.factors[unknown] == 0) a.factors.erase(unknown);
  }
  return a;
}

Linear operator*(Linear a, __int128_t factor) {
  if (factor == 0) return 0;
  a.number *= factor;
  for (auto& entry : a.factors) entry.second *= factor;
  return a;
}

void Inequalities::assume_order(const Linear& lower, const Linear& higher) {
  add_inequality(known_, higher - lower);
}

bool Inequalities::shows_order(const Linear& lower, const Linear& higher) const {
  std::vector<Linear> all;
  add_inequality(all, lower - higher - 1);
  for (const Linear& form : known_) add_inequality(all, form);
  while (!all.empty() && std::ranges::none_of(all, &Linear::is_number)) {
    const int unknown = cheapest_unknown(all);
    std::vector<Linear> rest;
    for (const Linear& form : all) {
      if (!form.factors.contains(unknown)) add_inequality(rest, form);
    }
    for (const Linear& floor : all) {
      if (!floor.factors.contains(unknown) || floor.factors.at(unknown) < 0) continue;
      for (const Linear& ceiling : all) {
        if (!ceiling.factors.contains(unknown) || ceiling.factors.at(unknown) > 0) continue;
        add_inequality(rest,
                       floor * -ceiling.factors.at(unknown) + ceiling * floor.factors.at(unknown));
      }
    }
    all = std::move(rest);
  }
  return !all.empty();
}

}  // namespace cairn
