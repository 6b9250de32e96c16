// Checks a claim against a loss diagram by counting paths through the groups of level.hpp. Every
// position is exactly one path, so the counts are exact, and only two levels are held at a time.
#include <queue>

#include "verifier/check/count/frontier.hpp"
#include "verifier/check/count/residues.hpp"
#include "verifier/check/count/smallest.hpp"
#include "verifier/check/ways.hpp"

namespace cairn {
namespace {

// The totals of some positions of one kind, from which follows a total that the `wanted` smallest
// of that kind do not exceed.
class Ceiling {
 public:
  Ceiling(std::size_t wanted, int max_total) : wanted_(wanted), max_total_(max_total) {}

  void see(int total) {
    if (lowest_.size() == wanted_ && (wanted_ == 0 || total >= lowest_.top())) return;
    lowest_.push(total);
    if (lowest_.size() > wanted_) lowest_.pop();
  }
  bool saw_any() const { return !lowest_.empty(); }

  // `count` is how many positions of the kind there are.
  int value(const Count& count) const {
    return lowest_.size() == wanted_ || lowest_.size() == count ? lowest_.top() : max_total_;
  }

 private:
  std::size_t wanted_;
  int max_total_;
  std::priority_queue<int> lowest_;
};

template <class Number>
std::optional<Findings> count_paths(const LossColumns& losses, const Claim& claim,
                                    const Bounds& bounds, std::size_t wanted,
                                    const Budget& budget) {
  Number positions = 0;
  Number losing = 0;
  Number wrong = 0;
  Ceiling wrong_ceiling(wanted, bounds.max_total);
  Ceiling fault_ceiling(1, bounds.max_total);
  const auto finish = [&](Completion completion, const Number& count, int fewest_stones) {
    positions += count;
    if (completion.lost) losing += count;
    if (completion.is_fault()) fault_ceiling.see(fewest_stones);
    if (!completion.is_wrong()) return;
    wrong += count;
    wrong_ceiling.see(fewest_stones);
  };

  const Completion empty{losses.roots[0] == done, claimed(value_at(claim, Piles()))};
  finish(empty, 1, 0);
  for (Frontier<Number> frontier(losses, claim, bounds, bounds.max_total, budget);
       !frontier.is_empty();) {
    if (!frontier.advance(finish)) return std::nullopt;
    budget.report("checking", 1.0 * frontier.level().size() / bounds.max_size);
  }

  const auto smallest = [&](bool (Completion::*test)() const, std::size_t count, int ceiling) {
    std::vector<Position> found =
        smallest_positions(losses, claim, bounds, test, count, ceiling, budget);
    if ((empty.*test)()) found.emplace(found.begin());
    found.resize(std::min(found.size(), count));
    return found;
  };
  Findings findings{Count(positions), Count(losing), Count(wrong)};
  if (fault_ceiling.saw_any()) {
    findings.fault = smallest(&Completion::is_fault, 1, fault_ceiling.value(1)).at(0);
  } else if (wrong_ceiling.saw_any()) {
    findings.smallest_wrong =
        smallest(&Completion::is_wrong, wanted, wrong_ceiling.value(findings.wrong));
  }
  return findings;
}

}  // namespace

std::optional<Findings> check_by_counting(const Solution& solution, const Claim& claim,
                                          const Bounds& bounds, std::size_t wanted,
                                          const Budget& budget) {
  const std::shared_ptr<const LossColumns> losses = solution.columns(bounds, budget);
  if (!losses) return std::nullopt;
  return with_count_type(count_positions(bounds, budget), [&]<class Number>(const Number& /*0*/) {
    return count_paths<Number>(*losses, with_residues(claim, bounds), bounds.tightened(), wanted,
                               budget);
  });
}

}  // namespace cairn
