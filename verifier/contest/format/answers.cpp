#include "verifier/contest/format/answers.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "solver/budget/dense_map.hpp"
#include "solver/budget/errors.hpp"
#include "verifier/contest/format/input.hpp"

namespace cairn {
namespace {

constexpr std::string_view by_rule_advice =
    "--by-rule answers the standard game at any size, by the paired rule instead of by search";

bool is_searchable(std::int64_t piles, std::int64_t total) {
  return piles <= most_piles && piles * total <= most_searched;
}

// Anything too long to be searched comes out as just past the limit.
int size_of(std::string_view digits) {
  if (digits.size() > 7) return most_searched + 1;
  int size = 0;
  for (const char digit : digits) size = 10 * size + (digit - '0');
  return size;
}

[[noreturn]] void refuse_search(const std::string& what) {
  throw BadInput(
      fmt::format("{} is beyond the reach of search, which takes up to {}, and piles times stones "
                  "up to {}; {}",
                  what, counted(most_piles, "pile"), with_commas(most_searched), by_rule_advice));
}

struct Digits {
  std::string_view digits;

  bool operator==(const Digits&) const = default;
  std::uint64_t hash() const { return std::hash<std::string_view>()(digits); }
};

}  // namespace

Domain searchable_domain(std::span<const std::int64_t> sizes) {
  const std::int64_t piles = std::ssize(sizes) - std::ranges::count(sizes, 0);
  std::int64_t total = 0;
  for (const std::int64_t size : sizes) total += std::min(size, most_searched + 1);
  if (!is_searchable(piles, total)) refuse_search("this position");
  return {static_cast<int>(piles), static_cast<int>(total)};
}

std::vector<bool> answer_by_search(std::string_view input, Format format, const Rules& rules,
                                   Engine engine, const Budget& budget) {
  Pulse pulse(budget);
  std::int64_t piles = 0;
  std::int64_t max_total = 0;
  for_each_case(input, format, [&](const JudgeCase& next) {
    std::int64_t total = 0;
    for (const std::string_view size : next.sizes) total += size_of(size);
    piles = std::max(piles, std::ssize(next.sizes));
    max_total = std::max(max_total, total);
    if (!is_searchable(piles, max_total)) {
      refuse_search(fmt::format("with the case on line {}, the input", next.line));
    }
    pulse.step();
  });

  std::unique_ptr<Solution> solution;
  const std::string stopped = why_stopped([&] {
    solution = solve(rules, {static_cast<int>(piles), static_cast<int>(max_total)}, engine, budget);
  });
  if (!solution) throw Inconclusive(fmt::format("{}. {}", stopped, by_rule_advice));

  std::vector<bool> wins;
  std::vector<int> sizes;
  Position position;
  for_each_case(input, format, [&](const JudgeCase& next) {
    sizes.resize(next.sizes.size());
    std::ranges::transform(next.sizes, sizes.begin(), size_of);
    position.assign(sizes);
    wins.push_back(solution->outcome(position) == Outcome::win);
    pulse.step(1 + sizes.size());
  });
  return wins;
}

std::vector<bool> answer_by_rule(std::string_view input, Format format, const Budget& budget) {
  Pulse pulse(budget);
  std::vector<bool> wins;
  DenseMap<Digits, bool> is_odd;
  for_each_case(input, format, [&](const JudgeCase& next) {
    for (const std::string_view size : next.sizes) {
      std::uint32_t known = is_odd.find({size});
      if (known == HashIndex::absent) known = is_odd.add({size}, false, budget);
      is_odd[known].value = !is_odd[known].value;
      pulse.step();
    }
    wins.push_back(std::ranges::any_of(is_odd, [](const auto& entry) { return entry.value; }));
    // Clearing takes as long as the table is large, which many small cases must not pay for.
    if (is_odd.size() > 16) is_odd = {};
    is_odd.clear();
    pulse.step();
  });
  return wins;
}

}  // namespace cairn
