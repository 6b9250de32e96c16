#include "verifier/proof/published/small_games.hpp"

#include "solver/budget/errors.hpp"
#include "solver/solve.hpp"

namespace cairn::proof {

SmallGames play_small_games(const std::vector<Step>& steps, Domain domain, const Budget& budget) {
  const std::unique_ptr<Solution> solution = solve(Rules(), domain, Engine::reference, budget);
  SmallGames games{domain, 0, std::vector<std::optional<Position>>(steps.size())};
  const auto play = [&](Piles sizes) {
    budget.check();
    const Position position(sizes);
    const Row<int> piles(sizes.begin(), sizes.end());
    if ((solution->outcome(position) == Outcome::loss) != is_paired(piles)) {
      throw Inconclusive("the reference engine contradicts the theorem at " + to_string(position));
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (games.first_faults[i] || !steps[i].covers(position.pile_count())) continue;
      if (steps[i].fault(piles, budget)) games.first_faults[i] = position;
    }
    ++games.positions;
    return true;
  };
  for_each_layer({domain.piles, domain.max_total, domain.max_total},
                 [&](Layer layer) { return for_each_position(layer, domain.max_total, play); });
  return games;
}

}  // namespace cairn::proof
