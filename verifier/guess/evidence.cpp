#include "verifier/guess/evidence.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "verifier/guess/vocabulary.hpp"
#include "verifier/reach.hpp"

namespace cairn::guessing {
namespace {

// The largest sizes for a pile count, whatever they cost.
struct Shape {
  int piles;
  int fitted_size;
  int verified_size;
};
constexpr std::array<Shape, 9> shapes = {{{1, 600, 100'000},
                                          {2, 100, 1000},
                                          {3, 40, 250},
                                          {4, 20, 100},
                                          {5, 12, 100},
                                          {6, 10, 100},
                                          {10, 5, 100},
                                          {16, 2, 5},
                                          {40, 0, 2}}};
constexpr int usual_piles = 10;
constexpr int telling_positions = 1000;
constexpr double examples_of_a_box = 2500;
constexpr double most_filtered = 60'000;
// A box may overrun its share this many times to be of any use.
constexpr double overrun = 5;
constexpr double seconds_for_large_numbers = 0.5;
// An estimate can be far too low where rules let piles multiply. Such a box is made smaller.
constexpr double seconds_of_a_runaway = 2.5;

// Small piles tell nothing of a rule that mentions large numbers.
int telling_size(const Field& field) {
  const std::vector<int> numbers = numbers_in(field.game);
  return numbers.empty() ? 0 : 6 * numbers.back();
}

std::vector<Shape> shapes_of(const Field& field) {
  std::vector<Shape> chosen;
  for (const Shape& shape : shapes) {
    chosen.push_back(shape);
    if (!field.piles || shape.piles < *field.piles) continue;
    chosen.back().piles = *field.piles;
    break;
  }
  const int telling = telling_size(field);
  for (Shape& shape : chosen) {
    if (shape.piles > 2) break;
    shape.fitted_size = std::max(shape.fitted_size, std::min(telling, 250'000));
    shape.verified_size = std::max(shape.verified_size, 4 * shape.fitted_size);
  }
  return chosen;
}

Bounds box_in(const Field& field, int piles, int size) {
  Bounds box = Bounds::box(piles, std::min({size, field.max_size.value_or(size), field.kept_size}));
  box.max_total = std::min(box.max_total, field.max_total.value_or(most_stones));
  return box;
}

Bounds affordable_size(const Bounds& most, double seconds, const CostOfBounds& cost,
                       const Budget& budget) {
  return affordable_box(most, seconds, cost, budget, true);
}

CostOfBounds cost_of_solving(const Field& field, const Budget& budget) {
  return [&](const Bounds& box) { return plan_solve(field.game, box, field.method, budget).cost; };
}

Question question_of(const Field& field, const Claim& claim, const Bounds& bounds) {
  return {field.game.rules(),   bounds, claim, field.method.engine, 4, field.where,
          field.method.measure, bounds};
}

CostOfBounds cost_of_verifying(const Field& field, const Claim& claim, const Budget& budget) {
  return [&](const Bounds& box) {
    return plan_verify(field.game, question_of(field, claim, box), budget).cost;
  };
}

// A box of one pile that reaches past the numbers of the rules, if that is within easy reach.
Bounds past_the_numbers(const Field& field, const Bounds& box, const CostOfBounds& cost,
                        const Budget& budget) {
  const Bounds wanted = box_in(field, 1, telling_size(field));
  if (box.piles > 1 || box.contains(wanted)) return box;
  return std::max(box, affordable_size(wanted, seconds_for_large_numbers, cost, budget));
}

void drop_contained(std::vector<Bounds>& boxes) {
  for (auto box = boxes.begin(); box != boxes.end();) {
    const auto holds_it = [&](const Bounds& other) { return other.contains(*box); };
    box = std::ranges::count_if(boxes, holds_it) > 1 ? boxes.erase(box) : box + 1;
  }
}

// With a small fraction of the positions, since each box that runs away costs seconds.
Bounds far_smaller(const Field& field, const Bounds& box) {
  if (box.max_size <= 1) return box_in(field, box.piles / 3, 1);
  const int divisor = box.piles == 1 ? 25 : box.piles == 2 ? 5 : 2;
  return box_in(field, box.piles,
                std::max(box.max_size / divisor, box.max_size > 20 ? 10 : box.max_size / 2));
}

// Runs `work` on each box, or on a smaller one, and leaves out those that it never finishes.
template <class Result>
std::vector<Result> on_each(const Field& field, const std::vector<Bounds>& boxes, double seconds,
                            const std::function<Result(const Bounds&, const Budget&)>& work,
                            const Budget& budget) {
  struct Run {
    std::optional<Result> result;
    std::optional<Bounds> runaway;
    std::exception_ptr error;
  };
  std::vector<Run> runs(boxes.size());
  budget.parallel_for(boxes.size(), [&](std::size_t at) {
    Run& run = runs[at];
    try {
      for (Bounds box = boxes[at]; !run.result; box = far_smaller(field, box)) {
        if (box.piles == 0) return;
        if (std::ranges::any_of(*field.runaways,
                                [&](const Bounds& one) { return box.contains(one); }))
          continue;
        const Budget own = budget.portion(seconds_of_a_runaway + 2 * seconds).quietly();
        if (!why_stopped([&] { run.result = work(box, own); }).empty()) run.runaway = box;
        budget.check();
      }
    } catch (const BadInput&) {
      run.error = std::current_exception();
    }
  });
  std::vector<Result> finished;
  for (Run& run : runs) {
    // The first, so that the message does not depend on the threads.
    if (run.error) std::rethrow_exception(run.error);
    if (run.runaway) field.runaways->push_back(*run.runaway);
    if (run.result) finished.push_back(*std::move(run.result));
  }
  return finished;
}

Examples examples_in(const Field& field, const Bounds& box, const Budget& budget) {
  const auto solution = solve(field.game, box, field.method, budget);
  Examples found{{}, {box}};
  Pulse pulse(budget);
  for_each_layer(box, [&](Layer layer) {
    return for_each_position(layer, box.max_size, [&](Piles sizes) {
      pulse.step();
      if (field.where && !holds(*field.where, sizes, "filter")) return true;
      const Position position(sizes);
      found.all.push_back({position, solution->value(position)});
      return true;
    });
  });
  return found;
}

}  // namespace

Field narrowed(Field field, const Budget& budget) {
  if (!field.where) return field;
  int piles = 0;
  int size = 0;
  for (const Bounds& box :
       {Bounds::box(1, 1000), Bounds::box(2, 100), Bounds::box(4, 20), Bounds::box(16, 4)}) {
    budget.check();
    for_each_layer(box, [&](Layer layer) {
      return for_each_position(layer, box.max_size, [&](Piles sizes) {
        const Value kept = value_at(*field.where, sizes);
        if (sizes.empty() || (kept.fault == Fault::none && kept.number == 0)) return true;
        piles = std::max(piles, layer.piles);
        size = std::max(size, sizes.back());
        return true;
      });
    });
  }
  // Any more may be missing only because the sizes tried with them are few.
  if (piles > 0 && piles <= 3) field.piles = std::min(piles, field.piles.value_or(piles));
  if (size > 0 && size <= 3) field.kept_size = size;
  return field;
}

Examples gather_examples(const Field& field, double seconds, const Budget& budget) {
  const std::vector<Shape> chosen = shapes_of(field);
  const double share = seconds / static_cast<double>(std::max<std::size_t>(chosen.size(), 3));
  const CostOfBounds solving = cost_of_solving(field, budget);
  // Most of a limited size stays unseen.
  const int limit =
      std::min(field.max_size.value_or(most_stones), field.max_total.value_or(most_stones));
  std::vector<Bounds> boxes;
  for (const Shape& shape : chosen) {
    const double most = shape.piles == 1 ? most_stones
                        : field.where    ? most_filtered
                                         : examples_of_a_box;
    const CostOfBounds cost = [&](const Bounds& box) {
      return roughly_count(box) > most ? Cost{2 * overrun * share} : solving(box);
    };
    const int size = std::min(shape.fitted_size, (2 * limit + 4) / 5);
    if (size == 0) continue;
    Bounds box = affordable_size(box_in(field, shape.piles, size), share, cost, budget);
    if (const int least = std::min(size, shape.piles == 1 ? 40 : 2); box.max_size < least) {
      box = affordable_size(box_in(field, shape.piles, least), overrun * share, cost, budget);
    }
    if (shape.piles == 1 || cost(box).seconds <= overrun * share) boxes.push_back(box);
  }
  drop_contained(boxes);
  Examples gathered;
  for (Examples& part : on_each<Examples>(
           field, boxes, seconds,
           [&](const Bounds& box, const Budget& own) { return examples_in(field, box, own); },
           budget)) {
    std::ranges::move(part.all, std::back_inserter(gathered.all));
    gathered.boxes.push_back(part.boxes.front());
  }
  std::ranges::sort(gathered.all, {}, &Example::position);
  gathered.all.erase(std::ranges::unique(gathered.all, {}, &Example::position).begin(),
                     gathered.all.end());
  return gathered;
}

std::vector<int> values_of_piles(const Field& field, double seconds, const Budget& budget) {
  const int most = std::max(20'000, 2 * shapes_of(field).front().fitted_size);
  const CostOfBounds cost = cost_of_solving(field, budget);
  const Bounds box = past_the_numbers(
      field, affordable_size(box_in(field, 1, most), seconds, cost, budget), cost, budget);
  auto found = on_each<std::vector<int>>(
      field, {box}, seconds,
      [&](const Bounds& part, const Budget& own) {
        const auto solution = solve(field.game, part, field.method, own);
        std::vector<int> values;
        for (int size = 0; size <= part.max_size; ++size) values.push_back(solution->value({size}));
        return values;
      },
      budget);
  return found.empty() ? std::vector<int>() : std::move(found.front());
}

Trial try_claim(const Field& field, const Claim& claim, const Bounds& bounds,
                const Budget& budget) {
  const Question question = question_of(field, claim, bounds);
  const Plan plan = plan_verify(field.game, question, budget);
  if (const std::string why = why_out_of_reach(plan.cost, budget); !why.empty()) {
    throw Inconclusive("checking " + describe(bounds) + " is out of reach: " + why);
  }
  // Solved apart, to tell a fault of the rules from one of the claim.
  const auto solution = solve(field.game, bounds, {plan.engine, question.measure}, budget);
  Verification result;
  try {
    result = verify(question, *solution, budget);
  } catch (const BadInput&) {
    // This throws again if the fault is the filter's.
    verify(question_of(field, parse_claim("0"), bounds), *solution, budget);
    return {.checked = {}, .counterexamples = {}, .has_fault = true};
  }
  if (!result.counts) throw Inconclusive(result.reason);
  const Verification::Counts& counts = *result.counts;
  Trial trial{{{bounds, counts.positions, counts.losing, counts.counterexamples}}, {}};
  for (const Counterexample& one : result.counterexamples) {
    trial.counterexamples.push_back({one.position, static_cast<int>(one.value)});
  }
  return trial;
}

Trial try_claim(const Field& field, const Claim& claim, const Examples& fitted, double seconds,
                const Budget& budget) {
  const std::vector<Shape> chosen = shapes_of(field);
  const double share = seconds / static_cast<double>(std::max<std::size_t>(chosen.size(), 3));
  const CostOfBounds cost = cost_of_verifying(field, claim, budget);
  std::vector<Bounds> boxes;
  for (const Shape& shape : chosen) {
    Bounds box =
        affordable_size(box_in(field, shape.piles, shape.verified_size), share, cost, budget);
    // The judge's own bounds are worth a little more.
    if (const Bounds whole = box_in(field, shape.piles, shape.verified_size);
        shape.piles == usual_piles && 3 * box.max_size > whole.max_size &&
        cost(whole).seconds <= 2 * overrun * share)
      box = whole;
    int seen = 0;
    for (const Bounds& one : fitted.boxes) {
      if (one.piles >= shape.piles) seen = std::max(seen, one.max_size);
    }
    // Several times as many positions.
    if (const int least = seen + std::max(1, 3 * seen / shape.piles / shape.piles);
        box.max_size < least) {
      box = affordable_size(box_in(field, shape.piles, least), overrun * share, cost, budget);
    }
    if (box.max_size > 0 && cost(box).seconds <= 2 * overrun * share) {
      boxes.push_back(past_the_numbers(field, box, cost, budget));
    }
  }
  drop_contained(boxes);
  Trial whole;
  for (const Trial& part : on_each<Trial>(
           field, boxes, seconds,
           [&](const Bounds& box, const Budget& own) { return try_claim(field, claim, box, own); },
           budget)) {
    std::ranges::copy(part.checked, std::back_inserter(whole.checked));
    std::ranges::copy(part.counterexamples, std::back_inserter(whole.counterexamples));
    whole.has_fault = whole.has_fault || part.has_fault;
  }
  const auto headline = std::ranges::max_element(whole.checked, {}, [&](const Checked& box) {
    const bool is_telling = box.bounds.piles <= usual_piles && box.positions >= telling_positions;
    return std::pair(is_telling || box.bounds.piles == field.piles ? box.bounds.piles : 0,
                     box.positions);
  });
  if (headline != whole.checked.end()) std::rotate(whole.checked.begin(), headline, headline + 1);
  return whole;
}

Bounds bounds_of(const Field& field, const Claim& claim, const Budget& budget) {
  const auto with_piles = [&](int piles) { return box_in(field, piles, most_stones); };
  if (field.piles) return with_piles(*field.piles);
  const CostOfBounds cost = cost_of_verifying(field, claim, budget);
  int piles = 1;
  while (piles < usual_piles && cost(with_piles(piles + 1)).seconds <= 0.5) ++piles;
  return with_piles(piles);
}

bool is_convincing(const Trial& trial, const Examples& fitted, int cost, bool has_outcomes) {
  // Where all large positions have one outcome, they bear out any list of the small ones. The claim
  // must then be short, or shorter than a list of the places where the outcome changes.
  constexpr int short_claim = 10;
  int changes = 0;
  for (std::size_t at = 1; at < fitted.all.size(); ++at)
    changes += fitted.all[at].value != fitted.all[at - 1].value ? 1 : 0;
  for (const Bounds& learned : fitted.learned) {
    const auto is_far_larger = [&](const Checked& box) {
      return box.bounds.contains(learned) &&
             roughly_count(box.bounds) >= 3 * roughly_count(learned);
    };
    if (std::ranges::none_of(trial.checked, is_far_larger)) return false;
  }
  return std::ranges::any_of(trial.checked, [&](const Checked& box) {
    Count unseen = box.positions;
    Count losses = box.losing;
    for (const Example& example : fitted.all) {
      if (!box.bounds.contains(example.position)) continue;
      --unseen;
      losses -= example.value;
    }
    return unseen >= 3 * cost && unseen * 2 >= box.positions &&
           (!has_outcomes || cost <= std::max(short_claim, changes) ||
            std::min(losses, unseen - losses) >= 2);
  });
}

}  // namespace cairn::guessing
