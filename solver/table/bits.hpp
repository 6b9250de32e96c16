// A large array of bits, all clear at first.
//
// Threads may test and set bits together. The window reads are not atomic: they are for phases in
// which nobody writes.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <new>
#include <sys/mman.h>
#include <utility>

namespace cairn {

class Bits {
 public:
  // A window is read with one unaligned load, which loses up to a byte.
  static constexpr int window = 56;

  // Huge pages spare the TLB where access is scattered, but waste memory if few bits are ever used.
  enum class Pages { huge, small };

  explicit Bits(std::int64_t count, Pages pages = Pages::huge)
      : bytes_((count / 64 + 2 * margin) * 8) {
    void* memory =
        mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes_, pages == Pages::huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    words_ = static_cast<std::uint64_t*>(memory) + margin;
  }
  ~Bits() { munmap(words_ - margin, bytes_); }
  Bits(const Bits&) = delete;
  Bits& operator=(const Bits&) = delete;

  bool test(std::int64_t at) const { return (load(at >> 6) >> (at & 63) & 1) != 0; }

  void set(std::int64_t at) {
    if (!test(at)) merge(words_[at >> 6], std::uint64_t{1} << (at & 63));
  }

  // Sets the bits from `first` to `last`.
  void fill(std::int64_t first, std::int64_t last) {
    std::uint64_t mask = all << (first & 63);
    for (std::int64_t word = first >> 6; word <= last >> 6; ++word, mask = all) {
      if (word == last >> 6) mask &= all >> (63 - (last & 63));
      if ((load(word) & mask) != mask) merge(words_[word], mask);
    }
  }

  // For a thread that has some words to itself.
  std::uint64_t* words() { return words_; }

  [[gnu::always_inline]] void prefetch(std::int64_t at) const {
    __builtin_prefetch(words_ + (at >> 6));
  }

  // Sets scattered bits, each a little later than asked, so that their cache misses overlap.
  class Setter {
   public:
    Setter() = default;
    Setter(const Setter&) = delete;
    Setter& operator=(const Setter&) = delete;
    ~Setter() {
      for (const Pending& pending : ring_) apply(pending);
    }

    void set(Bits& bits, std::int64_t at) {
      bits.prefetch(at);
      apply(std::exchange(ring_[next_++ % ring_.size()],
                          {bits.words_ + (at >> 6), std::uint64_t{1} << (at & 63)}));
    }

   private:
    struct Pending {
      std::uint64_t* word;
      std::uint64_t mask;
    };

    static void apply(Pending pending) {
      if (pending.word != nullptr) merge(*pending.word, pending.mask);
    }

    std::array<Pending, 32> ring_{};
    std::size_t next_ = 0;
  };

  // Sets the bits from `last` down to `first`, a word at a time, and stops after a word in which
  // one of them was set already. Returns false, having done nothing, if `last` was set.
  bool fill_down(std::int64_t first, std::int64_t last) {
    std::int64_t word = last >> 6;
    std::uint64_t before = load(word);
    if ((before >> (last & 63) & 1) != 0) return false;
    for (std::uint64_t mask = all >> (63 - (last & 63));; mask = all, before = load(--word)) {
      const bool is_first = word == first >> 6;
      mask &= is_first ? all << (first & 63) : all;
      merge(words_[word], mask);
      if (is_first || (before & mask) != 0) return true;
    }
  }

  // Bit i of the result, for i below `window`, is the bit at `at + i`.
  std::uint64_t rising(std::int64_t at) const { return bytes_from(at >> 3) >> (at & 7); }

  // The same, with only the first `count` bits kept, and at most a window of them.
  std::uint64_t rising(std::int64_t at, int count) const {
    return rising(at) & ~(all << std::min(count, window));
  }

  // Bit i of the result, for i below `window`, is the bit at `at - i`.
  std::uint64_t falling(std::int64_t at) const {
    std::uint64_t bits = std::byteswap(bytes_from((at >> 3) - 7));
    bits = (bits >> 4 & 0x0f0f0f0f0f0f0f0f) | (bits & 0x0f0f0f0f0f0f0f0f) << 4;
    bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
    bits = (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
    return bits >> (7 - (at & 7));
  }

 private:
  static constexpr std::uint64_t all = ~std::uint64_t{0};
  static constexpr int margin = 8;  // a cache line of words, since windows overhang both ends

  std::uint64_t load(std::int64_t word) const {
    return std::atomic_ref(words_[word]).load(std::memory_order_relaxed);
  }
  static void merge(std::uint64_t& word, std::uint64_t mask) {
    std::atomic_ref(word).fetch_or(mask, std::memory_order_relaxed);
  }
  std::uint64_t bytes_from(std::int64_t byte) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(words_) + byte, sizeof bits);
    return bits;
  }

  std::size_t bytes_;
  std::uint64_t* words_;
};

}  // namespace cairn
