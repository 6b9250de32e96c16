// Says who wins a case, for one setting of a problem's constants.
//
// Every expected answer comes from here, and from one of three sources: a solution of the bounds;
// for a sum of piles, the xor of the heap engine's values for single piles; or the problem's claim.
// Where the claim has no value, as when a total overflows, there is no answer.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "verifier/claim/claim.hpp"
#include "verifier/contest/key/problem.hpp"

namespace cairn {

struct Ruling {
  enum class Kind {
    by_search,     // or by the claim, at a position where it was verified to equal search
    by_claim,      // alone
    filtered_out,  // the problem does not pose this case
    no_value,      // the claim or the filter has none
  };

  Kind kind = Kind::by_search;
  Outcome outcome = Outcome::loss;
  Fault fault = Fault::none;

  bool has_answer() const { return kind == Kind::by_search || kind == Kind::by_claim; }
};

// Call search() or check_claim() before asking for a ruling. It is then safe from several threads.
class Referee {
 public:
  // Throws BadInput if the rules, the claim or the filter are malformed.
  Referee(const Problem& problem, Setting setting);

  // Of search() for these bounds. It is infinite where that throws BeyondSearch.
  Cost cost_of_search(const CaseBounds& bounds, const Budget& budget) const;
  void search(const CaseBounds& bounds, const Budget& budget);
  void search(std::span<const Position> positions, const Budget& budget);

  // See claim_check.hpp.
  void check_claim(const Problem& problem, double seconds, const Budget& budget);

  // The piles are in any order, and may be empty.
  Ruling rule_on(SizesView piles) const;
  bool passes_filter(SizesView piles) const;

  const Setting& setting() const { return setting_; }
  const Game& game() const { return game_; }
  const std::vector<Bounds>& checked() const { return checked_; }

  // Null unless whole positions were solved.
  const Solution* solution() const { return solution_.get(); }

  // Of each size from 0, for a sum of piles that was searched pile by pile. Otherwise empty.
  std::span<const int> pile_values() const { return pile_values_; }

 private:
  bool searches_pile_by_pile(const CaseBounds& bounds, const Budget& budget) const;
  Ruling ruling_of_claim(SizesView ascending) const;

  Setting setting_;
  Game game_;
  Engine engine_;
  std::optional<Claim> claim_;
  std::optional<Claim> where_;
  std::unique_ptr<Solution> solution_;
  std::vector<int> pile_values_;
  std::vector<Bounds> checked_;
};

// The non-empty piles, ascending.
Sizes ascending_sizes(SizesView piles);

}  // namespace cairn
