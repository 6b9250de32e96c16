// A fingerprint of a set of positions that does not depend on how the set is stored.
//
// The j-th largest pile has a fixed pseudo-random base r[j]. A position is the product of
// r[j]^size, and a set is the sum of its positions, modulo the prime 2^61 - 1: {(1, 3), (2)} is
// r[1]^3 r[2] + r[1]^2. Different sets are different polynomials of degree at most S, the most
// stones, so they agree at a random point with a chance of at most S / 2^61.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/game/bounds.hpp"

namespace cairn {

class Digest {
 public:
  Digest() = default;
  static Digest one() { return Digest(1); }

  // r[j], for j from 1. Stored baselines depend on these values.
  static Digest base(int j) {
    std::uint64_t bits = 0x9e3779b97f4a7c15 * static_cast<std::uint64_t>(j);
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return Digest((bits ^ bits >> 31) % prime);
  }

  Digest& operator+=(Digest other) { return *this = reduced(value_ + other.value_); }
  Digest& operator-=(Digest other) { return *this = reduced(value_ + prime - other.value_); }
  Digest operator*(Digest other) const {
    const __uint128_t product = static_cast<__uint128_t>(value_) * other.value_;
    return reduced((static_cast<std::uint64_t>(product) & prime) +
                   static_cast<std::uint64_t>(product >> 61));
  }
  bool operator==(const Digest&) const = default;
  std::uint64_t value() const { return value_; }

 private:
  static constexpr std::uint64_t prime = (std::uint64_t{1} << 61) - 1;

  explicit Digest(std::uint64_t value) : value_(value) {}
  static Digest reduced(std::uint64_t sum) { return Digest(sum >= prime ? sum - prime : sum); }

  std::uint64_t value_ = 0;
};

// Digests single positions of a domain from a table of powers.
class PositionDigests {
 public:
  explicit PositionDigests(Domain domain) : powers_(domain.reachable_piles()) {
    for (int j = 1; j <= std::ssize(powers_); ++j) {
      std::vector<Digest>& row = powers_[j - 1];
      row.assign(domain.max_total / j + 1, Digest::one());
      const Digest base = Digest::base(j);
      for (std::size_t size = 1; size < row.size(); ++size) row[size] = row[size - 1] * base;
    }
  }

  // The factor of the j-th largest pile.
  Digest of_pile(int j, int size) const { return powers_[j - 1][size]; }

  Digest of(Piles ascending) const {
    Digest product = Digest::one();
    auto j = static_cast<int>(ascending.size());
    for (const int size : ascending) product = product * of_pile(j--, size);
    return product;
  }

 private:
  std::vector<std::vector<Digest>> powers_;
};

}  // namespace cairn
