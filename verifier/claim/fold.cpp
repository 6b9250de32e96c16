#include "verifier/claim/fold.hpp"

#include <algorithm>

#include "solver/expression/gather.hpp"

namespace cairn {
namespace {

// A state is these two words, then one for each aggregate.
constexpr std::size_t place_word = 0;   // n << 48 | the guess << 16 | the next pile's index
constexpr std::size_t faults_word = 1;  // a bit for each aggregate
constexpr std::size_t first_aggregate = 2;

constexpr std::size_t most_remembered_shares = 1 << 16;

std::uint64_t hash_of(State state) {
  std::uint64_t hash = 0;
  for (const std::int64_t word : state) hash = mix_hash(hash, word);
  return hash;
}

Bindings bindings_at(std::int64_t place) {
  return {{place >> 48, 0, 0, 0, place & 0xffff, place >> 16 & 0xffffffff}};
}

}  // namespace

Fold::Fold(const Claim& claim, const Budget& budget)
    : claim_(claim),
      budget_(budget),
      pulse_(budget),
      reads_pile_count_(claim.expression.reads_variable(claim.root, Claim::pile_count)),
      reads_largest_(claim.expression.reads_variable(claim.root, Claim::largest)),
      next_(first_aggregate + claim.expression.aggregates.size()) {
  for (const Aggregate& aggregate : claim.expression.aggregates) {
    reads_index_.push_back(claim.expression.reads_variable(aggregate.body, Claim::index));
    any_reads_index_ = any_reads_index_ || reads_index_.back();
    any_reads_size_ =
        any_reads_size_ || claim.expression.reads_variable(aggregate.body, Claim::size);
  }
}

State Fold::start(int pile_count, int guessed) {
  next_[place_word] =
      (reads_pile_count_ ? std::int64_t{pile_count} << 48 : 0) | std::int64_t{guessed} << 16;
  next_[faults_word] = 0;
  for (std::size_t at = 0; at < claim_.expression.aggregates.size(); ++at) {
    next_[first_aggregate + at] = of_no_piles(claim_.expression.aggregates[at]);
  }
  return next_;
}

Fold::Share Fold::share_of(std::size_t aggregate, Run run) const {
  const Aggregate& wanted = claim_.expression.aggregates[aggregate];
  Bindings bindings = bindings_at(run.place);
  bindings.variables[Claim::size] = run.size;
  bindings.variables[Claim::multiplicity] = run.multiplicity;
  const int piles = wanted.kind == Aggregate::Kind::distinct ? 1 : run.multiplicity;
  Gatherer gatherer(wanted);
  Value value;
  for (int pile = 0; pile < piles; ++pile, ++bindings.variables[Claim::index]) {
    if (pile == 0 || reads_index_[aggregate])
      value = evaluate(claim_.expression, wanted.body, bindings);
    gatherer.add(value);
  }
  return {gatherer.amount(), gatherer.fault()};
}

std::span<const Fold::Share> Fold::shares_of(Run run) {
  const std::size_t count = claim_.expression.aggregates.size();
  std::uint32_t number = runs_.find(run);
  if (number == HashIndex::absent) {
    if (shares_.size() + runs_.size() > most_remembered_shares) {
      runs_.clear();
      shares_.clear();
    }
    pulse_.step(claim_.expression.terms.size() * run.multiplicity);
    for (std::size_t at = 0; at < count; ++at) shares_.push_back(share_of(at, run));
    number = runs_.add(run, true, budget_);
  }
  return {shares_.data() + number * count, count};
}

State Fold::step(State state, int size, int multiplicity) {
  const std::span<const Share> shares =
      shares_of({any_reads_size_ ? size : 0, multiplicity, state[place_word]});
  auto faults = static_cast<std::uint64_t>(state[faults_word]);
  for (std::size_t at = 0; at < shares.size(); ++at) {
    const __int128_t wide =
        combine(claim_.expression.aggregates[at], state[first_aggregate + at], shares[at].amount);
    auto value = static_cast<std::int64_t>(wide);
    if (value != wide || shares[at].fault != Fault::none) faults |= std::uint64_t{1} << at;
    if ((faults >> at & 1) != 0) value = 0;
    const std::int64_t modulus = claim_.expression.aggregates[at].modulus;
    next_[first_aggregate + at] = modulus == 0 ? value : value % modulus;
  }
  next_[faults_word] = static_cast<std::int64_t>(faults);
  next_[place_word] = state[place_word] + (any_reads_index_ ? multiplicity : 0);
  return next_;
}

Bindings Fold::bindings_of(State state) {
  return {.variables = bindings_at(state[place_word]).variables,
          .aggregates = state.subspan(first_aggregate),
          .aggregate_faults = static_cast<std::uint64_t>(state[faults_word])};
}

void Fold::forget(std::span<std::int64_t> state, std::size_t aggregate) {
  state[first_aggregate + aggregate] = 0;
  state[faults_word] &= ~(std::int64_t{1} << aggregate);
}

void Fold::forget_guess(std::span<std::int64_t> state) {
  state[place_word] &= ~(std::int64_t{0xffffffff} << 16);
}

Value Fold::finish(State state, int largest) const {
  Bindings bindings = bindings_of(state);
  bindings.variables[Claim::largest] = largest;
  return evaluate(claim_.expression, claim_.root, bindings);
}

std::uint32_t StateSet::find(State state) const {
  return index_.find(hash_of(state), [&](std::uint32_t number) {
    std::int64_t difference = 0;
    for (std::size_t at = 0; at < width_; ++at) difference |= (*this)[number][at] ^ state[at];
    return difference == 0;
  });
}

std::uint32_t StateSet::number_of(State state, const Budget& budget) {
  if (const std::uint32_t known = find(state); known != HashIndex::absent) return known;
  make_room(words_, width_, budget);
  words_.insert(words_.end(), state.begin(), state.end());
  index_.add(size_, [&](std::uint32_t number) { return hash_of((*this)[number]); }, budget);
  return size_++;
}

void StateSet::clear() {
  size_ = 0;
  words_.clear();
  index_.clear();
}

}  // namespace cairn
