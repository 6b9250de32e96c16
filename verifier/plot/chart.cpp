#include "verifier/plot/chart.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace cairn {
namespace {

std::int64_t plotted_value(const Claim& claim, const Position& position, std::string_view what) {
  const auto [number, fault] = value_at(claim, position.sizes());
  if (fault == Fault::none) return number;
  throw BadInput(fmt::format("the {} has no value at {}: {}. Guard it with &&, || or ?:", what,
                             to_string(position), describe(fault)));
}

// Visits each position that is shown, once, with its smaller pile as `up`.
void for_each_shown(const ChartRequest& request, const Budget& budget,
                    const std::function<void(int across, int up, const Position&)>& visit) {
  std::vector<int> sizes = request.fixed;
  sizes.resize(sizes.size() + 2);
  Position position;
  Pulse pulse(budget);
  for (int across = 0; across <= request.max_size; ++across) {
    for (int up = 0; up <= (request.has_two_piles ? across : 0); ++up) {
      pulse.step(sizes.size());
      sizes.end()[-2] = up;
      sizes.end()[-1] = across;
      position.assign(sizes);
      if (position.total_stones() > request.max_total.value_or(most_stones)) break;
      if (request.where && plotted_value(*request.where, position, "filter") == 0) continue;
      visit(across, up, position);
    }
  }
}

std::unique_ptr<Solution> solve_chart(const ChartRequest& request, const Budget& budget) {
  if (request.fixed.empty() && !request.where) {
    return solve(request.game, request.bounds(), request.method, budget);
  }
  // They may be a small part of their bounds.
  std::vector<Position> positions;
  budget.reserve(roughly_count(Bounds::box(request.has_two_piles ? 2 : 1, request.max_size)) *
                 static_cast<double>(sizeof(Position) + sizeof(int) * request.fixed.size()));
  for_each_shown(request, budget,
                 [&](int, int, const Position& position) { positions.push_back(position); });
  return solve_positions(request.game, positions, request.method, budget);
}

}  // namespace

Bounds ChartRequest::bounds() const {
  const Position beside(fixed);
  const int varied = has_two_piles ? 2 : 1;
  return {beside.pile_count() + varied, std::max(max_size, beside.largest_pile()),
          std::min(beside.total_stones() + varied * max_size, max_total.value_or(INT32_MAX))};
}

std::string Chart::title() const {
  constexpr std::array<std::string_view, 3> subjects = {"Losses", "Grundy values", "Moves left"};
  return fmt::format("{} with {}{}", subjects[std::to_underlying(request.method.measure)],
                     request.has_two_piles ? "two piles" : "one pile",
                     request.fixed.empty() ? "" : " beside " + to_string(request.fixed));
}

std::string Chart::account_of_claim() const {
  if (!request.claim) return "";
  const std::string shown = counted(positions, "position") + " shown";
  if (!smallest_counterexample) return "The claim holds at the " + shown + ".";
  return fmt::format("The claim fails at {} of the {}, first at {}.", with_commas(counterexamples),
                     shown, to_string(*smallest_counterexample));
}

Chart make_chart(ChartRequest request, const Budget& budget) {
  if (const int most = request.has_two_piles ? largest_plotted_pair : largest_plotted_pile;
      request.max_size < 0 || request.max_size > most) {
    throw BadInput(fmt::format("a plot of {} goes up to {} stones a pile",
                               request.has_two_piles ? "two piles" : "one pile",
                               with_commas(most)));
  }
  require_valid(Piles(request.fixed));
  require_valid(request.bounds());
  const auto solution = solve_chart(request, budget);
  Chart chart{std::move(request)};
  chart.cells.resize(static_cast<std::size_t>(chart.width()) * chart.height());
  for_each_shown(chart.request, budget, [&](int across, int up, const Position& position) {
    Chart::Cell cell{solution->value(position), true, solution->outcome(position) == Outcome::loss};
    if (const auto& claim = chart.request.claim) {
      const std::int64_t said = plotted_value(*claim, position, "claim");
      cell.is_counterexample = (chart.has_outcomes() && said != 0 ? 1 : said) != cell.value;
    }
    chart.cells[up * chart.width() + across] = cell;
    if (chart.request.has_two_piles) chart.cells[across * chart.width() + up] = cell;
    chart.largest_value = std::max(chart.largest_value, cell.value);
    ++chart.positions;
    if (!cell.is_counterexample) return;
    ++chart.counterexamples;
    chart.smallest_counterexample =
        std::min(chart.smallest_counterexample.value_or(position), position);
  });
  return chart;
}

}  // namespace cairn
