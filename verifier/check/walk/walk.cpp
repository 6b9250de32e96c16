// Checks a claim by walking every position, for any engine's solution.
//
// For each pile count the walk lays runs of equal piles in ascending order, beside the sorted list
// of the losses. Prefixes that reach the same fold state share what the claim says of their
// continuations, and the sizes of the last pile are compared a word at a time.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <deque>
#include <mutex>
#include <numeric>
#include <set>

#include "verifier/check/ways.hpp"
#include "verifier/claim/fold.hpp"

namespace cairn {
namespace {

// Sorted losses, as pointers to their sizes.
using Losses = std::span<const int* const>;

// A fold state with some piles still to lay, and what has been worked out about it.
struct Stage {
  // For 64 sizes: what the claim says if all the remaining piles have that size.
  struct Endings {
    std::uint64_t known = 0;
    std::uint64_t loss = 0;
    std::uint64_t fault = 0;
  };

  std::vector<std::int64_t> state;
  std::vector<Endings> endings;
  std::vector<Stage*> next;  // by size and multiplicity; empty in a stage that is not remembered
};

class Walker {
 public:
  Walker(const Claim& claim, const Bounds& bounds, int piles, std::size_t wanted,
         const Budget& budget)
      : bounds_(bounds),
        wanted_(wanted),
        budget_(budget),
        pulse_(budget),
        fold_(claim, budget),
        sizes_(piles),
        remembered_(piles + 1, {StateSet(fold_.width()), {}}),
        passing_(piles + 1),
        room_(std::min(0x1p25, budget.spare_bytes() / 4 / budget.threads())),
        root_(stage_for(fold_.start(piles), piles)) {}

  // Walks the positions whose smallest pile is `first` to `last`.
  void walk_from(int first, int last, Losses losses) {
    walk(*root_, static_cast<int>(sizes_.size()), first, last, bounds_.max_total, losses);
  }

  void add_to(Findings& findings) const {
    findings.positions += positions_;
    findings.losing += losing_;
    findings.wrong += wrong_;
    findings.smallest_wrong.insert(findings.smallest_wrong.end(), smallest_wrong_.begin(),
                                   smallest_wrong_.end());
    for (const Position& fault : smallest_fault_) {
      findings.fault = std::min(fault, findings.fault.value_or(fault));
    }
  }

 private:
  struct Remembered {
    StateSet states;
    std::deque<Stage> stages;
  };

  int highest(int piles, int left) const {
    const bool binds = left < std::int64_t{piles} * bounds_.max_size;
    return binds ? left / piles : bounds_.max_size;
  }

  // Once the room for stages is used up, each new one overwrites the last of its pile count.
  Stage* stage_for(State state, int piles) {
    const std::size_t sizes = highest(piles, bounds_.max_total) + 1;
    Stage* stage = &passing_[piles];
    if (room_ > 0) {
      auto& [states, stages] = remembered_[piles];
      const std::uint32_t number = states.number_of(state, budget_);
      if (number < stages.size()) return &stages[number];
      stage = &stages.emplace_back();
      stage->next.resize(sizes * (piles - 1));
      room_ -= 200.0 + 24.0 * state.size() + 8.0 * stage->next.size() + 0.4 * sizes;
    }
    stage->state.assign(state.begin(), state.end());
    stage->endings.assign(sizes / 64 + 1, {});
    return stage;
  }

  Stage& follow(Stage& stage, int piles, int size, int multiplicity) {
    const std::size_t at = static_cast<std::size_t>(size) * (piles - 1) + multiplicity - 1;
    if (!stage.next.empty() && stage.next[at] != nullptr) return *stage.next[at];
    Stage* next = stage_for(fold_.step(stage.state, size, multiplicity), piles - multiplicity);
    if (next != &passing_[piles - multiplicity] && !stage.next.empty()) stage.next[at] = next;
    return *next;
  }

