#include "verifier/contest/key/problem.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace cairn {

__int128_t stones_in(SizesView piles) {
  return std::accumulate(piles.begin(), piles.end(), __int128_t{0});
}

bool CaseBounds::contains(SizesView sizes) const {
  return std::ssize(sizes) >= least_piles && std::ssize(sizes) <= piles &&
         std::ranges::all_of(sizes, [&](auto size) { return size > 0 && size <= max_size; }) &&
         (!max_total || stones_in(sizes) <= *max_total);
}

CaseBounds CaseBounds::tightened() const {
  if (!max_total) return *this;
  CaseBounds tight = *this;
  tight.piles = std::min(piles, *max_total);
  tight.max_size = std::min(max_size, *max_total - std::max<std::int64_t>(least_piles - 1, 0));
  if (*max_total >= __int128_t{tight.piles} * tight.max_size) tight.max_total.reset();
  return tight;
}

Bounds CaseBounds::searchable_part() const {
  const auto count = std::min<std::int64_t>(piles, most_piles);
  const auto size = std::min<std::int64_t>(max_size, most_stones);
  const auto total =
      std::min({max_total.value_or(INT64_MAX), count * size, std::int64_t{most_stones}});
  return Bounds{static_cast<int>(count), static_cast<int>(size), static_cast<int>(total)}
      .tightened();
}

bool CaseBounds::is_searchable() const {
  const CaseBounds tight = tightened();
  return tight.piles <= most_piles &&
         (tight.max_total ? *tight.max_total : __int128_t{tight.piles} * tight.max_size) <=
             most_stones;
}

std::string describe(const CaseBounds& bounds) {
  std::string text = fmt::format("{}{}", bounds.least_piles == bounds.piles ? "" : "up to ",
                                 counted(bounds.piles, "pile"));
  const bool total_binds =
      bounds.max_total && *bounds.max_total < __int128_t{bounds.piles} * bounds.max_size;
  if (!total_binds || bounds.max_size < *bounds.max_total) {
    text += " of up to " + counted(bounds.max_size, "stone");
  }
  return total_binds ? fmt::format("{} and {} in all", text, counted(*bounds.max_total, "stone"))
                     : text;
}

std::vector<Interval> Problem::constant_ranges() const {
  std::vector<Interval> ranges;
  for (const std::string& name : format.layout.constants) {
    const auto fixed = rules.constants.find(name);
    ranges.push_back(fixed == rules.constants.end() ? drawn.at(name)
                                                    : Interval{fixed->second, fixed->second});
  }
  return ranges;
}

Rules Problem::rules_with(const Setting& setting) const {
  Rules result = rules;
  for (std::size_t at = 0; at < setting.size(); ++at) {
    result.constants[format.layout.constants[at]] = setting[at];
  }
  return result;
}

void require_readable(const Problem& problem) {
  require_valid(problem.format);
  const Layout& layout = problem.format.layout;
  for (const auto& [name, range] : problem.drawn) {
    if (std::ranges::contains(layout.constants, name)) continue;
    throw BadInput(fmt::format(
        "{0} varies from case to case, so the layout must name it, as 'n {0} / sizes' does", name));
  }
  for (const std::string& name : layout.constants) {
    if (!problem.drawn.contains(name) && !problem.rules.constants.contains(name)) {
      throw BadInput(fmt::format("the layout names {}, which has no value", name));
    }
  }
}

void require_valid(const Problem& problem) {
  require_readable(problem);
  const CaseBounds& bounds = problem.bounds;
  if (bounds.piles > static_cast<std::int64_t>(most_case_piles) ||
      bounds.max_size > largest_case_size) {
    throw BadInput("a case may have up to 1,000,000 piles of up to 10^18 stones");
  }
  if (bounds.least_piles < 1 || !bounds.contains(Sizes(bounds.least_piles, 1))) {
    throw BadInput(fmt::format("no case has {}: a case needs {}, with a stone in each",
                               describe(bounds), counted(bounds.least_piles, "pile")));
  }
  if (const auto fixed = problem.format.layout.fixed_piles();
      fixed && (std::cmp_not_equal(*fixed, bounds.piles) || bounds.least_piles != bounds.piles)) {
    throw BadInput(fmt::format("the layout has exactly {}, but the bounds are {}",
                               counted(*fixed, "pile"), describe(bounds)));
  }
}

std::string describe(const Setting& setting, const Layout& layout) {
  std::string text;
  for (std::size_t at = 0; at < setting.size(); ++at) {
    text += fmt::format("{}{}={}", at == 0 ? "" : ", ", layout.constants[at], setting[at]);
  }
  return text;
}

}  // namespace cairn
