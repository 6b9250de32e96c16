#include "verifier/check/count/counting.hpp"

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

// Adds the non-empty positions to `findings`. False if the fold has too many states.
template <class Number>
bool count_paths(const CountJob& job, std::size_t wanted, Findings& findings,
                 const Budget& budget) {
  wanted -= findings.smallest_wrong.size();
  PathCounts<Number> counts;
  Ceiling wrong_ceiling(wanted, job.bounds.max_total);
  Ceiling fault_ceiling(1, job.bounds.max_total);
  const auto finish = [&](const Completion& completion, const Number& count, int fewest_stones) {
    counts.add(completion, count);
    if (completion.is_fault()) fault_ceiling.see(fewest_stones);
    if (completion.is_wrong()) wrong_ceiling.see(fewest_stones);
  };
  for (Frontier<Number> frontier(job, job.bounds.max_total, budget); !frontier.is_empty();) {
    if (!frontier.advance(finish)) return false;
    budget.report("checking", 1.0 * frontier.level().size() / job.bounds.max_size);
  }

  counts.add_to(findings);
  if (fault_ceiling.saw_any()) {
    findings.fault =
        smallest_positions(job, &Completion::is_fault, 1, fault_ceiling.value(1), budget).at(0);
  } else if (wrong_ceiling.saw_any()) {
    std::vector<Position> found = smallest_positions(
        job, &Completion::is_wrong, wanted, wrong_ceiling.value(Count(counts.wrong)), budget);
    make_room(found, findings.smallest_wrong.size(), budget);
    found.insert(found.begin(), findings.smallest_wrong.begin(), findings.smallest_wrong.end());
    findings.smallest_wrong = std::move(found);
  }
  return true;
}

}  // namespace

std::optional<Findings> check_by_counting(const Solution& solution, const Check& check,
                                          const FlatClaim& flat, const Budget& budget,
                                          std::size_t most_states) {
  const Bounds bounds = check.bounds.tightened();
  const std::shared_ptr<const LossColumns> losses = diagram_for(solution, bounds, budget);
  if (!losses) return std::nullopt;
  Findings findings = check_empty_position(solution, check, budget);
  if (findings.fault) return findings;
  const FlatClaim reduced{with_residues(flat.claim, bounds), flat.guesses};
  // Prefixes with different guesses can share a group.
  const Count paths = count_positions(bounds, budget) * flat.guesses;
  const bool counted = with_count_type(paths, [&]<class Number>(const Number& /*zero*/) {
    return count_paths<Number>({*losses, reduced, bounds, most_states}, check.wanted, findings,
                               budget);
  });
  return counted ? std::optional(std::move(findings)) : std::nullopt;
}

}  // namespace cairn
