#include "solver/expression/gather.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace cairn {
namespace {

// The binary digits of a number, read in another base. Stops once it is past `most`.
__int128_t read_in_base(std::int64_t number, std::int64_t base, __int128_t most) {
  __int128_t sum = 0;
  for (int place = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(number))) - 1;
       place >= 0; --place) {
    if (sum > most) break;
    sum = sum * base + (number >> place & 1);
  }
  return sum;
}

template <class Number>
__int128_t add_digits(Number a, Number b, Number base) {
  __int128_t sum = 0;
  for (__int128_t place = 1;; place *= base) {
    const Number digit = a % base + b % base;
    sum += place * (digit < base ? digit : digit - base);
    a /= base;
    b /= base;
    if (a == 0 && b == 0) return sum;
  }
}

}  // namespace

__int128_t combine(const Aggregate& aggregate, __int128_t earlier, __int128_t later) {
  switch (aggregate.kind) {
    case Aggregate::Kind::bit_xor:
      return earlier ^ later;
    case Aggregate::Kind::all:
      return earlier & later;
    case Aggregate::Kind::any:
      return earlier | later;
    case Aggregate::Kind::gcd:
      return std::gcd(static_cast<std::uint64_t>(earlier), static_cast<std::uint64_t>(later));
    case Aggregate::Kind::bitsum:
      if ((earlier | later) >> 64 != 0) {
        return add_digits<__int128_t>(earlier, later, aggregate.base);
      }
      return add_digits<std::uint64_t>(earlier, later, aggregate.base);
    case Aggregate::Kind::smallest:
      return earlier == 0 ? later : std::min(earlier, later);
    default:
      return earlier + later;
  }
}

void Gatherer::add(Value body) {
  if (fault_ == Fault::none) fault_ = body.fault;
  if (fault_ != Fault::none) return;
  __int128_t amount = body.number;
  switch (aggregate_.kind) {
    case Aggregate::Kind::count:
    case Aggregate::Kind::all:
    case Aggregate::Kind::any:
      amount = amount != 0 ? 1 : 0;
      break;
    case Aggregate::Kind::gcd:
      amount = amount < 0 ? -amount : amount;
      break;
    case Aggregate::Kind::mex:
      return seen_.push_back(body.number);
    case Aggregate::Kind::bitsum: {
      // Leaves room for the highest digit to rise to the base.
      constexpr __int128_t most = __int128_t{1} << 104;
      amount = read_in_base(body.number, aggregate_.base, most);
      if (body.number < 0) fault_ = Fault::bad_argument;
      if (body.number >= 0 && amount > most) fault_ = Fault::overflow;
      if (fault_ != Fault::none) return;
      break;
    }
    default:
      break;
  }
  amount_ = combine(aggregate_, amount_, amount);
}

Value Gatherer::result() {
  if (fault_ != Fault::none) return {0, fault_};
  if (aggregate_.kind != Aggregate::Kind::mex) return exactly(amount_);
  std::sort(seen_.data(), seen_.data() + seen_.size());
  std::int64_t missing = 0;
  for (const std::int64_t number : seen_) missing += number == missing ? 1 : 0;
  return {missing};
}

}  // namespace cairn
