#include "verifier/proof/claim/moves.hpp"

#include <algorithm>

#include "verifier/proof/claim/terms.hpp"

namespace cairn::logic {
namespace {

// One rule on one pick of the piles, with a variable for each choice and each result.
class Play {
 public:
  Play(Store& store, const Rule& rule, const Row& piles, const std::vector<int>& picked)
      : store_(store), rule_(rule), piles_(piles) {
    for (int pile = 0; pile < std::ssize(piles); ++pile) {
      if (!std::ranges::contains(picked, pile)) others_.push_back(piles[pile]);
    }
    for (const int pile : picked) after_.removed.push_back(piles[pile]);
    Translator terms = translator(0);
    for (const Rule::Choice& choice : rule.choices) make_choice(terms, choice);
    if (rule.guard) conditions_.push_back(holds(read(terms.truth(*rule.guard))));
    make_results(terms);
  }

  Truth faults() const { return exists(variables_, any_of(faults_)); }

  // Only once, and not beside faults().
  Truth reaches(const std::function<Truth(const Successor&)>& is_wanted) {
    if (all_of(conditions_) == false) return false;
    for (Number& size : after_.added) size = as_size(size);
    after_.piles = rule_.rest ? Row() : others_;
    after_.piles.insert(after_.piles.end(), after_.added.begin(), after_.added.end());
    conditions_.push_back(is_wanted(after_));
    return exists(variables_, all_of(conditions_));
  }

 private:
  Translator translator(std::int64_t copy) const {
    return {rule_.expression, others_, [this, copy](int slot, int other) -> Number {
              if (slot == Rule::pile_count) return std::ssize(piles_);
              if (slot == Rule::total) return total_of(piles_);
              if (slot == Rule::smallest) return smallest_of(piles_);
              if (slot == Rule::largest) return largest_of(piles_);
              if (slot == Rule::distinct) return distinct_of(piles_);
              if (slot == Rule::other) return others_.at(other);
              if (slot == Rule::copy) return copy;
              const int choice = slot - rule_.slot_of_choice(0);
              if (choice < 0) return after_.removed[slot - Rule::first_picked];
              return chosen_.at(choice).at(rule_.choices[choice].is_each ? other : 0);
            }};
  }

  // A fault counts only where the choices so far can be made.
  Valued read(const Valued& valued, Truth is_read = true) {
    if (valued.faults != false) faults_.push_back(all_of(conditions_) && is_read && valued.faults);
    return valued;
  }

  Number fresh(std::string_view stem, std::optional<std::int64_t> most) {
    if (most && *most <= 0) return 0;
    Number variable = store_.variable(store_.fresh_name(stem), {0, most});
    variables_.push_back(variable.parts[0].first);
    return variable;
  }

  void make_choice(Translator& terms, const Rule::Choice& choice) {
    Row values;
    std::vector<Truth> are_members;
    for (int other = 0; other < (choice.is_each ? std::ssize(others_) : 1); ++other) {
      Row set;
      for (const int term : choice.set.terms) {
        set.push_back(read(terms.value(term, choice.is_each ? other : Translator::no_pile)).number);
      }
      const auto [value, is_member] = member_of(choice.set.kind, set);
      values.push_back(value);
      are_members.push_back(is_member);
    }
    chosen_.push_back(values);
    conditions_.push_back(all_of(are_members));
  }

  std::pair<Number, Truth> member_of(Set::Kind kind, const Row& set) {
    if (kind == Set::Kind::range) {
      const Number value = set[0] + fresh("c", (set[1] - set[0]).span().most);
      return {value, at_most(value, set[1])};
    }
    if (kind == Set::Kind::divisors) {
      const Number value = fresh("c", set[0].span().most);
      return {value, divides(value, set[0])};
    }
    const Number index = fresh("c", std::ssize(set) - 1);
    Number value = set.back();
    for (auto at = std::ssize(set) - 2; at >= 0; --at)
      value = choose(equal(index, at), set[at], value);
    return {value, true};
  }

