// Where along a row a rule's conditions hold.
//
// That depends only on the picked sizes and on a few values of the row's face. So a mask is worked
// out once for each mix of those that the conditions read, which is its key, when first asked for.
#pragma once

#include <atomic>
#include <bit>
#include <mutex>
#include <string_view>
#include <unordered_set>

#include <boost/container/flat_set.hpp>

#include "solver/expression/intervals.hpp"
#include "solver/game/bounds.hpp"
#include "solver/table/bits.hpp"
#include "solver/table/rows/slides.hpp"

namespace cairn {

// What each value adds to a key, by the slot that reads it. Slots that nothing reads have 0.
struct GuardKeys {
  // `free_pick` is the pick that is the row's free pile, or -1.
  GuardKeys(const SlidingRule& rule, int free_pick, const Bounds& bounds);

  std::array<std::int64_t, Rule::first_picked + most_picked> strides{};
  std::array<int, Rule::first_picked + most_picked> spans{};
  double count = 1;
  bool is_a_size = false;  // a face has one pile at most, whose size tells all and is the key
};

// Safe from several threads at once.
class GuardMasks {
 public:
  GuardMasks(const SlidingRule& rule, int free_pick, const Bounds& bounds, int words);

  std::int64_t stride(int slot) const { return keys_.strides[slot]; }

  // Bit z says whether the move is allowed beside a free pile of z.
  const std::uint64_t* mask(std::int64_t key) {
    const std::uint64_t known =
        std::atomic_ref(known_.words()[key]).load(std::memory_order_acquire);
    return known != 0 ? std::bit_cast<const std::uint64_t*>(known) : work_out(key);
  }

 private:
  class Painter;

  struct HashOfBytes {
    std::size_t operator()(const std::vector<std::uint64_t>& mask) const {
      return std::hash<std::string_view>()(
          {reinterpret_cast<const char*>(mask.data()), 8 * mask.size()});
    }
  };

  const std::uint64_t* work_out(std::int64_t key);

  const SlidingRule& rule_;
  int free_pick_;
  int max_size_;
  int words_;
  GuardKeys keys_;
  Bits known_;  // a word for each key: the address of its mask
  std::vector<std::uint64_t> never_;
  boost::container::flat_set<int> read_terms_;  // by the conditions
  std::mutex mutex_;
  std::unordered_set<std::vector<std::uint64_t>, HashOfBytes> masks_;
};

}  // namespace cairn