  // The next run has a size of `first` to `last`. `losses` are those that begin with the prefix and
  // such a run.
  void walk(Stage& stage, int piles, int first, int last, int left, Losses losses) {
    last = std::min(last, highest(piles, left));
    if (first > last) return;
    compare_endings(stage, piles, first, last, left, losses);
    if (piles == 1) return;
    const std::size_t laid = sizes_.size() - piles;
    for (int size = first; size <= last && size < bounds_.max_size; ++size) {
      std::fill_n(sizes_.begin() + static_cast<std::ptrdiff_t>(laid), piles, size);
      // The longer a run, the earlier its losses are listed.
      const auto take_losses = [&](int multiplicity) {
        std::size_t count = 0;
        while (count < losses.size() && losses[count][laid + multiplicity - 1] == size) ++count;
        return std::exchange(losses, losses.subspan(count)).first(count);
      };
      take_losses(piles);
      for (int multiplicity = piles - 1; multiplicity >= 1; --multiplicity) {
        const int rest = piles - multiplicity;
        if (left - piles * size < rest) break;
        Stage& next = follow(stage, piles, size, multiplicity);
        const int spent = multiplicity * size;
        if (rest == 1) {
          compare_endings(next, 1, size + 1, highest(1, left - spent), left - spent,
                          take_losses(multiplicity));
        } else {
          walk(next, rest, size + 1, bounds_.max_size, left - spent, take_losses(multiplicity));
        }
      }
    }
    pulse_.step(static_cast<std::size_t>(last - first + 1) * piles);
  }

  // Compares the positions that end in one run of all the remaining piles.
  [[gnu::always_inline]] void compare_endings(Stage& stage, int piles, int first, int last,
                                              int left, Losses losses) {
    const std::size_t laid = sizes_.size() - piles;
    positions_ += last - first + 1;
    auto loss = losses.begin();
    std::uint64_t wanted = ~std::uint64_t{0} << (first & 63);
    for (int word = first >> 6; word <= last >> 6; ++word, wanted = ~std::uint64_t{0}) {
      if (word == last >> 6) wanted &= ~std::uint64_t{0} >> (63 - (last & 63));
      std::uint64_t lost = 0;
      for (; loss != losses.end() && (*loss)[laid] >> 6 == word; ++loss) {
        if ((*loss)[laid] != (*loss)[sizes_.size() - 1]) continue;
        lost |= std::uint64_t{1} << ((*loss)[laid] & 63);
        ++losing_;
      }
      const Stage::Endings& said = stage.endings[word];
      if ((wanted & ~said.known) != 0) ask_claim(stage, piles, word, wanted & ~said.known);
      const std::uint64_t wrong = (said.loss ^ lost) & wanted;
      if ((wrong | (said.fault & wanted)) == 0) continue;
      wrong_ += std::popcount(wrong);
      keep_smallest(smallest_wrong_, wanted_, piles, word, wrong, left);
      keep_smallest(smallest_fault_, 1, piles, word, said.fault & wanted, left);
    }
  }

  void ask_claim(Stage& stage, int piles, int word, std::uint64_t sizes) {
    Stage::Endings& endings = stage.endings[word];
    endings.known |= sizes;
    for (; sizes != 0; sizes &= sizes - 1, pulse_.step()) {
      const int size = 64 * word + std::countr_zero(sizes);
      const Claimed said = claimed(fold_.finish(fold_.step(stage.state, size, piles), size));
      if (said == Claimed::loss) endings.loss |= sizes & -sizes;
      if (said == Claimed::fault) endings.fault |= sizes & -sizes;
    }
  }

  void keep_smallest(std::set<Position>& kept, std::size_t most, int piles, int word,
                     std::uint64_t sizes, int left) {
    for (; sizes != 0 && most > 0; sizes &= sizes - 1) {
      const int size = 64 * word + std::countr_zero(sizes);
      const int total = bounds_.max_total - left + piles * size;
      if (kept.size() == most && total > kept.rbegin()->total_stones()) return;
      std::vector<int> position = sizes_;
      std::fill(position.end() - piles, position.end(), size);
      kept.emplace(position);
      if (kept.size() > most) kept.erase(std::prev(kept.end()));
    }
  }

