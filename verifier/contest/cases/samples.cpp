#include "verifier/contest/cases/samples.hpp"

#include <algorithm>

#include "verifier/contest/cases/patterns.hpp"

namespace cairn {
namespace {

// Even where losses can be drawn uniformly, this share is bred. That finds those with many equal or
// outermost piles, which uniform draws hardly ever do.
constexpr std::size_t losses_per_bred_loss = 8;
constexpr std::size_t wins_per_fingerprint = 24;

// Without a diagram, a uniform draw lists every loss.
constexpr double most_positions_to_draw_from = 1e7;

// So many proposals in a row that bring nothing new are taken to mean that there is nothing.
constexpr std::size_t most_fruitless_proposals = 300;
constexpr std::size_t most_proposals_per_case = 30;

// Mostly shuffled, but a program may also go wrong on sorted piles, or on a pattern left intact.
void arrange_piles(Sizes& piles, Dice& dice) {
  const std::size_t choice = dice.below(16);
  if (choice == 0) std::ranges::sort(piles, std::greater());
  if (choice > 1) dice.shuffle(piles);
}

}  // namespace

std::vector<Case> Sample::shuffled(Dice& dice, std::size_t opening) && {
  std::vector<Case> first;
  std::vector<Case> rest;
  rest.reserve(wins.size() + losses.size());
  for (std::vector<Case>* cases : {&wins, &losses}) {
    for (std::size_t at = 0; at < cases->size(); ++at) {
      (at < opening / 2 ? first : rest).push_back(std::move((*cases)[at]));
    }
    *cases = std::vector<Case>();
  }
  dice.shuffle(first);
  dice.shuffle(rest);
  rest.insert(rest.begin(), std::move_iterator(first.begin()), std::move_iterator(first.end()));
  return rest;
}

Sampler::Sampler(const AnswerKey& key, Dice& dice, Repeats repeats, const Budget& budget)
    : key_(key), narrow_(key.bounds()), dice_(dice), repeats_(repeats), budget_(budget) {
  narrow_.piles = std::clamp(most_narrow_piles, narrow_.least_piles, narrow_.piles);
  for (const Referee& referee : key.referees()) {
    sources_.push_back({referee, Breeder(Outcome::loss, referee, key.bounds(), dice, budget),
                        Breeder(Outcome::win, referee, key.bounds(), dice, budget)});
  }
}

Fault Sampler::fault() const {
  for (const Source& source : sources_) {
    for (const Fault fault : {source.losses.fault(), source.wins.fault()}) {
      if (fault != Fault::none) return fault;
    }
  }
  return Fault::none;
}

// Half the time it leans to the small constants, under which most sizes show the most of a game.
Sampler::Source& Sampler::pick_source() {
  if (sources_.size() == 1 || dice_.one_in(2)) return dice_.pick(sources_);
  return sources_[dice_.any_magnitude(std::ssize(sources_)) - 1];
}

bool Sampler::keep(std::vector<Case>& cases, Case one, bool needs_new_position) {
  arrange_piles(one.piles, dice_);
  if (repeats_ == Repeats::avoided) {
    const Case sorted{.piles = ascending_sizes(one.piles), .referee = one.referee};
    const bool is_new_position = seen_.insert(~hash_of(sorted)).second;
    if (needs_new_position && !is_new_position) return false;
    if (!seen_.insert(hash_of(one)).second) return false;
  }
  cases.push_back(std::move(one));
  return true;
}

void Sampler::fill(std::vector<Case>& cases, std::size_t count,
                   const std::function<std::optional<Case>()>& propose) {
  Pulse pulse(budget_);
  for (const bool needs_new_position : {true, false}) {
    std::size_t left = most_proposals_per_case * count + 10 * most_fruitless_proposals;
    for (std::size_t fruitless = 0;
         cases.size() < count && fruitless < most_fruitless_proposals && left > 0; --left) {
      pulse.step(32);
      std::optional<Case> next = propose();
      fruitless = next && keep(cases, std::move(*next), needs_new_position) ? 0 : fruitless + 1;
    }
  }
}

void Sampler::draw_uniform_losses(std::size_t count) {
  const Bounds bounds = narrow_.searchable_part();
  const bool are_few =
      roughly_count(bounds) * static_cast<double>(sources_.size()) <= most_positions_to_draw_from;
  for (Source& source : sources_) {
    const Solution* solution = source.referee.solution();
    if (solution == nullptr ||
        (!are_few && able_engines(solution->game(), {}).front() != Engine::diagram)) {
      continue;
    }
    source.uniform_losses = solution->draw_losses(
        count / sources_.size() + 1, bounds, [&] { return dice_.fraction(); }, budget_);
  }
}

std::optional<Case> Sampler::propose_loss() {
  Source& source = pick_source();
  if (source.uniform_losses.empty() || dice_.one_in(losses_per_bred_loss)) {
    return source.losses.find(dice_.between(narrow_.least_piles, narrow_.piles));
  }
  const Piles drawn = source.uniform_losses.back().sizes();
  std::optional<Case> loss = posed_case({drawn.begin(), drawn.end()}, source.referee, narrow_);
  source.uniform_losses.pop_back();
  return loss;
}

std::optional<Case> Sampler::win_near(const Case& loss) {
  const CaseBounds& bounds = std::ssize(loss.piles) > narrow_.piles ? key_.bounds() : narrow_;
  for (int tries = 0; tries < 3; ++tries) {
    auto near = posed_case(near_miss(loss.piles, bounds.max_size, dice_), *loss.referee, bounds);
    if (near && near->outcome == Outcome::win) return near;
  }
  return std::nullopt;
}

std::optional<Case> Sampler::propose_win(Cases losses) {
  if (!losses.empty() && dice_.one_in(2)) return win_near(dice_.pick(losses));
  Source& source = pick_source();
  const std::int64_t count = dice_.between(narrow_.least_piles, narrow_.piles);
  if (count < 4 || !dice_.one_in(wins_per_fingerprint / 2)) return source.wins.find(count);
  auto twins = posed_case(halves_with_one_fingerprint(count / 2, narrow_.max_size, dice_),
                          source.referee, narrow_);
  return twins && twins->outcome == Outcome::win ? twins : std::nullopt;
}

Sample Sampler::narrow(std::size_t count) {
  budget_.reserve(static_cast<double>(count) * static_cast<double>(150 + 4 * narrow_.piles));
  Sample sample;
  const auto add_known = [&](Sizes piles, const Referee& referee, std::size_t room) {
    if (std::optional<Case> one = posed_case(std::move(piles), referee, key_.bounds())) {
      std::vector<Case>& cases = one->outcome == Outcome::win ? sample.wins : sample.losses;
      if (cases.size() < room) keep(cases, std::move(*one), true);
    }
  };
  for (const Position& planted : key_.problem().rules.lost_at) {
    add_known({planted.sizes().begin(), planted.sizes().end()}, sources_[0].referee, count / 2);
  }
  // The first comes with the largest constants too.
  const Referee* referee = &sources_.back().referee;
  for (Sizes& piles : extreme_piles(narrow_)) {
    add_known(std::move(piles), *referee, std::min(count / 2, 2 + count / 10));
    referee = &dice_.pick(sources_).referee;
  }

  draw_uniform_losses(repeats_ == Repeats::avoided ? count : count / 2);
  fill(sample.losses, count / 2, [&] { return propose_loss(); });
  const std::size_t losses = sample.losses.size();
  fill(sample.wins, count - losses, [&] { return propose_win(sample.losses); });
  if (losses == count / 2) {
    fill(sample.losses, count - sample.wins.size(), [&] { return propose_loss(); });
  }
  for (Source& source : sources_) source.uniform_losses = std::vector<Position>();
  return sample;
}

// Adds a loss after a win and a win after a loss, or whichever can be found.
void Sampler::add_wide(std::vector<Case>& cases, std::int64_t piles) {
  budget_.reserve(24.0 * static_cast<double>(piles));
  Source& source = pick_source();
  const bool wants_a_win = !cases.empty() && cases.back().outcome == Outcome::loss;
  std::optional<Case> next;
  if (!wants_a_win) {
    next = source.losses.find(piles);
  } else if (const auto last = std::ssize(cases.back().piles);
             last < piles + 1 && 2 * last > piles && !dice_.one_in(3)) {
    next = win_near(cases.back());
  }
  if (!next) next = source.wins.find(piles);
  if (!next && wants_a_win) next = source.losses.find(piles);
  if (next) keep(cases, std::move(*next), false);
}

std::vector<Case> Sampler::wide(std::size_t count, std::int64_t piles) {
  std::vector<std::int64_t> widths;
  for (std::size_t tries = 0; has_wide_cases() && tries < count; ++tries) {
    const std::int64_t most = key_.bounds().piles - narrow_.piles;
    // With a few piles to spare, since a near miss may add one.
    const std::int64_t width =
        narrow_.piles + (most < 200 ? dice_.between(1, most) : dice_.any_magnitude(most));
    if (width + 1 > piles) break;
    piles -= width + 1;
    widths.push_back(width);
  }
  std::ranges::sort(widths);
  std::vector<Case> cases;
  for (const std::int64_t width : widths) add_wide(cases, width);
  return cases;
}

std::vector<Case> Sampler::widest(std::size_t count) {
  std::vector<Case> cases;
  if (!has_wide_cases() || count == 0) return cases;
  const CaseBounds& bounds = key_.bounds();
  const auto add_corner = [&](std::int64_t size, const Source& source) {
    auto corner = posed_case(Sizes(bounds.piles, size), source.referee, bounds);
    if (corner) keep(cases, std::move(*corner), false);
  };
  add_corner(bounds.fullest(bounds.piles), sources_.back());
  if (count >= 4) add_corner(1, sources_.front());
  // Some games have losses with every other pile count only.
  for (std::size_t at = cases.size(); at < count; ++at) {
    add_wide(cases, bounds.piles - (at % 6 >= 4 ? 1 : 0));
  }
  return cases;
}

std::vector<Case> Sampler::with_empty_piles(std::size_t count) {
  std::vector<Case> cases;
  const auto add = [&](Sizes piles, const Referee& referee) {
    dice_.shuffle(piles);
    std::optional<Case> one = posed_with_empty_piles(std::move(piles), referee, key_);
    if (one && cases.size() < count) keep(cases, std::move(*one), false);
  };
  add(Sizes(narrow_.least_piles, 0), sources_[0].referee);
  const std::int64_t most = std::min(key_.problem().bounds.piles, narrow_.piles + 1);
  for (Case& one : Sampler(key_, dice_, repeats_, budget_).narrow(count).shuffled(dice_)) {
    budget_.check();
    if (std::ssize(one.piles) < most) {
      one.piles.resize(dice_.between(std::ssize(one.piles) + 1, most));
    } else {
      dice_.pick(one.piles) = 0;
    }
    add(std::move(one.piles), *one.referee);
  }
  dice_.shuffle(cases);
  return cases;
}

}  // namespace cairn
