#include "verifier/guess/guess.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "verifier/guess/naming.hpp"
#include "verifier/guess/search.hpp"

namespace cairn::guessing {
namespace {

// By estimate.
constexpr double fitting_seconds = 0.03;
constexpr double verifying_seconds = 0.5;
constexpr double pile_seconds = 0.1;
// In the units of Search.
constexpr double full_work = 4e9;
constexpr double some_work = 1.2e9;
constexpr double little_work = 1e8;

constexpr int costliest_claim = 32;
constexpr int short_formula = 4;
constexpr int readable_table = 12;
constexpr int longest_table = 1000;
constexpr int most_refutations = 5;
constexpr std::size_t lessons_of_a_trial = 6;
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
      if (trial.is_passed()) {
        unconvincing_ = {Lead::Kind::unconvincing, claim_of(fit->phrase, wanted), field_.where,
                         std::move(trial)};
        break;
      }
      if (trial.has_fault) search_->forbid(fit->phrase);
      if (!trial.has_fault && trial.counterexamples.empty()) break;  // no bounds were in reach
      learn(trial.counterexamples);
    }
    return std::nullopt;
  }

  // After a search that failed.
  std::vector<Lead> leads() const {
    std::vector<Lead> found;
    if (unconvincing_) return {*unconvincing_};
    if (!search_) return found;
    if (auto lead = partial_rule()) found.push_back(*std::move(lead));
    if (auto lead = nearest_claim()) found.push_back(*std::move(lead));
    return found;
  }

 private:
  // The smallest few: the others are likely to be like them, and stay unseen.
  void learn(std::vector<Example> wrong) {
    std::ranges::sort(wrong, {}, &Example::position);
    wrong.erase(std::ranges::unique(wrong, {}, &Example::position).begin(), wrong.end());
    wrong.resize(std::min(wrong.size(), lessons_of_a_trial));
    for (const Example& example : wrong) {
      search_->learn(example);
      const Position& position = example.position;
      examples_.learned.push_back(
          {position.pile_count(), position.largest_pile(), position.total_stones()});
    }
  }

  Trial try_fit(const Fit& fit, Wanted wanted, double seconds) const {
    const Claim claim = claim_of(fit.phrase, wanted);
    Trial trial = try_claim(field_, claim, examples_, seconds, budget_);
    if (!trial.is_passed() || holds_up(trial, fit)) return trial;
    return try_claim(field_, claim, examples_, 4 * seconds, budget_);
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
      if (trial.is_passed()) return Lead{Lead::Kind::partial, claim, part.where, std::move(trial)};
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
    return Lead{Lead::Kind::nearest, *nearest, field_.where, std::move(trial)};
  }

  Field field_;
  const Budget& budget_;
  Examples examples_;
  std::optional<Search> search_;
  std::optional<Lead> unconvincing_;
};

Wanted wanted_of(const Field& field) {
  return field.has_outcomes() ? Wanted::losses : Wanted::values;
}

// A formula is preferred to a table of the same cost, and to any that is too long to read.
int cost_to_beat(const std::optional<Fit>& table) {
  return table ? std::min(table->cost, costliest_claim) : costliest_claim;
}

// In normal play with nothing planted, whatever the field's game is.
Field single_piles_of(const Field& field) {
  Rules rules = field.game.rules();
  rules.misere = false;
  rules.lost_at.clear();
  return {Game(rules),    {Engine::automatic, Measure::grundy}, {}, 1, field.max_size,
          field.max_total};
}

PileValues study_piles(const Field& field, const Budget& budget) {
  PileValues piles{values_of_piles(single_piles_of(field), pile_seconds, budget)};
  piles.repetition = find_repetition(piles.values);
  return piles;
}

