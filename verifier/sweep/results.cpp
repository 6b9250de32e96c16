#include "verifier/sweep/results.hpp"

#include <algorithm>
#include <set>

#include "verifier/sweep/cells.hpp"

namespace cairn {

void KnownCounterexamples::learn(const Result& result) {
  const Verification& found = result.found;
  for (const Counterexample& one : found.counterexamples) {
    const Position& position = one.position;
    const Bounds least{position.pile_count(), position.largest_pile(), position.total_stones()};
    if (!smallest_ || position < smallest_->position) smallest_ = one;
    // Every cell that holds this position holds `least`.
    const Source* known = source_for(least);
    if (known != nullptr && known->counterexample.position <= position) continue;
    sources_.push_back({one, found.counts ? result.bounds : found.checked});
  }
}

const KnownCounterexamples::Source* KnownCounterexamples::source_for(const Bounds& cell) const {
  const Source* best = nullptr;
  for (const Source& source : sources_) {
    const Position& position = source.counterexample.position;
    if (cell.contains(position) && (best == nullptr || position < best->counterexample.position)) {
      best = &source;
    }
  }
  return best;
}

// Any smaller counterexample that its source had within this cell would have been learnt too. So it
// is the smallest in the part that the two have in common.
void KnownCounterexamples::apply(Result& result) const {
  Verification& found = result.found;
  const Bounds& cell = result.bounds;
  const Source* source = found.verdict == Verdict::inconclusive ? source_for(cell) : nullptr;
  if (source == nullptr) return;
  result.version = format_version;
  found.verdict = Verdict::refuted;
  found.counterexamples = {source->counterexample};
  found.checked = source->smallest_in;
  if (auto& part = found.checked) {
    part = {std::min(part->piles, cell.piles), std::min(part->max_size, cell.max_size),
            std::min(part->max_total, cell.max_total)};
  }
}

void SweepResults::record(Result result) {
  known_.learn(result);
  const auto worth = [](const Verification& found) {
    if (found.counts) return 3;
    if (found.verdict == Verdict::refuted) return 2;
    return is_untried(found) ? 0 : 1;
  };
  std::shared_ptr<const Result>& kept = cells_[result.bounds];
  if (kept && worth(kept->found) > worth(result.found)) return;
  if (worth(result.found) > 0) {
    kept = std::make_shared<Result>(std::move(result));
    return;
  }
  std::shared_ptr<const Result>& alike = untried_[result.found.reason];
  if (!alike) alike = std::make_shared<Result>(std::move(result));
  kept = alike;
}

void SweepResults::for_each(const std::function<void(const Result&)>& visit) const {
  Result completed{};
  for (const auto& [cell, result] : cells_) {
    if (result->found.verdict != Verdict::inconclusive) {
      visit(*result);
      continue;
    }
    completed = *result;
    completed.bounds = cell;
    known_.apply(completed);
    visit(completed);
  }
}

Verdict SweepResults::verdict() const {
  std::set<Verdict> met;
  for_each([&](const Result& result) {
    if (!checked_nothing(result.found)) met.insert(result.found.verdict);
  });
  if (met.contains(Verdict::refuted)) return Verdict::refuted;
  return met == std::set{Verdict::verified} ? Verdict::verified : Verdict::inconclusive;
}

CellVerdicts SweepResults::verdicts() const {
  CellVerdicts verdicts;
  for_each([&](const Result& result) {
    verdicts.emplace_hint(verdicts.end(), result.bounds, result.found.verdict);
  });
  return verdicts;
}

}  // namespace cairn
