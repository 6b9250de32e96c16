#include "solver/heap/sieve.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "solver/solution/vectorized.hpp"

namespace cairn::heap {
namespace {

constexpr int farthest_witness = 1 << 17;
constexpr int row_sizes = 2 * farthest_witness;
constexpr double wanted_finds = 12;  // expected for each pile and value
constexpr int most_witnesses = 4096;

// Sets `merged` to the union of the 128 bytes at each place.
CAIRN_VECTORIZED void merge_rows(const std::uint8_t* rows, const int* places, std::size_t count,
                                 std::uint8_t* merged) {
  Lanes a = {};
  Lanes b = {};
  Lanes c = {};
  Lanes d = {};
  for (std::size_t at = 0; at < count; ++at) {
    const auto* row = reinterpret_cast<const StoredLanes*>(rows + places[at]);
    a |= row[0].lanes;
    b |= row[1].lanes;
    c |= row[2].lanes;
    d |= row[3].lanes;
  }
  auto* out = reinterpret_cast<StoredLanes*>(merged);
  out[0].lanes = a;
  out[1].lanes = b;
  out[2].lanes = c;
  out[3].lanes = d;
}

}  // namespace

Sieve::Sieve(std::span<const int> values, int width, Pattern& pattern, const Budget& budget)
    : width_(width),
      budget_(budget),
      row_bytes_(row_sizes / 8 + 3 * 64),  // an odd number of cache lines
      witnesses_(width),
      found_(width) {
  const auto solved = static_cast<int>(values.size());
  budget.reserve(
      static_cast<double>(width * (row_bytes_ + 8 * (most_witnesses + pattern.rare().size()))));
  rows_.resize(width * row_bytes_);

  largest_witness_ = std::min(solved / 2 - 2 * lag, farthest_witness);
  std::vector<std::vector<int>> parts(width);
  for (int size = least_witness; size <= largest_witness_; ++size) {
    parts[values[size]].push_back(size);
  }
  const std::span<const int> recent = values.last(std::min(solved / 2, 1 << 15));
  std::vector<double> shares(width);
  for (const int value : recent) shares[value] += 1.0 / static_cast<double>(recent.size());
  std::vector<int> frequent(width);
  std::iota(frequent.begin(), frequent.end(), 0);
  std::erase_if(frequent, [&](int value) { return shares[value] * most_witnesses < 1; });
  std::ranges::sort(frequent, std::greater(), [&](int value) { return shares[value]; });

  const int highest = std::ranges::max(recent);
  for (int value = 0; value < width; ++value, budget.check()) {
    const int possible = pattern.residues_that_may_give(value);
    for (const Pattern::Rare& part : pattern.rare()) {
      if (possible == pattern.period() || part.size > largest_witness_) break;
      if (part.size >= least_witness) add_witness(value, part.size, value ^ part.value);
    }
    if (possible == 0 || value > highest) continue;
    double finds = 0;
    int count = 0;
    for (const int other : frequent) {
      for (const int part : parts[value ^ other]) {
        if (finds >= wanted_finds || ++count > most_witnesses) break;
        finds += shares[other];
        add_witness(value, part, other);
      }
    }
  }
}

void Sieve::add_witness(int value, int part, int other_value) {
  const int bytes_back = (part + 7) / 8;
  witnesses_[value][8 * bytes_back - part].push_back(static_cast<int>(other_value * row_bytes_) -
                                                     bytes_back);
}

void Sieve::fill_rows(std::span<const int> values) {
  if (filled_ == 0 || first_ + lanes - origin_ > row_sizes) {
    std::ranges::fill(rows_, 0);
    filled_ = origin_ = (first_ - largest_witness_) / 8 * 8;
  }
  for (; filled_ < std::ssize(values); ++filled_) {
    rows_[values[filled_] * row_bytes_ + (filled_ - origin_) / 8] |= 1 << filled_ % 8;
  }
}

void Sieve::advance(std::span<const int> values) {
  const auto size = static_cast<int>(values.size());
  if (size < first_ + lanes) return;
  first_ = (size - lag) / 8 * 8;
  fill_rows(values);
  const std::uint8_t* rows = rows_.data() + (first_ - origin_) / 8;
  for (int value = 0; value < width_; ++value) {
    Block found = {};
    for (int shift = 0; shift < 8; ++shift) {
      const std::vector<int>& places = witnesses_[value][shift];
      if (places.empty()) continue;
      Block merged;
      merge_rows(rows, places.data(), places.size(), merged.data());
      for (int at = 0; at + 1 < block_bytes; ++at) {
        found[at] |= (merged[at] | merged[at + 1] << 8) >> shift;
      }
    }
    found_[value] = found;
  }
  budget_.check();
}

}  // namespace cairn::heap
