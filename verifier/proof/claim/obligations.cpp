#include "verifier/proof/claim/obligations.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "solver/game/count.hpp"
#include "verifier/proof/claim/moves.hpp"
#include "verifier/proof/claim/terms.hpp"

namespace cairn::logic {
namespace {

// An automaton needs a carry for each pile to read `x - 1`. So if the claim does, the variables
// count the stones past the first. Either way they stand for the same positions.
std::int64_t stones_set_aside(const Claim& claim) {
  const std::vector<Term>& terms = claim.expression.terms;
  return std::ranges::any_of(terms, [&](const Term& term) {
    return term.operation == Operation::subtract && terms[term.first].is_variable(Claim::size) &&
           terms[term.second] == Term{.value = 1};
  });
}

std::string pile_name(int pile) { return fmt::format("pile{}", pile + 1); }

Truth is_position(const Row& piles, const Position& position) {
  if (std::ssize(piles) != position.pile_count()) return false;
  std::vector<Truth> has_each;
  for (const int size : position.sizes()) {
    Number count;
    for (const Number& pile : piles) count = count + indicator(equal(pile, size));
    has_each.push_back(equal(count, std::ranges::count(position.sizes(), size)));
  }
  return all_of(has_each);
}

Number room_in(const Game& game, const Row& piles) {
  std::int64_t top = 0;
  for (const Rule& rule : game.written()) {
    for (const Term& term : rule.expression.terms) {
      if (term.operation == Operation::number) top = std::max(top, term.value);
    }
  }
  Number room;
  for (const Number& size : piles) {
    room = room + choose(is_there(size), larger(Number(top) + 1 - size, 0), 0);
  }
  return room;
}

Truth descends(const Game& game, Descent descent, const Row& removed, const Row& added) {
  const Number stones = total_of(added) - total_of(removed);
  const Number piles = count_of(added) - count_of(removed);
  if (descent == Descent::stones) return below(stones, 0);
  if (descent == Descent::stones_or_split) {
    return below(stones, 0) || (equal(stones, 0) && below(0, piles));
  }
  if (descent == Descent::piles_or_stones) {
    return below(piles, 0) || (equal(piles, 0) && below(stones, 0));
  }
  if (descent == Descent::sizes) return below(largest_of(added), largest_of(removed));
  return below(room_in(game, added), room_in(game, removed));
}

// One obligation, in one order of the piles.
class Denial {
 public:
  Denial(Store& store, const Conjecture& conjecture, int count, Order order)
      : store_(store),
        conjecture_(conjecture),
        game_(conjecture.game),
        is_grundy_(conjecture.measure == Measure::grundy) {
    const bool ascends = order == Order::ascending || uses_move_lemma(game_);
    witness_ = ascends ? Picks::all : Picks::last;
    const std::int64_t aside = stones_set_aside(conjecture.claim);
    for (int pile = 0; pile < count; ++pile) {
      const auto floor = ascends && pile > 0 ? std::optional(piles_.back()) : std::nullopt;
      piles_.push_back(declare(store.variable(pile_name(pile), {1 - aside}, floor)) + aside);
    }
    for (const Position& planted : game_.rules().lost_at) {
      is_planted_ = is_planted_ || is_position(piles_, planted);
    }
  }

  Query query(const Obligation& obligation) {
    const Truth among = obligation.among ? obligation.among(piles_) : true;
    const Truth fails = formula(obligation);
    return {variables_, fails && among};
  }

 private:
  Number declare(const Number& variable) {
    variables_.push_back(variable.parts[0].first);
    return variable;
  }

  Valued claimed(const Row& piles) const { return claim_at(conjecture_.claim, piles, !is_grundy_); }
  Valued filter(const Row& piles) const {
    return conjecture_.where ? claim_at(*conjecture_.where, piles, true) : Valued{1};
  }

  // Where it is asserted, so that one pick may stand for all. At most once in a formula.
  Truth has_move(const std::function<Truth(const Successor&)>& is_wanted) {
    return !is_planted_ && some_move(store_, game_, piles_, witness_, is_wanted);
  }
  Truth has_no_move(const std::function<Truth(const Successor&)>& is_wanted) {
    return !is_planted_ && !some_move(store_, game_, piles_, Picks::all, is_wanted);
  }

