// What the heap engine would cost. The options of a few small piles are listed, with no values, and
// their growth is continued as a power of the size.
#include <cmath>

#include "solver/heap/heap.hpp"
#include "solver/heap/options.hpp"
#include "solver/heap/xor_solution.hpp"

namespace cairn {
namespace heap {
namespace {

constexpr int largest_sampled_pile = 2048;
constexpr double most_sampled_seconds = 2e-5;

// Of one pile.
struct PileCost {
  double seconds = 0;
  double slid = 0;   // sizes in slides, which tend to have all different values
  double split = 0;  // ways to split
  double others = 0;

  double values() const {
    return 1 + slid + std::min(split, 256.0) + std::min(others, 4 * std::sqrt(others));
  }
};

class CostSampler {
 public:
  explicit CostSampler(const Game& game)
      : literal_(lone_moves(game, unlimited())), zeros_(largest_sampled_pile) {
    rules_ = RuleOptions::of(game, zeros_, unlimited());
  }

  // The mean of two sizes, for rules that tell odd from even.
  PileCost at(int size) {
    PileCost cost;
    for (const int pile : {size - 1, size}) {
      for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
        options_.clear();
        rules_[rule].add(pile, options_) ? add_options(cost) : add_literal(rule, pile, cost);
      }
    }
    return {cost.seconds / 2, cost.slid / 2, cost.split / 2, cost.others / 2};
  }

 private:
  static const Budget& unlimited() {
    static const Budget budget({.threads = 1});
    return budget;
  }

  void add_options(PileCost& cost) const {
    auto others = static_cast<double>(options_.values.size());
    for (const std::span<const int> amounts : options_.amounts) others += std::ssize(amounts);
    for (const Slide& slide : options_.slides) {
      const auto strides = (slide.most - slide.least) / slide.stride;
      cost.slid += strides;
    }
    for (const Split& split : options_.splits) cost.split += split.most - split.least;
    cost.others += others;
    cost.seconds += 1e-8 * static_cast<double>(2 + options_.tries) + 6e-10 * others +
                    4e-7 * static_cast<double>(options_.splits.size());
    // Few slides get a window.
    for (std::size_t at = most_windows; at < options_.slides.size(); ++at) {
      cost.seconds += 6e-10 * (options_.slides[at].most - options_.slides[at].least);
    }
  }

  void add_literal(std::size_t rule, int size, PileCost& cost) {
    int moves = 1;
    try {
      literal_[rule].any_move({&size, 1}, Twins::once, [&](const Move&) { return ++moves > 3000; });
    } catch (const std::runtime_error&) {
      moves = 1;  // the solve will report this, and soon
    }
    cost.others += moves;
    cost.seconds += 1e-7 * moves;
  }

  std::vector<RuleMoves> literal_;
  PileValues zeros_;
  std::vector<RuleOptions> rules_;
  Options options_;
};

// Of the largest pile, but with the seconds of all the piles up to it.
PileCost cost_up_to(const Game& game, int max_size) {
  CostSampler sampler(game);
  int size = 6;
  PileCost before = sampler.at(size);
  PileCost cost = sampler.at(size *= 4);
  while (size < max_size && 4 * size <= largest_sampled_pile &&
         cost.seconds < most_sampled_seconds) {
    before = cost;
    cost = sampler.at(size *= 4);
  }
  for (double PileCost::* part :
       {&PileCost::seconds, &PileCost::slid, &PileCost::split, &PileCost::others}) {
    const double power =
        before.*part <= 0 ? 1 : std::clamp(std::log2(cost.*part / before.*part) / 2, 0.0, 4.0);
    cost.*part *= std::pow(1.0 * max_size / size, power);
    if (part == &PileCost::seconds) cost.seconds *= max_size / (1 + power);
  }
  return cost;
}

// The steps of XorSolution::tally_of().
double tally_steps(const Bounds& bounds, double width) {
  const bool total_binds = bounds.max_total < std::int64_t{bounds.piles} * bounds.max_size;
  double steps = bounds.max_size;
  for (int left = 2; left <= bounds.piles; left += 1 + left / 8) {
    const int highest = std::min(bounds.max_size, bounds.max_total / left);
    const int laid = bounds.piles - left;
    const double states = std::min(width, 2.0 * highest) * (total_binds ? bounds.max_total / 3 : 1);
    const double prefixes = roughly_count(Bounds{laid, highest, bounds.max_total}.tightened());
    const int stride = 1 + left / 8;
    steps += stride * std::min(states, prefixes) * highest / 2;
  }
  return steps;
}

}  // namespace
}  // namespace heap

Cost cost_of_heap(const Job& job) {
  const Bounds& bounds = job.bounds;
  const heap::PileCost piles = heap::cost_up_to(job.game, std::max(bounds.max_size, 1));
  const double kinds = std::min<double>(piles.values(), bounds.max_size);
  Cost cost{piles.seconds, 4.0 * bounds.max_size + 16 * kinds};
  if (!job.is_counted) return cost;
  const double width = 1.5 * kinds;
  cost.seconds += 6e-9 * heap::tally_steps(bounds, width);
  cost.bytes += 12.0 * bounds.max_size;
  if (const std::optional<double> states = heap::column_states(bounds, job.measure, width, kinds)) {
    return {cost.seconds + 4e-8 * *states, cost.bytes + 8 * *states};
  }
  // Without a diagram, a check has to visit each position.
  cost.seconds += (job.measure == Measure::outcome ? 2e-10 : 5e-8) * roughly_count(bounds);
  return cost;
}

}  // namespace cairn
