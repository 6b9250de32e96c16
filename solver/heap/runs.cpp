// The options of a rule whose results are linear in its inner choice, a whole run at a time.
//
// Choices are numbered from 0 along the inner range. The linear tests, and the need for results of
// at least 0, cut that into stretches; the periodic tests keep some residues of each.
#include <algorithm>

#include "solver/budget/dense_map.hpp"
#include "solver/game/rules.hpp"
#include "solver/heap/options.hpp"

namespace cairn::heap {
namespace {

constexpr int shortest_run = 8;  // that is worth keeping whole

// Keeps the choices i at which start + slope * i >= 0.
void keep_nonnegative(Interval& kept, std::int64_t start, std::int64_t slope) {
  if (slope > 0 && start < 0) kept.least = std::max(kept.least, (slope - 1 - start) / slope);
  if (slope <= 0 && start < 0) kept.most = -1;
  if (slope < 0 && start >= 0) kept.most = std::min(kept.most, start / -slope);
}

}  // namespace

// The stretches of a range that pass the fixed and linear tests. For a shape of runs they also have
// no negative result, and `results` are filled in. False if it cannot tell.
bool RuleOptions::narrow(Interval range, Few<Interval>& stretches, Few<Line>& results) {
  using enum Shape::Test::Kind;
  const std::vector<Term>& terms = rule_.expression.terms;
  const bool has_runs = shape_.kind == Shape::Kind::runs;
  bool is_sure = true;
  const auto sure = [&](int term) {
    is_sure = is_sure && program_[term] != doubtful;
    return is_sure ? program_[term] : 0;
  };
  const auto read_end = [&](std::int64_t choice, auto note) {
    set_choice(inner_, choice);
    for (const Shape::Test& test : shape_.tests) {
      if (test.kind == linear) note(sure(terms[test.term].first) - sure(terms[test.term].second));
    }
    if (!has_runs) return;
    for (const Rule::Result& result : rule_.results) note(sure(result.size));
    // Remainders repeat only while what is divided keeps its sign.
    for (const int term : shape_.dividends) is_sure = sure(term) >= 0 && is_sure;
  };
  Few<Line>& lines = results;
  read_end(range.least, [&](std::int64_t value) { lines.push_back({value, 0}); });
  Interval kept{0, range.most - range.least};
  auto line = lines.begin();
  read_end(range.most, [&](std::int64_t value) {
    line->slope = (value - line->start) / kept.most;
    ++line;
  });

  Few<std::int64_t> holes;
  line = lines.begin();
  for (const Shape::Test& test : shape_.tests) {
    if (test.kind == fixed && sure(test.term) == 0) kept.most = -1;
    if (test.kind != linear) continue;
    const auto [start, slope] = *line++;
    const Operation order = terms[test.term].operation;
    if (order == Operation::unequal) {
      if (slope == 0 && start == 0) kept.most = -1;
      if (slope != 0 && start % slope == 0) holes.push_back(-start / slope);
      continue;
    }
    if (order != Operation::less && order != Operation::at_most) {
      keep_nonnegative(kept, start - (order == Operation::greater ? 1 : 0), slope);
    }
    if (order != Operation::greater && order != Operation::at_least) {
      keep_nonnegative(kept, -start - (order == Operation::less ? 1 : 0), -slope);
    }
  }
  lines.erase(lines.begin(), line);
  for (const auto [start, slope] : results) keep_nonnegative(kept, start, slope);

  std::ranges::sort(holes);
  for (const std::int64_t hole : holes) {
    if (hole < kept.least || hole > kept.most) continue;
    if (hole > kept.least) stretches.push_back({kept.least, hole - 1});
    kept.least = hole + 1;
  }
  if (kept.least <= kept.most) stretches.push_back(kept);
  return is_sure;
}

bool RuleOptions::add_runs(Interval range) {
  Few<Interval> stretches;
  Few<Line> results;
  if (!narrow(range, stretches, results)) return choose_range(inner_, range);
  pulse_.step(4);
  options_->tries += 4;
  const int period = shape_.period;
  std::uint64_t residues = ~std::uint64_t{0};
  for (const Shape::Test& test : shape_.tests) {
    if (test.kind != Shape::Test::Kind::periodic) continue;
    for (int residue = 0; residue < period && residue <= range.most - range.least; ++residue) {
      set_choice(inner_, range.least + residue);
      if (program_[test.term] == doubtful) return choose_range(inner_, range);
      if (program_[test.term] == 0) residues &= ~(std::uint64_t{1} << residue);
    }
    options_->tries += period;
  }
  for (const auto [least, most] : stretches) {
    ++stretches_;
    for (std::int64_t first = least; first <= std::min(most, least + period - 1); ++first) {
      if (period > 1 && (residues >> first % period & 1) == 0) continue;
      if (!add_run(results, first, (most - first) / period + 1, period)) return false;
    }
  }
  return true;
}

bool RuleOptions::add_run(const Few<Line>& results, std::int64_t first, std::int64_t count,
                          int stride) {
  struct Moving {
    int from;
    int to;
    int step;
  };
  Few<Moving> moving;
  int beside = 0;
  std::int64_t stones_from = 0;
  std::int64_t stones_to = 0;
  for (const auto [start, slope] : results) {
    const std::int64_t from = start + slope * first;
    const std::int64_t to = start + slope * (first + (count - 1) * stride);
    if (std::max(from, to) >= size_) return false;
    stones_from += from;
    stones_to += to;
    if (from == to) {
      beside ^= values_[from];
    } else {
      moving.push_back(
          {static_cast<int>(from), static_cast<int>(to), static_cast<int>(slope * stride)});
    }
  }
  if (std::max(stones_from, stones_to) > most_stones) return false;

  if (count >= shortest_run && moving.size() == 1) {
    const auto [from, to, step] = moving[0];
    options_->slides.push_back({std::min(from, to), std::max(from, to), std::abs(step), beside,
                                stretches_ * static_cast<int>(most_rules) + number_});
  } else if (count >= shortest_run && moving.size() == 2 && std::abs(moving[0].step) == 1 &&
             moving[0].step == -moving[1].step) {
    const auto [rising, falling] = std::ranges::minmax(moving, {}, [](auto p) { return -p.step; });
    const int stones = rising.from + falling.from;
    options_->splits.push_back({stones, std::min(rising.from, falling.to),
                                std::min({rising.to, falling.from, stones / 2}), beside});
  } else {
    std::vector<int>& values = options_->values;
    const std::size_t length = moving.empty() ? 1 : count;
    make_room(values, length, budget_);
    values.insert(values.end(), length, beside);
    for (auto [size, to, step] : moving) {
      for (int& value : std::span(values).last(length)) {
        value ^= values_[size];
        size += step;
      }
    }
    pulse_.step(length);
  }
  return true;
}

}  // namespace cairn::heap
