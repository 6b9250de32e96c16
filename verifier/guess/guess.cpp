#include "verifier/guess/guess.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "verifier/guess/naming.hpp"
#include "verifier/guess/search.hpp"

namespace cairn::guessing {
namespace {

// By estimate.
constexpr double fitting_seconds = 0.1;
constexpr double verifying_seconds = 0.5;
constexpr double pile_seconds = 0.1;
// In the units of Search.
constexpr double full_work = 5e9;
constexpr double some_work = 1.2e9;
constexpr double little_work = 1e8;

constexpr int costliest_claim = 32;
constexpr int longest_table = 1000;
constexpr int most_refutations = 5;
constexpr std::size_t few_examples = 40;

struct Found {
  Fit fit;
  Trial trial;
};

// The search for a claim about one field.
class Attempt {
 public:
  Attempt(Field field, const Budget& budget)
      : field_(std::move(field)),
        budget_(budget),
        examples_(gather_examples(field_, fitting_seconds, budget)) {}

  const Field& field() const { return field_; }
  const Examples& examples() const { return examples_; }

  std::optional<Found> confirm(const Fit& fit, Wanted wanted) const {
    Trial trial = try_fit(fit, wanted, verifying_seconds);
    return holds_up(trial, fit) ? std::optional(Found{fit, std::move(trial)}) : std::nullopt;
  }

  std::optional<Found> search(Wanted wanted, std::vector<Fit> known, int most_cost, double work) {
    if (examples_.all.size() < 2) return std::nullopt;
    Vocabulary vocabulary(field_.game);
    vocabulary.known = std::move(known);
    search_.emplace(examples_.all, wanted, std::move(vocabulary), budget_);
    // Counterexamples become examples, so each claim must face larger bounds than the last did.
    double seconds = wanted == Wanted::formula_in_x ? verifying_seconds / 2 : verifying_seconds;
    for (int refuted = 0; refuted < most_refutations; ++refuted, seconds *= 1.4) {
      const std::optional<Fit> fit = search_->best_fit(most_cost, work);
      if (!fit) break;
      Trial trial = try_fit(*fit, wanted, seconds);
      if (holds_up(trial, *fit)) return Found{*fit, std::move(trial)};
      // Another claim would be as right, and no more convincing.
      if (trial.is_passed()) break;
      search_->forbid(fit->phrase);
      for (const Example& example : trial.counterexamples) search_->learn(example);
    }
    return std::nullopt;
  }

  // After a search that failed.
  std::vector<Lead> leads() const {
    std::vector<Lead> found;
    if (!search_) return found;
    if (auto lead = partial_rule()) found.push_back(*std::move(lead));
    if (auto lead = nearest_claim()) found.push_back(*std::move(lead));
    return found;
  }

 private:
  Trial try_fit(const Fit& fit, Wanted wanted, double seconds) const {
    const Claim claim = claim_of(fit.phrase, wanted);
    Trial trial = try_claim(field_, claim, examples_, seconds, budget_);
    if (!trial.is_passed() || holds_up(trial, fit)) return trial;
    return try_claim(field_, claim, examples_, 5 * seconds, budget_);
  }

  bool holds_up(const Trial& trial, const Fit& fit) const {
    return trial.is_passed() && is_convincing(trial, examples_, fit.cost, field_.has_outcomes());
  }

  std::size_t count_wrong(const Claim& claim, const std::optional<Claim>& where) const {
    budget_.check();
    return std::ranges::count_if(examples_.all, [&](const Example& example) {
      const Value kept = where ? value_at(*where, example.position.sizes()) : Value{1};
      return kept.fault != Fault::none ||
             (kept.number != 0 && !is_right_at(claim, example, field_.has_outcomes()));
    });
  }

  std::optional<Lead> partial_rule() const {
    int tries = 2;
    for (auto [where, phrase] : partial_fits(search_->pieces())) {
      if (field_.where)
        where = infix({field_.where->text, Binding::choice}, "&&", Binding::both, where);
      const Claim claim = parse_claim(phrase.text);
      Field part = field_;
      part.where = parse_claim(where.text, field_.game.rules().constants);
      if (count_wrong(claim, part.where) > 0) continue;
      Trial trial = try_claim(part, claim, examples_, verifying_seconds / 2, budget_);
      if (trial.is_passed()) return Lead{claim, part.where, std::move(trial)};
      if (--tries == 0) break;
    }
    return std::nullopt;
  }