// In x, and verified for single piles.
std::optional<Fit> formula_of(const Field& field, const PileValues& piles, double work,
                              const Budget& budget) {
  std::optional<Fit> table;
  if (piles.repetition) table = table_of_values(piles.values, *piles.repetition);
  Attempt attempt(single_piles_of(field), budget);
  auto found = attempt.search(Wanted::formula_in_x, {}, cost_to_beat(table),
                              table ? std::min(work, 2 * little_work) : work);
  if (!found && table && table->cost <= longest_table)
    found = attempt.confirm(*table, Wanted::formula_in_x);
  return found ? std::optional(found->fit) : std::nullopt;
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
std::optional<Fit> claim_of_sum(const Field& field, const PileValues& piles, double work,
                                const Budget& budget) {
  const std::optional<Fit> formula = formula_of(field, piles, work, budget);
  if (!formula) return std::nullopt;
  const Phrase value{"xor(" + formula->phrase.text + ")"};
  return Fit{field.has_outcomes() ? infix(value, "==", Binding::comparison, numeral(0)) : value,
             formula->cost + 2};
}

// Misere play and planted losses often leave a rule that reads the values of normal play.
std::vector<Fit> formulas_of_normal_play(const Field& field, const Budget& budget) {
  if (!field.game.facts().is_sum || field.piles == 1) return {};
  try {
    const auto formula = formula_of(field, study_piles(field, budget), little_work, budget);
    // The search soon reaches a short one by itself, and words it better.
    return formula && formula->cost > short_formula ? std::vector{*formula} : std::vector<Fit>();
  } catch (const BadInput&) {
    return {};  // without its planted losses, play need not end
  }
}

std::optional<Found> rule_of_one_pile(Attempt& attempt, const std::optional<PileValues>& piles,
                                      double work, const Budget& budget) {
  std::optional<Fit> ready = table_of_one_pile(attempt.field(), budget);
  if (ready) work = ready->cost > readable_table ? some_work : little_work;
  auto found = attempt.search(Wanted::losses, {}, cost_to_beat(ready), work);
  if (!found && !ready && piles) ready = claim_of_sum(attempt.field(), *piles, some_work, budget);
  return found || !ready ? found : attempt.confirm(*ready, Wanted::losses);
}

std::optional<Found> rule_of_sum(Attempt& attempt, const PileValues& piles, double work,
                                 const Budget& budget) {
  const Field& field = attempt.field();
  const std::optional<Fit> ready = claim_of_sum(field, piles, work / 2, budget);
  std::optional<Found> found;
  if (!ready) {
    found =
        attempt.search(wanted_of(field), {}, costliest_claim, field.where ? work / 2 : little_work);
  } else if (field.where || std::ranges::max(piles.values) <= 1) {
    // Only then can another form be plainer, as `total % 2 == 0` is.
    found = attempt.search(wanted_of(field), {}, cost_to_beat(ready) - 1, little_work);
  }
  return found || !ready ? found : attempt.confirm(*ready, wanted_of(field));
}

std::optional<Found> find_rule(Attempt& attempt, double work, Guess& result, const Budget& budget) {
  const Field& field = attempt.field();
  if (attempt.examples().all.size() < 2) return std::nullopt;
  if (field.game.is_sum_of_piles() && field.method.measure != Measure::distance) {
    result.piles = study_piles(field, budget);
  }
  if (field.piles == 1 && field.has_outcomes())
    return rule_of_one_pile(attempt, result.piles, work, budget);
  if (result.piles) return rule_of_sum(attempt, *result.piles, work, budget);
  return attempt.search(wanted_of(field), formulas_of_normal_play(field, budget), costliest_claim,
                        work);
}

// Looks for a rule under other constants. If it can be put in their names and holds of the
// attempt's field too, its trial there replaces `trial`.
std::optional<Naming> rule_in_the_constants(const Attempt& attempt, Trial& trial,
                                            const Budget& budget) {
  const Field& field = attempt.field();
  try {
    const std::optional<Field> telling = with_telling_constants(field);
    if (!telling) return std::nullopt;
    Attempt other(*telling, budget);
    Guess unused;
    const std::optional<Found> found = find_rule(other, some_work / 2, unused, budget);
    auto naming = found ? name_constants(*telling, found->fit.phrase.text, budget) : std::nullopt;
    if (!naming) return std::nullopt;
    Trial own = try_claim(field, parse_claim(naming->text, field.game.rules().constants),
                          attempt.examples(), verifying_seconds, budget);
    if (!own.is_passed()) return std::nullopt;
    trial = std::move(own);
    return naming;
  } catch (const BadInput&) {
    return std::nullopt;  // with those values, the rules are no game
  }
}

// Puts the bounds that were asked for first. False if the claim was not verified there; if it
// fails there, it is no lead either.
bool confirm_as_asked(const Field& asked, const Claim& claim, Trial& trial,
                      std::vector<Lead>& leads, const Budget& budget) {
  if (!asked.max_size && !asked.max_total) return true;
  const Bounds bounds = bounds_of(asked, claim, budget);
  Trial own = try_claim(asked, claim, bounds, budget);
  if (!own.counterexamples.empty()) leads.clear();
  if (!own.is_passed()) return false;
  std::erase_if(trial.checked, [&](const Checked& box) { return bounds.contains(box.bounds); });
  trial.checked.insert(trial.checked.begin(), own.checked.front());
  return true;
}

// Looks for a rule of `field` that holds of `asked` too, and notes what came of it.
void make_attempt(const Field& asked, Field field, double work, Guess& result,
                  const Budget& budget) {
  std::optional<Attempt> attempt(std::in_place, narrowed(field, budget), budget);
  if (attempt->examples().all.size() < few_examples && field.piles > 2 && field.where) {
    field.piles.reset();
    attempt.emplace(narrowed(field, budget), budget);
  }
  result.fitted = attempt->examples().boxes;
  result.fitted_positions = attempt->examples().all.size();
  std::optional<Found> found = find_rule(*attempt, work, result, budget);
  if (!found) {
    result.leads = attempt->leads();
    return;
  }
  std::optional<Naming> naming = name_constants(attempt->field(), found->fit.phrase.text, budget);
  if (!naming) naming = rule_in_the_constants(*attempt, found->trial, budget);
  if (naming) result.variants = naming->tried;
  const Claim claim =
      parse_claim(naming ? naming->text : found->fit.phrase.text, field.game.rules().constants);
  // Should the bounds that were asked for be out of reach, this is what there is to show.
  result.leads = {{Lead::Kind::smaller, claim, field.where, found->trial}};
  const bool holds = confirm_as_asked(asked, claim, found->trial, result.leads, budget);
  if (!holds) return;
  result.leads.clear();
  result.claim = claim;
  result.verified = found->trial.checked;
}

std::optional<Position> smallest_failure(const Field& field, const Claim& claim,
                                         const Budget& budget) {
  const Trial trial = try_claim(field, claim, Examples(), verifying_seconds / 2, budget);
  if (trial.counterexamples.empty()) return std::nullopt;
  return std::ranges::min(trial.counterexamples, {}, &Example::position).position;
}

// First as if the sizes had no limit, since small bounds bear out many a false rule.
void make_attempts(const Field& asked, Guess& result, const Budget& budget) {
  if (!asked.max_size && !asked.max_total)
    return make_attempt(asked, asked, full_work, result, budget);
  Field unlimited = asked;
  unlimited.max_size = unlimited.max_total = std::nullopt;
  try {
    make_attempt(asked, unlimited, full_work, result, budget);
  } catch (const BadInput&) {
    // Past its limits, it need be no game.
    result = {};
    return make_attempt(asked, asked, full_work, result, budget);
  }
  if (result.claim) return;
  Guess limited;
  make_attempt(asked, asked, some_work, limited, budget);
  if (!limited.claim) return;
  // Values may seem to repeat within small limits.
  limited.piles = result.piles;
  limited.fails_beyond = smallest_failure(unlimited, *limited.claim, budget);
  result = limited;
}

}  // namespace
}  // namespace cairn::guessing

namespace cairn {

Guess guess(const guessing::Field& field, const Budget& budget) {
  able_engines(field.game, field.method);
  Guess result;
  result.reason = why_stopped([&] { guessing::make_attempts(field, result, budget); });
  if (!result.claim && result.reason.empty()) {
    result.reason = result.fitted_positions < guessing::few_examples
                        ? "there are too few positions to tell a rule from a coincidence"
                        : "no short rule was found";
  }
  return result;
}

}  // namespace cairn
