#include "verifier/contest/cases/breeder.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "verifier/contest/cases/patterns.hpp"
#include "verifier/contest/cases/small_cases.hpp"

namespace cairn {
namespace {

constexpr std::int64_t most_bred_piles = 8;
constexpr std::size_t shelf_room = 8;
constexpr int seed_proposals = 200;
constexpr int proposals_per_shelf = 60;
constexpr int most_bare_shelves = 8;
constexpr std::size_t most_joined_parts = 1000;  // different ones

int digits_of(std::int64_t size) { return static_cast<int>(std::bit_width<std::uint64_t>(size)); }

// Larger piles in about the same proportions. Both parents are ascending.
Sizes scaled_child(const Sizes& parent, const Sizes& other, Dice& dice) {
  Sizes child = parent;
  const std::size_t kind = dice.below(4);
  // No size passes 10^18, so nine times one still fits.
  const std::int64_t factor = dice.one_in(2) ? 2 : dice.between(3, 9);
  const std::int64_t offset = dice.one_in(2) ? 0 : dice.between(-factor, factor);
  for (std::size_t pile = 0; pile < child.size(); ++pile) {
    std::int64_t& size = child[pile];
    if (kind == 0) size = 2 * size + dice.between(0, 1);
    if (kind == 1) size = factor * size + offset;
    if (kind == 2) size += other[pile] + (offset == 0 ? 0 : dice.between(-1, 1));
    if (kind == 3) size = 2 * size + dice.between(-3, 3);
  }
  return child;
}

// One pile takes the new size. Its equals, one other, or all the others may change alike.
Sizes moved_child(Sizes child, std::int64_t size, Dice& dice) {
  const std::size_t moved = dice.below(child.size());
  const std::size_t partner = dice.below(child.size());
  const std::int64_t old = child[moved];
  const std::size_t kind = dice.below(5);
  for (std::size_t pile = 0; pile < child.size(); ++pile) {
    const bool follows = pile == moved || kind == 0 || (kind == 1 && child[pile] == old) ||
                         (kind == 2 && pile == partner);
    if (follows) {
      child[pile] += size - old;
    } else if (kind == 3 && pile == partner) {
      child[pile] ^= size ^ old;
    }
  }
  return child;
}

}  // namespace

Breeder::Breeder(Outcome wanted, const Referee& referee, const CaseBounds& bounds, Dice& dice,
                 const Budget& budget)
    : wanted_(wanted),
      referee_(referee),
      bounds_(bounds),
      dice_(dice),
      pulse_(budget),
      numbers_(referee.game().numbers()) {
  std::erase_if(numbers_, [&](std::int64_t number) { return number > bounds.max_size; });
}

std::optional<Case> Breeder::accept(Sizes piles) {
  pulse_.step(4 * piles.size() + 4);
  if (!bounds_.contains(piles)) return std::nullopt;
  const Ruling ruling = referee_.rule_on(piles);
  if (ruling.fault != Fault::none) {
    fault_ = ruling.fault;
    met_fault_ = true;
  }
  if (!ruling.has_answer() || ruling.outcome != wanted_) return std::nullopt;
  return Case{std::move(piles), wanted_, ruling.kind == Ruling::Kind::by_claim, &referee_};
}

void Breeder::shelve(Shelves& shelves, SizesView piles) {
  Sizes sizes = ascending_sizes(piles);
  std::vector<Sizes>& shelf = shelves[digits_of(sizes.back())];
  if (std::ranges::contains(shelf, sizes)) return;
  (shelf.size() < shelf_room ? shelf.emplace_back() : dice_.pick(shelf)) = std::move(sizes);
}

const Sizes* Breeder::parent_up_to(const Shelves& shelves, int digits) {
  for (; digits > 0; --digits) {
    if (!shelves[digits].empty()) return &dice_.pick(shelves[digits]);
  }
  return nullptr;
}

// Starts from the smallest cases of the count, and climbs one binary digit at a time.
Breeder::Shelves& Breeder::shelves_of(std::int64_t count) {
  const auto [entry, is_new] = shelves_.try_emplace(count);
  Shelves& shelves = entry->second;
  if (!is_new) return shelves;
  const auto sow = [&](Sizes piles) {
    if (const auto found = accept(std::move(piles))) shelve(shelves, found->piles);
  };
  int sown = 0;
  for_each_small_position({count, bounds_.max_size, bounds_.max_total, count}, [&](Sizes sizes) {
    sow(std::move(sizes));
    return ++sown < seed_proposals;
  });
  const std::int64_t ceiling = bounds_.fullest(count);
  for (sown = 0; sown < seed_proposals / 4; ++sown) {
    sow(patterned_piles(count, {1, dice_.any_magnitude(ceiling)}, dice_));
  }
  for (int digits = 2, bare = 0; digits <= digits_of(ceiling) && bare < most_bare_shelves;
       ++digits) {
    const Interval sizes{1LL << (digits - 1), std::min<std::int64_t>(ceiling, (1LL << digits) - 1)};
    for (int tries = 0; tries < proposals_per_shelf && shelves[digits].size() < 2; ++tries) {
      breed(shelves, sizes);
    }
    bare = shelves[digits].empty() ? bare + 1 : 0;
  }
  return shelves;
}

std::optional<Case> Breeder::breed(Shelves& shelves, Interval sizes) {
  const std::int64_t size = dice_.between(sizes.least, sizes.most);
  const bool scales = dice_.one_in(2);
  const int digits = digits_of(size) - (scales ? 1 : 0);
  const Sizes* parent = parent_up_to(shelves, digits);
  if (parent == nullptr) return std::nullopt;
  const Sizes* other = parent_up_to(shelves, digits - static_cast<int>(dice_.below(3)));
  auto found = accept(scales ? scaled_child(*parent, other != nullptr ? *other : *parent, dice_)
                             : moved_child(*parent, size, dice_));
  if (found) shelve(shelves, found->piles);
  return found;
}

// Tries other sizes for the last pile.
std::optional<Case> Breeder::repair(Sizes piles, Interval sizes) {
  std::int64_t& last = piles.back();
  last = dice_.between(sizes.least, sizes.most);
  const auto step = [&] { last = last < sizes.most ? last + 1 : 1; };
  if (const auto values = referee_.pile_values(); !values.empty() && wanted_ == Outcome::loss) {
    if (!bounds_.contains(piles)) return std::nullopt;
    int others = values[last];
    for (const std::int64_t size : piles) others ^= values[size];
    for (int tries = 0; tries < 2000 && values[last] != others; ++tries) step();
    return accept(std::move(piles));
  }
  const std::int64_t most_tries = std::clamp<std::int64_t>(400 / std::ssize(piles), 2, 32);
  for (std::int64_t tries = 0; tries < std::min(most_tries, sizes.most) && !met_fault_; ++tries) {
    if (auto found = accept(piles)) return found;
    step();
  }
  return std::nullopt;
}

// Cases of a few piles side by side: as many of them as fit, or one and sizes in equal groups.
Sizes Breeder::join(std::int64_t count, Interval sizes) {
  Sizes piles;
  std::vector<Sizes> parts;
  const std::int64_t group = dice_.one_in(3) ? std::array{2, 3, 4, 6, 12}[dice_.below(5)] : 0;
  for (int misses = 0; std::ssize(piles) < count && misses < 20;) {
    const std::int64_t room = count - std::ssize(piles);
    if (group > 0 && !piles.empty()) {
      if (room < group) break;
      piles.insert(piles.end(), group, dice_.between(sizes.least, sizes.most));
      continue;
    }
    const Sizes* part = nullptr;
    if (parts.size() >= most_joined_parts && room > most_bred_piles) {
      part = &dice_.pick(parts);
    } else {
      Shelves& shelves = shelves_of(dice_.between(1, std::min(room, most_bred_piles)));
      breed(shelves, sizes);
      part = parent_up_to(shelves, digits_of(sizes.most));
      if (part != nullptr) parts.push_back(*part);
    }
    misses = part == nullptr ? misses + 1 : 0;
    if (part != nullptr) piles.insert(piles.end(), part->begin(), part->end());
  }
  return piles;
}

std::optional<Case> Breeder::attempt(Way way, std::int64_t count, Interval sizes) {
  switch (way) {
    case Way::pattern:
      return accept(patterned_piles(count, sizes, dice_));
    case Way::multiples:
      return accept(near_multiples(count, numbers_, bounds_.fullest(count), dice_));
    case Way::repair:
      return repair(patterned_piles(count, sizes, dice_), sizes);
    case Way::breed: {
      Shelves& shelves = shelves_of(count);
      std::optional<Case> found;
      for (int tries = 0; tries < 6 && !found; ++tries) found = breed(shelves, sizes);
      return found;
    }
    case Way::join:
      break;
  }
  Sizes piles = join(count, sizes);
  return 2 * std::ssize(piles) > count ? accept(std::move(piles)) : std::nullopt;
}

std::optional<Case> Breeder::find(std::int64_t count) {
  const bool is_few = count <= std::max(most_bred_piles, bounds_.least_piles);
  std::vector ways = {Way::pattern, Way::repair, is_few ? Way::breed : Way::join};
  if (!numbers_.empty()) ways.push_back(Way::multiples);
  Records& records = records_[is_few ? 0 : 1];
  const auto promise = [&](Way way) {
    return records[std::to_underlying(way)].finds / records[std::to_underlying(way)].tries;
  };
  // Twice the fair share of a total, so that about half the proposals fit where it binds.
  const std::int64_t ceiling =
      std::min(bounds_.max_size, (is_few ? 2 : 1) * bounds_.fullest(count));
  Interval sizes = draw_size_range(ceiling, dice_);
  for (int tries = 0; tries < (is_few ? 6 : 12); ++tries) {
    double chance = dice_.fraction() *
                    std::transform_reduce(ways.begin(), ways.end(), 0.0, std::plus(), promise);
    const Way* way = ways.data();
    while (way != &ways.back() && (chance -= promise(*way)) > 0) ++way;

    met_fault_ = false;
    std::optional<Case> found = attempt(*way, count, sizes);
    Record& record = records[std::to_underlying(*way)];
    record = {record.tries + 1, record.finds + (found ? 1 : 0)};
    if (found) return found;
    if (met_fault_) {
      // First so low that a total fits in 64 bits, and then lower.
      sizes = {
          1, sizes.most > INT64_MAX / count ? INT64_MAX / count : dice_.any_magnitude(sizes.most)};
    } else if (tries % 3 == 2) {
      sizes = draw_size_range(ceiling, dice_);
    }
  }
  return std::nullopt;
}

}  // namespace cairn
