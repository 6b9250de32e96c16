#include "verifier/contest/cases/samples.hpp"

#include <algorithm>

#include "verifier/contest/cases/patterns.hpp"

namespace cairn {
namespace {

// Patterns may supply this share of the losses. They find those with many equal or outermost
// piles, which uniform draws hardly ever do.
constexpr std::size_t losses_per_patterned_loss = 8;

// So many proposals in a row without a win are taken to mean that there is none.
constexpr int most_fruitless_proposals = 1000;

// Mostly shuffled, but a program may also go wrong on sorted piles, or on a pattern left intact.
void arrange_piles(std::vector<int>& piles, Dice& dice) {
  const std::size_t choice = dice.below(16);
  if (choice == 0) std::ranges::sort(piles, std::greater());
  if (choice > 1) dice.shuffle(piles);
}

std::vector<Case> uniform_losses(std::size_t count, const Bounds& bounds, const Solution& solution,
                                 Dice& dice, const Budget& budget) {
  std::vector<Case> losses;
  losses.reserve(count);
  for (const Position& loss : solution.draw_losses(
           count, bounds, [&] { return dice.fraction(); }, budget)) {
    losses.push_back({{loss.sizes().begin(), loss.sizes().end()}, Outcome::loss});
  }
  return losses;
}

}  // namespace

std::vector<Case> Sample::shuffled(Dice& dice) && {
  wins.insert(wins.end(), std::move_iterator(losses.begin()), std::move_iterator(losses.end()));
  dice.shuffle(wins);
  return std::move(wins);
}

Sample draw_sample(std::size_t count, const Bounds& bounds, const Solution& solution, Dice& dice,
                   const Budget& budget) {
  const Bounds tight = bounds.tightened();
  budget.reserve(static_cast<double>(count) * (2 * sizeof(Case) + sizeof(int) * tight.piles));
  std::vector<Case> uniform = uniform_losses(count / 2, tight, solution, dice, budget);
  const std::size_t wanted_wins = count - uniform.size();

  Sample sample;
  Pulse pulse(budget);
  // Keeps the piles if they are legal and there is room for their outcome. True for a win.
  const auto propose = [&](std::vector<int> piles, std::size_t wanted_losses) {
    pulse.step(1 + piles.size());
    if (!is_legal_case(piles, tight)) return false;
    Case proposal = solved_case(std::move(piles), solution);
    const bool wins = proposal.outcome == Outcome::win;
    std::vector<Case>& kept = wins ? sample.wins : sample.losses;
    if (kept.size() < (wins ? wanted_wins : wanted_losses)) {
      arrange_piles(proposal.piles, dice);
      kept.push_back(std::move(proposal));
    }
    return wins;
  };
  for (std::vector<int>& piles : extreme_piles(tight)) propose(std::move(piles), uniform.size());
  for (const Position& planted : solution.rules().lost_at) {
    propose({planted.sizes().begin(), planted.sizes().end()}, uniform.size());
  }
  for (int fruitless = 0;
       sample.wins.size() < wanted_wins && fruitless < most_fruitless_proposals;) {
    const bool near_loss = !uniform.empty() && dice.below(2) == 0;
    const bool wins = propose(near_loss ? near_miss(uniform[dice.below(uniform.size())].piles, dice)
                                        : patterned_piles(tight, dice),
                              uniform.size() / losses_per_patterned_loss);
    fruitless = wins ? 0 : fruitless + 1;
  }

  const std::size_t wanted_losses = count - sample.wins.size();
  if (wanted_losses > uniform.size()) {
    uniform = uniform_losses(wanted_losses, tight, solution, dice, budget);
  }
  for (; sample.losses.size() < wanted_losses && !uniform.empty(); uniform.pop_back()) {
    pulse.step(uniform.back().piles.size());
    arrange_piles(uniform.back().piles, dice);
    sample.losses.push_back(std::move(uniform.back()));
  }
  return sample;
}

std::vector<Case> draw_with_empty_piles(std::size_t count, const Bounds& bounds,
                                        const Solution& solution, Dice& dice,
                                        const Budget& budget) {
  std::vector<Case> cases = {solved_case({0}, solution)};
  if (bounds.piles == 1 || count < 2) return cases;
  const Bounds with_room{bounds.piles - 1, bounds.max_size, bounds.max_total};
  for (Case& one : draw_sample(count - 1, with_room, solution, dice, budget).shuffled(dice)) {
    budget.check();
    // An empty pile is no part of the game, so the outcome stays.
    one.piles.resize(dice.between(static_cast<int>(one.piles.size()) + 1, bounds.piles));
    dice.shuffle(one.piles);
    cases.push_back(std::move(one));
  }
  dice.shuffle(cases);
  return cases;
}

}  // namespace cairn
