#include "verifier/guess/sample.hpp"

#include <algorithm>
#include <map>
#include <random>

namespace cairn::guessing {

std::vector<Example> draw_sample(std::span<const Example> examples,
                                 std::span<const Example> telling, bool has_outcomes) {
  constexpr std::size_t most_telling = sample_rows / 2;
  constexpr int many_piles = 7;
  std::vector<Example> sample = {examples.front()};
  const auto latest = telling.last(std::min(telling.size(), most_telling));
  sample.insert(sample.end(), latest.begin(), latest.end());

  std::map<std::pair<int, int>, std::vector<const Example*>> kinds;
  for (const Example& example : examples) {
    const int piles = std::min(example.position.pile_count(), many_piles);
    if (piles > 0) kinds[{piles, has_outcomes ? example.value : 0}].push_back(&example);
  }
  std::mt19937 random(1);
  for (std::size_t round = 0; sample.size() < sample_rows && round < sample_rows; ++round) {
    for (auto& [kind, left] : kinds) {
      if (left.empty() || sample.size() == sample_rows) continue;
      // In turn: the smallest that is left, one of the smaller, and any two.
      const std::size_t among = round % 4 == 0 ? 1 : left.size() / (round % 4 == 1 ? 8 : 1);
      const auto chosen = left.begin() + random() % std::max<std::size_t>(among, 1);
      sample.push_back(**chosen);
      left.erase(chosen);
    }
  }
  for (std::size_t row = 1; sample.size() < sample_rows; ++row) sample.push_back(sample[row]);
  return sample;
}

}  // namespace cairn::guessing
