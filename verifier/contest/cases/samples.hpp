// Seeded cases from the full bounds, half of them losses.
//
// Uniform piles are almost never a loss, so a program that always claims a win would pass them. The
// losses are drawn from the solver's own losing set where that can be done, and are bred otherwise.
// The wins are chosen to look like losses. Most cases are narrow, since those are cheap and fail
// readably; wide ones reach up to the most piles.
#pragma once

#include <deque>
#include <unordered_set>
#include <vector>

#include "verifier/contest/cases/breeder.hpp"

namespace cairn {

inline constexpr std::int64_t most_narrow_piles = 20;

// Each list starts with its extremes.
struct Sample {
  std::vector<Case> wins;
  std::vector<Case> losses;

  // In a random order, except that the first of each list are among the first `opening`.
  std::vector<Case> shuffled(Dice& dice, std::size_t opening = 0) &&;
};

enum class Repeats { allowed, avoided };

class Sampler {
 public:
  // Where repeats are avoided no case is drawn twice, nor a position while others can be found.
  Sampler(const AnswerKey& key, Dice& dice, Repeats repeats, const Budget& budget);

  // `count` cases, or fewer if they run out. If one outcome does, the other makes up for it.
  Sample narrow(std::size_t count);

  bool has_wide_cases() const { return key_.bounds().piles > narrow_.piles; }

  // Up to `count` cases of any width, with at most `piles` piles among them, narrowest first.
  std::vector<Case> wide(std::size_t count, std::int64_t piles);

  // `count` cases with the most piles, or very nearly.
  std::vector<Case> widest(std::size_t count);

  // Up to `count` narrow cases that each hold a pile of size 0, shuffled.
  std::vector<Case> with_empty_piles(std::size_t count);

  // Counts a case as drawn.
  void remember(const Case& one) { seen_.insert(hash_of(one)); }

  // Why the claim or the filter had no value for some proposals, which were left out.
  Fault fault() const;

 private:
  struct Source {
    const Referee& referee;
    Breeder losses;
    Breeder wins;
    std::vector<Position> uniform_losses = {};
  };

  Source& pick_source();
  void draw_uniform_losses(std::size_t count);
  std::optional<Case> propose_loss();
  std::optional<Case> propose_win(Cases losses);
  std::optional<Case> win_near(const Case& loss);
  void fill(std::vector<Case>& cases, std::size_t count,
            const std::function<std::optional<Case>()>& propose);
  bool keep(std::vector<Case>& cases, Case one, bool needs_new_position);
  void add_wide(std::vector<Case>& cases, std::int64_t piles);

  const AnswerKey& key_;
  CaseBounds narrow_;
  Dice& dice_;
  Repeats repeats_;
  const Budget& budget_;
  std::deque<Source> sources_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace cairn
