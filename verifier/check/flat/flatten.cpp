#include "verifier/check/flat/flatten.hpp"

#include <algorithm>
#include <map>

#include "verifier/check/flat/ranges.hpp"

namespace cairn {
namespace {

constexpr std::int64_t most_guesses = 1 << 16;

class Flattener {
 public:
  explicit Flattener(const Bounds& bounds) : bounds_(bounds) {}

  std::optional<FlatClaim> flatten(const Check& check, Measure measure) {
    const int claim = copy(check.claim);
    int root = measure == Measure::outcome ? add({Operation::unequal, claim, number(0)})
                                           : add({Operation::maximum, claim, number(-1)});
    if (check.where != nullptr) {
      root = add({Operation::choose, copy(*check.where), root, number(left_out)});
    }
    for (const auto& [truth, guess] : guessed_) {
      root = add(
          {Operation::choose, add({Operation::equal, truth, guess}), root, number(wrong_guess)});
    }
    flat_.claim.root = root;
    return folds_ ? std::optional(std::move(flat_)) : std::nullopt;
  }

 private:
  Expression& target() { return flat_.claim.expression; }

  int add(Term term) {
    const auto [entry, is_new] = indexes_.try_emplace(term, target().terms.size());
    if (is_new) target().terms.push_back(term);
    return entry->second;
  }
  int number(std::int64_t value) { return add({.value = value}); }
  int variable(int slot) { return add({.operation = Operation::variable, .value = slot}); }

  int gather(const Aggregate& aggregate) {
    std::vector<Aggregate>& known = target().aggregates;
    const auto index = std::ranges::find(known, aggregate) - known.begin();
    if (index == Fold::most_aggregates) return give_up();
    if (index == std::ssize(known)) known.push_back(aggregate);
    return add({.operation = Operation::aggregate, .value = index});
  }

  int give_up() {
    folds_ = false;
    return number(0);
  }

  int copy(const Claim& claim) {
    source_ = &claim.expression;
    for (std::vector<int>& copies : copies_) copies.assign(source_->terms.size(), -1);
    return copy(claim.root, false);
  }

  // `inside` says whether the copy is for the body of an aggregate.
  int copy(int at, bool inside) {
    int& known = copies_[inside ? 1 : 0][at];
    if (known >= 0) return known;
    Term term = source_->terms[at];
    if (term.operation == Operation::pile) return known = copy_pile(term.first, inside);
    if (term.operation == Operation::aggregate || term.is_variable(Claim::largest)) {
      const int whole = term.operation == Operation::aggregate
                            ? copy_aggregate(source_->aggregates[term.value])
                            : add(term);
      return known = inside ? guess_at(whole, range_of(whole)) : whole;
    }
    const std::array operands = {&term.first, &term.second, &term.third};
    for (int* operand : std::span(operands).first(operand_count(term.operation))) {
      *operand = copy(*operand, inside);
    }
    if (term.operation == Operation::entry || term.operation == Operation::member) {
      std::vector<int> list = source_->lists[term.value];
      for (int& item : list) item = copy(item, inside);
      term.value = std::ssize(target().lists);
      target().lists.push_back(std::move(list));
    }
    return known = add(term);
  }

  int copy_aggregate(Aggregate aggregate) {
    aggregate.body = copy(aggregate.body, true);
    if (aggregate.kind != Aggregate::Kind::mex) return gather(aggregate);
    // A mex is at most the pile count. The test for 0 is always there, and is read first, so a
    // fault in the body stays one.
    const Range body = range_of(aggregate.body);
    const std::int64_t most = std::clamp(body ? body->most : INT64_MAX, std::int64_t{0},
                                         std::int64_t{std::max(bounds_.piles, 1) - 1});
    int mex = number(most + 1);
    for (std::int64_t value = most; value >= 0 && folds_; --value) {
      const int is_met =
          gather({Aggregate::Kind::any, add({Operation::equal, aggregate.body, number(value)})});
      mex = add({Operation::choose, is_met, mex, number(value)});
    }
    return mex;
  }

  int copy_pile(int index, bool inside) {
    if (reads_one_pile(index)) return give_up();
    const int piles = variable(Claim::pile_count);
    const int wanted = copy(index, true);
    const int is_negative = add({Operation::less, wanted, number(0)});
    const int from_smallest =
        add({Operation::choose, is_negative, add({Operation::add, wanted, piles}), wanted});
    const int is_here = add({Operation::equal, variable(Claim::index), from_smallest});
    const int size = gather({Aggregate::Kind::sum,
                             add({Operation::choose, is_here, variable(Claim::size), number(0)})});
    const int exists = add({Operation::within, wanted, add({Operation::negate, piles}),
                            add({Operation::subtract, piles, number(1)})});
    const Range sizes = range_of(size) ? Range({0, bounds_.max_size}) : Range();
    return add({Operation::choose, exists, inside ? guess_at(size, sizes) : size,
                add({Operation::divide, number(1), number(0)})});
  }

  // Whether a term of the source reads x, m or i, other than through an aggregate of its own.
  bool reads_one_pile(int at) const {
    std::vector<bool> is_read(at + 1);
    for (is_read[at] = true; at >= 0; --at) {
      const Term& term = source_->terms[at];
      if (!is_read[at] || term.operation == Operation::aggregate) continue;
      if (term.operation == Operation::variable && term.value >= Claim::size) return true;
      source_->for_each_operand(at, [&](int operand) { is_read[operand] = true; });
    }
    return false;
  }

  Range range_of(int term) const { return ranges_within(flat_.claim, bounds_)[term]; }

  // The guesses are the digits of one number, each in the base of its range.
  int guess_at(int truth, const Range& range) {
    if (const auto known = guessed_.find(truth); known != guessed_.end()) return known->second;
    const __int128_t values = range ? __int128_t{range->most} - range->least + 1 : 0;
    if (values <= 0 || values * flat_.guesses > most_guesses) return give_up();
    const int digits = add({Operation::divide, variable(Fold::guess), number(flat_.guesses)});
    const int digit = add({Operation::remainder, digits, number(static_cast<int>(values))});
    flat_.guesses *= static_cast<int>(values);
    return guessed_[truth] = add({Operation::add, digit, number(range->least)});
  }

  Bounds bounds_;
  FlatClaim flat_;
  bool folds_ = true;
  std::map<Term, int> indexes_;
  std::map<int, int> guessed_;  // from a term to the guess at it
  const Expression* source_ = nullptr;
  std::array<std::vector<int>, 2> copies_;  // by term of the source: outside, inside
};

}  // namespace

std::optional<FlatClaim> flatten(const Check& check, Measure measure) {
  return Flattener(check.bounds.tightened()).flatten(check, measure);
}

}  // namespace cairn
