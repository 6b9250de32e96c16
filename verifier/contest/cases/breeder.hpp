// Finds cases of one outcome, however rare it is, knowing nothing of who wins.
//
// Among sizes up to 10^18 a random case is hardly ever a loss. But the losses of a game with a rule
// have some structure, so large ones can be bred from small ones: scale one and nudge it, add two,
// change several piles alike, or put many side by side. Each way only makes proposals, and the
// referee decides. The ways that work for this game are tried more often.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "verifier/contest/cases/case.hpp"
#include "verifier/contest/key/dice.hpp"

namespace cairn {

class Breeder {
 public:
  // All three references must outlive it.
  Breeder(Outcome wanted, const Referee& referee, const CaseBounds& bounds, Dice& dice,
          const Budget& budget);

  // A case of `count` piles or a few less, unless a limited effort finds none.
  std::optional<Case> find(std::int64_t count);

  // Whether the claim or the filter had no value for some proposal, and why.
  Fault fault() const { return fault_; }

 private:
  enum class Way { pattern, multiples, repair, breed, join };
  struct Record {
    double tries = 1;
    double finds = 1;
  };
  using Records = std::array<Record, 5>;  // by way
  // The cases found with one pile count, ascending, by the binary digits of their largest pile.
  using Shelves = std::array<std::vector<Sizes>, 61>;

  std::optional<Case> accept(Sizes piles);
  std::optional<Case> attempt(Way way, std::int64_t count, Interval sizes);
  std::optional<Case> repair(Sizes piles, Interval sizes);
  std::optional<Case> breed(Shelves& shelves, Interval sizes);
  Sizes join(std::int64_t count, Interval sizes);

  Shelves& shelves_of(std::int64_t count);
  void shelve(Shelves& shelves, SizesView piles);
  const Sizes* parent_up_to(const Shelves& shelves, int digits);

  Outcome wanted_;
  const Referee& referee_;
  const CaseBounds& bounds_;
  Dice& dice_;
  Pulse pulse_;
  Sizes numbers_;  // of the rules, that a pile can reach
  std::map<std::int64_t, Shelves> shelves_;
  std::array<Records, 2> records_;  // for few and for many piles
  Fault fault_ = Fault::none;
  bool met_fault_ = false;  // in the last attempt
};

}  // namespace cairn