  // Play is not restricted by the filter, so these speak of every position.
  Truth formula(const Obligation& obligation) {
    switch (obligation.step) {
      case Step::defined:
        return any_of({filter(piles_).faults, holds(filter(piles_)) && claimed(piles_).faults,
                       !is_planted_ && some_rule_faults(store_, game_, piles_, witness_)});
      case Step::play_ends:
        return has_move([&](const Successor& after) {
          return !descends(game_, obligation.descent, after.removed, after.added);
        });
      case Step::stays_within_piles:
        return has_move([&](const Successor& after) {
          return below(obligation.most_piles, count_of(after.piles));
        });
      case Step::filter_is_empty:
        return holds(filter(piles_));
      default:
        break;
    }
    const Truth is_asked = holds(filter(piles_));
    if (obligation.step == Step::stays_within_filter) {
      return is_asked &&
             has_move([&](const Successor& after) { return !holds(filter(after.piles)); });
    }
    return is_asked && (is_grundy_ ? of_values(obligation.step) : of_outcomes(obligation.step));
  }

  // In normal play, a claimed win without a move fails for want of a winning one.
  Truth of_outcomes(Step step) {
    const Truth loses = holds(claimed(piles_));
    const auto to_loss = [&](const Successor& after) { return holds(claimed(after.piles)); };
    const auto anywhere = [](const Successor& /*after*/) { return Truth(true); };
    const bool stuck_wins = game_.outcome_when_stuck() == Outcome::win;
    if (step == Step::right_at_the_end) {
      return (is_planted_ && !loses) || (stuck_wins ? loses && has_no_move(anywhere) : false);
    }
    if (step == Step::no_move_keeps) return loses && has_move(to_loss);
    const Truth cannot_win = !loses && has_no_move(to_loss);
    return cannot_win && (stuck_wins ? has_move(anywhere) : true);
  }

  Truth of_values(Step step) {
    const Number value = claimed(piles_).number;
    const auto to = [&](const Number& wanted) {
      return [&, wanted](const Successor& after) {
        return equal(claimed(after.piles).number, wanted);
      };
    };
    if (step == Step::right_at_the_end) return below(value, 0) || (is_planted_ && !equal(value, 0));
    if (step == Step::no_move_keeps) return has_move(to(value));
    const Number lower = declare(store_.variable("lower", {0}));
    const Truth is_lower = below(lower, value);
    return is_lower && has_no_move(to(lower));
  }

  Store& store_;
  const Conjecture& conjecture_;
  const Game& game_;
  bool is_grundy_;
  Picks witness_;
  std::vector<Ref> variables_;
  Row piles_;
  Truth is_planted_ = false;
};

}  // namespace

Wording wording_of(Step step) {
  static constexpr std::array<Wording, 8> wordings = {{
      {"defined", "the rules and the claim have a value"},
      {"play-ends", "play ends"},
      {"pile-count", "no move leads past the pile count"},
      {"filter", "no move leaves the filter"},
      {"end", "the claim is right where the game is over",
       "no value is negative, and a planted loss has 0"},
      {"no-move-keeps", "no move joins two claimed losses", "no move keeps the claimed value"},
      {"some-move-wins", "a claimed win has a move to a claimed loss",
       "each lower value is claimed after some move"},
      {"empty-filter", "the filter does not hold"},
  }};
  return wordings[std::to_underlying(step)];
}

Inquiry denial_of(const Conjecture& conjecture, const Obligation& obligation) {
  const Wording wording = wording_of(obligation.step);
  return {
      fmt::format("{}{}", wording.name, obligation.among ? ", among some" : ""),
      fmt::format("{}, pile count {}: {}. It holds if this is unsatisfiable.", wording.name,
                  obligation.count,
                  conjecture.measure == Measure::grundy ? wording.of_values : wording.of_outcomes),
      [&conjecture, obligation](Store& store, Order order) {
        return Denial(store, conjecture, obligation.count, order).query(obligation);
      },
      obligation.among != nullptr};
}

std::vector<std::int64_t> piles_of(const Conjecture& conjecture, const Example& example,
                                   int count) {
  std::vector<std::int64_t> piles(count);
  for (int pile = 0; pile < count; ++pile) {
    piles[pile] =
        (Number(example.at(pile_name(pile))) + stones_set_aside(conjecture.claim)).constant;
  }
  std::ranges::sort(piles);
  return piles;
}

Valued claim_at(const Claim& claim, const Row& piles, bool as_truth) {
  Translator terms(claim.expression, piles, [&](int slot, int pile) -> Number {
    if (slot == Claim::pile_count) return count_of(piles);
    if (slot == Claim::largest) return largest_of(piles);
    if (slot == Claim::size) return piles.at(pile);
    return slot == Claim::multiplicity ? multiplicity_of(piles, pile) : index_of(piles, pile);
  });
  return as_truth ? terms.truth(claim.root) : terms.value(claim.root);
}

}  // namespace cairn::logic