  // Every result is evaluated, so a fault counts even where another result is negative.
  void make_results(Translator& terms) {
    std::vector<Truth> are_legal;
    for (const Rule::Result& result : rule_.results) {
      if (!result.copies) {
        after_.added.push_back(read(terms.value(result.size)).number);
        continue;
      }
      const Number copies = read(terms.value(*result.copies)).number;
      if (!copies.span().is_at_most(most_cases))
        refuse_to_translate("an unbounded count of copies");
      are_legal.push_back(at_most(0, copies));
      for (std::int64_t copy = 0; copy < *copies.span().most; ++copy) {
        const Truth is_made = below(copy, copies);
        after_.added.push_back(
            choose(is_made, read(translator(copy).value(result.size), is_made).number, 0));
      }
    }
    for (int other = 0; rule_.rest && other < std::ssize(others_); ++other) {
      after_.added.push_back(read(terms.value(*rule_.rest, other)).number);
    }
    if (rule_.rest) after_.removed.insert(after_.removed.end(), others_.begin(), others_.end());
    conditions_.push_back(all_of(are_legal));
  }

  // A natural variable equals the result only if the move is legal.
  Number as_size(const Number& result) {
    const bool is_plain =
        result.is_constant() || (result.parts.size() == 1 && result.parts[0].second == 1 &&
                                 result.parts[0].first->kind == Kind::variable);
    if (is_plain && result.span().is_at_least(0)) return result;
    const std::int64_t least = result.span().is_at_least(1) ? 1 : 0;
    Number size = fresh("y", (result - least).span().most) + least;
    conditions_.push_back(equal(size, result));
    return size;
  }

  Store& store_;
  const Rule& rule_;
  const Row& piles_;
  Row others_;
  std::vector<Row> chosen_;
  std::vector<Ref> variables_;
  std::vector<Truth> conditions_;
  std::vector<Truth> faults_;
  Successor after_;
};

// The largest piles come first, since winning moves tend to use them.
void for_each_pick(int piles, int wanted, Picks picks, std::vector<int>& picked,
                   const std::function<void()>& visit) {
  if (std::ssize(picked) == wanted) return visit();
  for (int pile = piles - 1; pile >= 0; --pile) {
    if (std::ranges::contains(picked, pile)) continue;
    picked.push_back(pile);
    for_each_pick(piles, wanted, picks, picked, visit);
    picked.pop_back();
    if (picks == Picks::last) return;
  }
}

Truth some_play(Store& store, const Game& game, const Row& piles, Picks picks,
                const std::function<Truth(Play&)>& is_wanted) {
  if (piles.empty()) return false;
  std::vector<Truth> plays;
  for (const Rule& rule : game.written()) {
    std::vector<int> picked;
    for_each_pick(static_cast<int>(piles.size()), rule.picked, picks, picked, [&] {
      Play play(store, rule, piles, picked);
      plays.push_back(is_wanted(play));
    });
  }
  return any_of(plays);
}

// The move lemma: ascending s reaches ascending t exactly when t has fewer stones and
// t[j + 1] >= s[j]. So only t[0] can be empty, and the two cases are put apart.
Truth some_move_by_lemma(Store& store, const Row& piles, bool empties_a_pile,
                         const std::function<Truth(const Successor&)>& is_wanted) {
  Row after;
  std::vector<Ref> variables;
  std::vector<Truth> conditions;
  for (std::size_t pile = empties_a_pile ? 1 : 0; pile < piles.size(); ++pile) {
    const auto floor = after.empty() ? std::nullopt : std::optional(after.back());
    after.push_back(store.variable(store.fresh_name("t"), {1}, floor));
    variables.push_back(after.back().parts[0].first);
    if (pile > 0) conditions.push_back(at_most(piles[pile - 1], after.back()));
  }
  conditions.push_back(below(total_of(after), total_of(piles)));
  const Truth wanted = is_wanted({after, piles, after});
  // Taking the smallest pile whole is always a move.
  if (wanted == true && empties_a_pile) return true;
  conditions.push_back(wanted);
  return exists(variables, all_of(conditions));
}

}  // namespace

Truth some_move(Store& store, const Game& game, const Row& piles, Picks picks,
                const std::function<Truth(const Successor&)>& is_wanted) {
  if (uses_move_lemma(game) && !piles.empty()) {
    const Truth keeping = some_move_by_lemma(store, piles, false, is_wanted);
    return keeping || some_move_by_lemma(store, piles, true, is_wanted);
  }
  return some_play(store, game, piles, picks, [&](Play& play) { return play.reaches(is_wanted); });
}

Truth some_rule_faults(Store& store, const Game& game, const Row& piles, Picks picks) {
  return some_play(store, game, piles, picks, [](Play& play) { return play.faults(); });
}

}  // namespace cairn::logic
