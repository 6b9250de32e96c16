#include "verifier/claim/fold.hpp"

#include <algorithm>

namespace cairn {
namespace {

// A state is these two words, then one for each aggregate.
constexpr std::size_t place_word = 0;   // n << 32 | the next pile's index; each 0 if never read
constexpr std::size_t faults_word = 1;  // two bits for each aggregate
constexpr std::size_t first_aggregate = 2;

constexpr std::size_t most_remembered_shares = 1 << 16;

__int128_t gather(Aggregate::Kind kind, __int128_t so_far, __int128_t more) {
  switch (kind) {
    case Aggregate::Kind::bit_xor:
      return so_far ^ more;
    case Aggregate::Kind::all:
      return so_far & more;
    case Aggregate::Kind::any:
      return so_far | more;
    case Aggregate::Kind::smallest:
      return so_far == 0 ? more : so_far;
    default:
      return so_far + more;
  }
}

std::int64_t of_no_piles(Aggregate::Kind kind) { return kind == Aggregate::Kind::all ? 1 : 0; }

std::uint64_t hash_of(State state) {
  std::uint64_t hash = 0;
  for (const std::int64_t word : state) hash = mix_hash(hash, word);
  return hash;
}

}  // namespace

Fold::Fold(const Claim& claim, const Budget& budget)
    : claim_(claim),
      budget_(budget),
      reads_pile_count_(std::ranges::count(claim.terms, Operation::pile_count, &Term::operation) >
                        0),
      reads_index_(std::ranges::any_of(claim.aggregates, &Aggregate::reads_index)),
      next_(first_aggregate + claim.aggregates.size()) {}

State Fold::start(int pile_count) {
  next_[place_word] = reads_pile_count_ ? std::int64_t{pile_count} << 32 : 0;
  next_[faults_word] = 0;
  for (std::size_t at = 0; at < claim_.aggregates.size(); ++at) {
    next_[first_aggregate + at] = of_no_piles(claim_.aggregates[at].kind);
  }
  return next_;
}

Fold::Share Fold::share_of(const Aggregate& aggregate, Run run) const {
  Bindings bindings{run.place >> 32, run.size, run.multiplicity, run.place & 0xffffffff};
  const bool is_logical = aggregate.kind == Aggregate::Kind::count ||
                          aggregate.kind == Aggregate::Kind::all ||
                          aggregate.kind == Aggregate::Kind::any;
  const int piles = aggregate.kind == Aggregate::Kind::distinct ? 1 : run.multiplicity;
  Share share{of_no_piles(aggregate.kind)};
  Value value;
  for (int pile = 0; pile < piles; ++pile, ++bindings.index) {
    if (pile == 0 || aggregate.reads_index) value = evaluate(claim_, aggregate.body, bindings);
    if (value.fault != Fault::none) return {0, value.fault};
    const std::int64_t amount = is_logical && value.number != 0 ? 1 : value.number;
    share.amount = gather(aggregate.kind, share.amount, amount);
  }
  return share;
}

std::span<const Fold::Share> Fold::shares_of(Run run) {
  const std::size_t count = claim_.aggregates.size();
  std::uint32_t number = runs_.find(run);
  if (number == HashIndex::absent) {
    if (shares_.size() + runs_.size() > most_remembered_shares) {
      runs_.clear();
      shares_.clear();
    }
    budget_.check();  // a long claim over many piles makes this step slow
    for (const Aggregate& aggregate : claim_.aggregates)
      shares_.push_back(share_of(aggregate, run));
    number = runs_.add(run, true, budget_);
  }
  return {shares_.data() + number * count, count};
}

State Fold::step(State state, int size, int multiplicity) {
  const std::span<const Share> shares = shares_of({size, multiplicity, state[place_word]});
  auto faults = static_cast<std::uint64_t>(state[faults_word]);
  for (std::size_t at = 0; at < shares.size(); ++at) {
    const __int128_t wide =
        gather(claim_.aggregates[at].kind, state[first_aggregate + at], shares[at].amount);
    auto value = static_cast<std::int64_t>(wide);
    const Fault fault = value != wide ? Fault::overflow : shares[at].fault;
    if ((faults >> (2 * at) & 3) == 0) faults |= static_cast<std::uint64_t>(fault) << (2 * at);
    if ((faults >> (2 * at) & 3) != 0) value = 0;
    const std::int64_t modulus = claim_.aggregates[at].modulus;
    next_[first_aggregate + at] = modulus == 0 ? value : value % modulus;
  }
  next_[faults_word] = static_cast<std::int64_t>(faults);
  next_[place_word] = state[place_word] + (reads_index_ ? multiplicity : 0);
  return next_;
}

Bindings Fold::bindings_of(State state) {
  return {.pile_count = state[place_word] >> 32,
          .aggregates = state.subspan(first_aggregate),
          .aggregate_faults = static_cast<std::uint64_t>(state[faults_word])};
}

void Fold::forget(std::span<std::int64_t> state, std::size_t aggregate) {
  state[first_aggregate + aggregate] = 0;
  state[faults_word] &= ~(std::int64_t{3} << (2 * aggregate));
}

Value Fold::finish(State state, int largest) const {
  Bindings bindings = bindings_of(state);
  bindings.largest = largest;
  return evaluate(claim_, claim_.root, bindings);
}

Value Fold::value_at(const Position& position) {
  State state = start(position.pile_count());
  const Piles sizes = position.sizes();
  for (auto run = sizes.begin(); run != sizes.end();) {
    const auto end = std::upper_bound(run, sizes.end(), *run);
    state = step(state, *run, static_cast<int>(end - run));
    run = end;
  }
  return finish(state, position.largest_pile());
}

std::uint32_t StateSet::number_of(State state, const Budget& budget) {
  const std::uint32_t known = index_.find(hash_of(state), [&](std::uint32_t number) {
    std::int64_t difference = 0;
    for (std::size_t at = 0; at < width_; ++at) difference |= (*this)[number][at] ^ state[at];
    return difference == 0;
  });
  if (known != HashIndex::absent) return known;
  make_room(words_, width_, budget);
  words_.insert(words_.end(), state.begin(), state.end());
  index_.add(
      size_, [&](std::uint32_t number) { return hash_of((*this)[number]); }, budget);
  return size_++;
}

void StateSet::clear() {
  size_ = 0;
  words_.clear();
  index_.clear();
}

}  // namespace cairn
