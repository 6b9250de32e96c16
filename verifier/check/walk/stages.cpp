#include "verifier/check/walk/stages.hpp"

#include <algorithm>

namespace cairn {
namespace {

// ORs `count` bits, from bit `from` of one list, in at bit `to` of another.
void copy_bits(const std::vector<SaidBits>& source, std::size_t from, std::size_t count,
               std::vector<SaidBits>& target, std::size_t to) {
  while (count > 0) {
    const std::size_t taken = std::min({count, 64 - from % 64, 64 - to % 64});
    target[to / 64] |= source[from / 64].with([&](std::uint64_t bits) {
      return (bits >> from % 64 & ~std::uint64_t{0} >> (64 - taken)) << to % 64;
    });
    from += taken;
    to += taken;
    count -= taken;
  }
}

}  // namespace

Stages::Stages(const FlatClaim& flat, const Bounds& bounds, const Tails& tails, double room,
               const Budget& budget)
    : bounds_(bounds),
      tails_(tails),
      budget_(budget),
      pulse_(budget),
      fold_(flat.claim, budget),
      remembered_(bounds.piles + 1, {StateSet(fold_.width()), {}, room / bounds.piles}),
      passing_(bounds.piles + 1) {}

Stage& Stages::stage_for(State state, int piles) {
  auto& [states, stages, room] = remembered_[piles];
  if (const std::uint32_t known = states.find(state); known != HashIndex::absent) {
    return stages[known];
  }
  Stage* stage = &passing_[piles];
  if (room > 0) {
    states.number_of(state, budget_);
    stage = &stages.emplace_back();
    const std::size_t sizes =
        piles == 1 ? 0 : std::min(bounds_.max_size, bounds_.max_total / piles);
    stage->next.resize(sizes * (piles - 1));
    stage->endings.resize(sizes);
    const std::size_t tails = piles <= tails_.longest() ? tails_.count(piles, 1) : 0;
    const std::size_t bytes = 200 + 24 * state.size() + 8 * sizes * piles + tails / 2;
    room -= static_cast<double>(bytes);
  }
  stage->piles = piles;
  stage->state.assign(state.begin(), state.end());
  forget_bits(*stage);
  return *stage;
}

Stage& Stages::follow(Stage& stage, int size, int multiplicity) {
  const std::size_t at = static_cast<std::size_t>(size - 1) * (stage.piles - 1) + multiplicity - 1;
  const bool has_link = at < stage.next.size();
  if (has_link && stage.next[at] != nullptr) return *stage.next[at];
  Stage& next = stage_for(fold_.step(stage.state, size, multiplicity), stage.piles - multiplicity);
  if (has_link && &next != &passing_[next.piles]) stage.next[at] = &next;
  return next;
}

Said Stages::ending(Stage& stage, int size) {
  const bool is_kept = size <= std::ssize(stage.endings);
  if (is_kept && stage.endings[size - 1]) return *stage.endings[size - 1];
  const Said said = said_by(fold_.finish(fold_.step(stage.state, size, stage.piles), size));
  if (is_kept) stage.endings[size - 1] = static_cast<std::int8_t>(said);
  pulse_.step();
  return said;
}

void Stages::forget_bits(Stage& stage) const {
  if (stage.least > stage.most) return;
  const std::size_t first = tails_.before(stage.piles, stage.least) / 64;
  const std::size_t last = (tails_.before(stage.piles, stage.most + 1) - 1) / 64;
  std::fill_n(&stage.bits[first], last - first + 1, SaidBits());
  stage.most = stage.least - 1;
}

void Stages::extend(Stage& stage, int least, int most) {
  stage.bits.resize(tails_.count(stage.piles, 1) / 64 + 1);
  // The sizes that are known have no gap, and a wide one is not worth filling.
  if (std::max(least - stage.most, stage.least - most) > most - least + 64) forget_bits(stage);
  if (stage.least > stage.most) {
    stage.least = least;
    stage.most = least - 1;
  }
  fill(stage, least, stage.least - 1);
  fill(stage, stage.most + 1, most);
  stage.least = std::min(stage.least, least);
  stage.most = std::max(stage.most, most);
}

void Stages::fill(Stage& stage, int least, int most) {
  Said said = 0;
  for (int size = least; size <= most; ++size) {
    if (size == least || fold_.reads_sizes()) said = ending(stage, size);
    std::size_t at = tails_.before(stage.piles, size);
    stage.bits[at / 64] |= SaidBits::of(said, std::uint64_t{1} << at % 64);
    ++at;
    // The longer the first run, the earlier its tails.
    for (int rest = 1; rest < stage.piles && size < bounds_.max_size; ++rest) {
      Stage& next = follow(stage, size, stage.piles - rest);
      ask(next, size + 1, bounds_.max_size);
      const std::size_t count = tails_.count(rest, size + 1);
      copy_bits(next.bits, tails_.before(rest, size + 1), count, stage.bits, at);
      at += count;
      pulse_.step();
    }
  }
}

}  // namespace cairn