  Bounds bounds_;
  std::size_t wanted_;
  const Budget& budget_;
  Pulse pulse_;
  Fold fold_;
  std::vector<int> sizes_;
  std::vector<Remembered> remembered_;  // by piles still to lay
  std::vector<Stage> passing_;
  double room_;  // bytes
  Stage* root_;

  std::uint64_t positions_ = 0;
  std::uint64_t losing_ = 0;
  std::uint64_t wrong_ = 0;
  std::set<Position> smallest_wrong_;
  std::set<Position> smallest_fault_;
};

void check_empty_position(const Solution& solution, const Claim& claim, Findings& findings) {
  const bool lost = solution.outcome({}) == Outcome::loss;
  const Claimed said = claimed(value_at(claim, Piles()));
  findings.positions += 1;
  findings.losing += lost ? 1 : 0;
  if (said == Claimed::fault) findings.fault.emplace();
  if (lost != (said == Claimed::loss)) {
    findings.wrong += 1;
    findings.smallest_wrong.emplace_back();
  }
}

// A task is a range of sizes for the smallest pile. Each thread takes tasks until none is left.
void check_column(const Solution& solution, const Claim& claim, const Bounds& bounds, int piles,
                  std::size_t wanted, Findings& findings, const Budget& budget) {
  const Bounds column = Bounds{piles, bounds.max_size, bounds.max_total}.tightened();
  const int highest = std::min(column.max_size, column.max_total / piles);
  const int sizes_per_task = highest / 1024 + 1;
  std::vector<std::vector<int>> task_losses((highest - 1) / sizes_per_task + 1);
  Pulse pulse(budget);
  for (int total = piles; total <= column.max_total; ++total, pulse.step()) {
    solution.for_each_loss({piles, total}, column.max_size, [&](Piles loss) {
      std::vector<int>& sizes = task_losses[(loss[0] - 1) / sizes_per_task];
      make_room(sizes, piles, budget);
      sizes.insert(sizes.end(), loss.begin(), loss.end());
      pulse.step();
      return true;
    });
  }

  const Count positions = count_positions(column, budget);
  const auto share =
      static_cast<double>(positions) / static_cast<double>(count_positions(bounds, budget));
  std::atomic<std::size_t> next_task = 0;
  std::mutex mutex;
  budget.parallel_for(positions < 100'000 ? 1 : budget.threads(), [&](std::size_t /*thread*/) {
    Walker walker(claim, column, piles, wanted, budget);
    for (std::size_t task = 0; (task = next_task++) < task_losses.size();) {
      std::vector<const int*> losses;
      for (std::size_t at = 0; at < task_losses[task].size(); at += piles) {
        losses.push_back(&task_losses[task][at]);
      }
      std::ranges::sort(losses, [&](const int* a, const int* b) {
        return std::lexicographical_compare(a, a + piles, b, b + piles);
      });
      const int first = static_cast<int>(task) * sizes_per_task + 1;
      walker.walk_from(first, first + sizes_per_task - 1, losses);
      budget.report("checking", share * (1 - std::pow(1 - 1.0 * first / highest, piles)));
    }
    const std::lock_guard lock(mutex);
    walker.add_to(findings);
  });
}

}  // namespace

Findings check_by_walking(const Solution& solution, const Claim& claim, const Bounds& bounds,
                          std::size_t wanted, const Budget& budget) {
  const Bounds tight = bounds.tightened();
  Findings findings;
  check_empty_position(solution, claim, findings);
  for (int piles = 1; piles <= tight.piles; ++piles) {
    check_column(solution, claim, tight, piles, wanted, findings, budget);
  }
  std::ranges::sort(findings.smallest_wrong);
  findings.smallest_wrong.resize(std::min(findings.smallest_wrong.size(), wanted));
  return findings;
}

}  // namespace cairn
