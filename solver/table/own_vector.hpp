// A vector for a thread's working space, in cache lines that hold nothing else.
//
// A small ordinary vector may share a line with tables that every thread reads. Writing to it then
// makes two threads slower than one.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace cairn {

inline constexpr std::size_t own_line_bytes = 128;  // processors fetch lines in pairs

template <class Item>
struct OwnLines {
  using value_type = Item;

  OwnLines() = default;
  template <class Other>
  OwnLines(const OwnLines<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    const std::size_t bytes = (count * sizeof(Item) / own_line_bytes + 1) * own_line_bytes;
    return static_cast<Item*>(operator new(bytes, std::align_val_t{own_line_bytes}));
  }
  void deallocate(Item* items, std::size_t /*count*/) {
    operator delete(items, std::align_val_t{own_line_bytes});
  }
  bool operator==(const OwnLines&) const = default;
};

template <class Item>
using OwnVector = std::vector<Item, OwnLines<Item>>;

}  // namespace cairn
