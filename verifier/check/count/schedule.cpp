#include "verifier/check/count/schedule.hpp"

namespace cairn {

void Schedule::run(std::size_t states, const std::function<void()>& fold,
                   const std::function<void(int, int)>& fill) {
  const auto tables = static_cast<int>(groups_.size());
  // A table takes an edge from each group with as many piles or more, and a new group costs several
  // edges. This visits each, from the top down, with the work so far.
  const auto for_each_table = [&](auto visit) {
    std::size_t sources = 0;
    std::size_t work = 0;
    for (int piles = tables - 1; piles >= 0; --piles) {
      sources += groups_[piles];
      visit(piles, work += sources + 4 * groups_[piles]);
    }
    return work;
  };
  const std::size_t all = for_each_table([](int /*piles*/, std::size_t /*work*/) {});
  pulse_.step(all);
  if (all < 5000 || budget_.threads() == 1) {  // not worth waking a thread
    fold();
    return fill(0, tables - 1);
  }

  // Folding many states ties up a thread. Smaller tasks let the others make up for it.
  const std::size_t tasks = std::size_t{states > 100 ? 3U : 1U} * budget_.threads();
  std::vector<int> cuts = {tables};
  std::size_t before = 0;
  for_each_table([&](int piles, std::size_t work) {
    const bool is_past_share = (before + work) * tasks > 2 * all * cuts.size();
    if (is_past_share && before > 0) cuts.push_back(piles + 1);
    before = work;
  });
  cuts.push_back(0);
  budget_.parallel_for(cuts.size(), [&](std::size_t task) {
    task == 0 ? fold() : fill(cuts[task], cuts[task - 1] - 1);
  });
}

}  // namespace cairn
