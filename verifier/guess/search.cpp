#include "verifier/guess/search.hpp"

#include <algorithm>
#include <utility>

namespace cairn::guessing {
namespace {

constexpr int costliest_term = 13;
constexpr int cost_of_empty_case = 3;
constexpr std::size_t lessons_of_a_start = 12;
// A start that has a fit goes on looking for a cheaper one until it has done this much.
constexpr double polishing_work = 1.5e8;

Phrase with_empty_case(const Phrase& phrase, int value, bool has_outcomes) {
  Phrase is_empty{"n == 0", Binding::comparison};
  if (!has_outcomes) return conditional(is_empty, numeral(value), phrase);
  if (value != 0)
    return phrase.text == "0" ? is_empty : infix(is_empty, "||", Binding::either, phrase);
  Phrase has_piles{"n > 0", Binding::comparison};
  return phrase.text == "1" ? has_piles : infix(has_piles, "&&", Binding::both, phrase);
}

}  // namespace

Claim claim_of(const Phrase& phrase, Wanted wanted) {
  return parse_claim(wanted == Wanted::formula_in_x ? "xor(" + phrase.text + ")" : phrase.text);
}

bool is_right_at(const Claim& claim, const Example& example, bool has_outcomes) {
  const auto [number, fault] = value_at(claim, example.position.sizes());
  return fault == Fault::none && (has_outcomes && number != 0 ? 1 : number) == example.value;
}

Search::Search(std::vector<Example> examples, Wanted wanted, Vocabulary vocabulary,
               const Budget& budget)
    : examples_(std::move(examples)),
      wanted_(wanted),
      vocabulary_(std::move(vocabulary)),
      budget_(budget) {
  if (wanted == Wanted::formula_in_x) {
    std::erase_if(examples_, [](const Example& one) { return one.position.pile_count() == 0; });
  }
}

std::optional<Fit> Search::examine(Fit fit) {
  const bool has_outcomes = wanted_ == Wanted::losses;
  Claim claim = claim_of(fit.phrase, wanted_);
  const auto is_wrong = [&](const Example& example) {
    spent_ += 100;
    return !is_right_at(claim, example, has_outcomes);
  };
  spent_ += 20'000;
  if (const Example& first = examples_.front();
      first.position.pile_count() == 0 && is_wrong(first)) {
    fit = {with_empty_case(fit.phrase, first.value, has_outcomes), fit.cost + cost_of_empty_case};
    claim = claim_of(fit.phrase, wanted_);
  }
  if (forbidden_.contains(fit.phrase.text) || std::ranges::any_of(telling_, is_wrong)) {
    return std::nullopt;
  }
  const auto wrong = std::ranges::find_if(examples_, is_wrong);
  if (wrong == examples_.end()) return fit;
  telling_.push_back(*wrong);
  return std::nullopt;
}

std::optional<Fit> Search::best_fit(int most_cost, double work) {
  const bool has_outcomes = wanted_ == Wanted::losses;
  std::optional<Fit> best;
  double last_work = work;
  for (bool is_stale = true; is_stale && (!pieces_ || spent_ < last_work);) {
    const std::size_t told = telling_.size();
    pieces_.reset();
    pieces_ = std::make_unique<Pieces>(draw_sample(examples_, telling_, has_outcomes), has_outcomes,
                                       wanted_ == Wanted::formula_in_x, vocabulary_, budget_);
    // Long claims wait until short ones of costlier terms have had their turn.
    const auto limit = [&] {
      if (telling_.size() >= told + lessons_of_a_start) return -1;
      return std::min(most_cost, 4 * pieces_->cost_reached() - 2);
    };
    const FitVisitor visit = [&](const Fit& fit) {
      if (auto right = examine(fit); right && right->cost <= most_cost) {
        if (!best)
          last_work = std::min(work, std::max(spent_, polishing_work) + polishing_work / 2);
        most_cost = right->cost - 1;
        best = std::move(right);
      }
      return limit();
    };
    do {
      budget_.report("guessing", std::min(spent_ / work, 1.0));
      const double before = pieces_->work();
      // Half of what is left stays for joining, and for a fresh start.
      pieces_->grow(before + (last_work - spent_) / 2);
      const bool is_cut_short = pieces_->work() - before >= (last_work - spent_) / 2;
      spent_ += pieces_->work() - before;
      spent_ += join_pieces(*pieces_, limit(), last_work - spent_, visit, budget_);
      is_stale = telling_.size() > told;
      if (is_cut_short) break;
    } while (!is_stale && spent_ < last_work &&
             pieces_->cost_reached() < std::min(most_cost, costliest_term));
  }
  return best;
}

}  // namespace cairn::guessing