  std::optional<Lead> nearest_claim() const {
    std::optional<Claim> nearest;
    // It must do better than to give every position the commonest value.
    std::size_t fewest =
        std::min(count_wrong(parse_claim("0"), {}), count_wrong(parse_claim("1"), {}));
    for (const Phrase& phrase : near_fits(search_->pieces())) {
      Claim claim = parse_claim(phrase.text);
      if (const std::size_t wrong = count_wrong(claim, {}); wrong < fewest) {
        fewest = wrong;
        nearest = std::move(claim);
      }
    }
    if (!nearest) return std::nullopt;
    Trial trial = try_claim(field_, *nearest, examples_, verifying_seconds / 2, budget_);
    std::erase_if(trial.checked, [](const Checked& box) { return box.counterexamples == 0; });
    if (trial.has_fault || trial.checked.empty()) return std::nullopt;
    return Lead{*nearest, field_.where, std::move(trial)};
  }

  Field field_;
  const Budget& budget_;
  Examples examples_;
  std::optional<Search> search_;
};

bool is_sum_of_piles(const Field& field) {
  const Rules& rules = field.game.rules();
  return field.game.facts().is_sum && !rules.misere && rules.lost_at.empty();
}

// A formula is preferred to a table of the same cost, and to any that is too long to read.
int cost_to_beat(const std::optional<Fit>& table) {
  return table ? std::min(table->cost, costliest_claim) : costliest_claim;
}

// In normal play with nothing planted, whatever the field's game is.
PileValues study_piles(const Field& field, double work, const Budget& budget) {
  Rules rules = field.game.rules();
  rules.misere = false;
  rules.lost_at.clear();
  const Field single{Game(rules),    {Engine::automatic, Measure::grundy}, {}, 1, field.max_size,
                     field.max_total};
  PileValues piles{values_of_piles(single, pile_seconds, budget)};
  piles.repetition = find_repetition(piles.values);
  if (work == 0) return piles;
  std::optional<Fit> table;
  if (piles.repetition) table = table_of_values(piles.values, *piles.repetition);
  Attempt attempt(single, budget);
  auto found = attempt.search(Wanted::formula_in_x, {}, cost_to_beat(table),
                              table ? std::min(work, 2 * little_work) : work);
  if (!found && table && table->cost <= longest_table)
    found = attempt.confirm(*table, Wanted::formula_in_x);
  if (found) piles.formula = found->fit;
  return piles;
}

// The losses of one pile as a table, if they repeat.
std::optional<Fit> table_of_one_pile(const Field& field, const Budget& budget) {
  const std::vector<int> losses = values_of_piles(field, pile_seconds, budget);
  const std::optional<Repetition> repetition = find_repetition(losses);
  if (!repetition) return std::nullopt;
  const Fit table = table_of_losses(losses, *repetition);
  return table.cost <= longest_table ? std::optional(table) : std::nullopt;
}

// By the Sprague-Grundy theorem, which only suggests it: it is verified like any other claim.
std::optional<Fit> claim_of_sum(const Field& field, const std::optional<PileValues>& piles) {
  if (!piles || !piles->formula) return std::nullopt;
  const Phrase value{"xor(" + piles->formula->phrase.text + ")"};
  return Fit{field.has_outcomes() ? infix(value, "==", Binding::comparison, numeral(0)) : value,
             piles->formula->cost + 2};
}

std::optional<Found> find_rule(Attempt& attempt, double work, Guess& result, const Budget& budget) {
  const Field& field = attempt.field();
  const Wanted wanted = field.has_outcomes() ? Wanted::losses : Wanted::values;
  const bool has_one_loser = field.piles == 1 && field.has_outcomes();
  const bool is_sum = is_sum_of_piles(field) && field.method.measure != Measure::distance;
  if (is_sum) result.piles = study_piles(field, has_one_loser ? 0 : work / 2, budget);

  std::vector<Fit> known;
  if (!is_sum && field.game.facts().is_sum && field.piles != 1) {
    try {
      const PileValues normal = study_piles(field, little_work, budget);
      if (normal.formula) known.push_back(*normal.formula);
    } catch (const BadInput&) {
      // Without its planted losses, play need not end.
    }
  }
  // This is taken unless the search finds a cheaper claim.
  std::optional<Fit> ready =
      has_one_loser ? table_of_one_pile(field, budget) : claim_of_sum(field, result.piles);
  if (ready) work = ready->cost > 12 && has_one_loser ? some_work : little_work;
  if (!ready && is_sum && !has_one_loser && !field.where) work = std::min(work, some_work / 2);
  // Of a sum with more than two values, no other form is plainer.
  const bool is_plainest = ready && is_sum && field.piles != 1 && !field.where &&
                           std::ranges::max(result.piles->values) > 1;
  std::optional<Found> found;
  if (!is_plainest) {
    found = attempt.search(wanted, known, cost_to_beat(ready) - (field.piles == 1 ? 0 : 1), work);
  }
  if (!found && !ready && is_sum && has_one_loser) {
    result.piles = study_piles(field, some_work, budget);
    ready = claim_of_sum(field, result.piles);
  }
  return found || !ready ? found : attempt.confirm(*ready, wanted);
}

// Puts the bounds that were asked for first. False if the claim fails there.
bool confirm_as_asked(const Field& asked, const Claim& claim, Trial& trial, const Budget& budget) {
  if (!asked.max_size && !asked.max_total) return true;
  const Bounds bounds = bounds_of(asked, claim, budget);
  Trial own = try_claim(asked, claim, bounds, budget);
  if (!own.is_passed()) return false;
  std::erase_if(trial.checked, [&](const Checked& box) { return bounds.contains(box.bounds); });
  trial.checked.insert(trial.checked.begin(), own.checked.front());
  return true;
}

// Looks for a rule of `field` that holds of `asked` too, and notes what came of it.
void make_attempt(const Field& asked, Field field, double work, Guess& result,
                  const Budget& budget) {
  std::optional<Attempt> attempt(std::in_place, field, budget);
  if (attempt->examples().all.size() < few_examples && field.piles > 2 && field.where) {
    field.piles.reset();
    attempt.emplace(field, budget);
  }
  result.fitted = attempt->examples().boxes;
  result.fitted_positions = attempt->examples().all.size();
  std::optional<Found> found = find_rule(*attempt, work, result, budget);
  if (!found) {
    if (result.leads.empty()) result.leads = attempt->leads();
    return;
  }
  std::string text = found->fit.phrase.text;
  if (std::optional<Naming> naming = name_constants(field, text, budget)) {
    text = naming->text;
    result.variants = naming->tried;
  }
  const Claim claim = parse_claim(text, field.game.rules().constants);
  // Should the bounds that were asked for be out of reach, this is what there is to show.
  result.leads = {{claim, field.where, found->trial}};
  const bool holds = confirm_as_asked(asked, claim, found->trial, budget);
  if (!holds) return;
  result.leads.clear();
  result.claim = claim;
  result.verified = found->trial.checked;
}

}  // namespace
}  // namespace cairn::guessing

namespace cairn {

Guess guess(const guessing::Field& field, const Budget& budget) {
  able_engines(field.game, field.method);
  Guess result;
  result.reason = why_stopped([&] {
    guessing::Field unlimited = field;
    unlimited.max_size = unlimited.max_total = std::nullopt;
    const bool is_limited = field.max_size || field.max_total;
    try {
      guessing::make_attempt(field, unlimited, guessing::full_work, result, budget);
    } catch (const BadInput&) {
      if (!is_limited) throw;  // past its limits, it need be no game
    }
    if (!result.claim && is_limited) {
      guessing::make_attempt(field, field, guessing::some_work, result, budget);
    }
  });
  if (!result.claim && result.reason.empty()) {
    result.reason = result.fitted_positions < guessing::few_examples
                        ? "there are too few positions to tell a rule from a coincidence"
                        : "no short rule was found";
  }
  return result;
}

}  // namespace cairn
