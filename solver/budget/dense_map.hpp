// Hash tables that number their entries 0, 1, 2... in order of arrival, and grow within a budget.
//
// The numbers are the point: they name diagram nodes and fold states in four bytes, and let a
// table be read as an array.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "solver/budget/budget.hpp"
#include "solver/budget/errors.hpp"

namespace cairn {

// The high bits of the result depend on all the bits of both words.
inline std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t word) {
  return (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15;
}

// Makes room for `more` items, asking the budget before the copy that growth entails.
template <class Item>
void make_room(std::vector<Item>& items, std::size_t more, const Budget& budget) {
  if (items.size() + more <= items.capacity()) return;
  budget.reserve(static_cast<double>(sizeof(Item) * std::max(items.size(), more)));
  items.reserve(std::max(2 * items.capacity(), items.size() + more));
}

// Finds entries that its owner stores, by open addressing.
class HashIndex {
 public:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  template <class Matches>
  std::uint32_t find(std::uint64_t hash, Matches matches) const {
    std::size_t at = hash >> shift_;
    while (slots_[at] != absent && !matches(slots_[at])) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  // Records the owner's newest entry, whose number is `entry`.
  template <class HashOf>
  void add(std::uint32_t entry, HashOf hash_of, const Budget& budget) {
    if (entry >= slots_.size() / 2) {
      if (shift_ == 32) throw Inconclusive("a table outgrew two billion entries");
      const std::size_t size = slots_.size() * 2;
      budget.reserve(static_cast<double>(slots_.size() * sizeof(absent)));
      slots_ = std::vector<std::uint32_t>();
      slots_.assign(size, absent);
      --shift_;
      Pulse pulse(budget);
      for (std::uint32_t earlier = 0; earlier < entry; ++earlier, pulse.step()) {
        place(earlier, hash_of(earlier));
      }
    }
    place(entry, hash_of(entry));
  }

  void clear() { std::ranges::fill(slots_, absent); }

 private:
  void place(std::uint32_t entry, std::uint64_t hash) {
    std::size_t at = hash >> shift_;
    while (slots_[at] != absent) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = entry;
  }

  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16, absent);
  int shift_ = 60;
};

// Key needs operator== and hash().
template <class Key, class Value>
class DenseMap {
 public:
  struct Entry {
    Key key;
    Value value;
  };

  // The entry's number, or HashIndex::absent.
  std::uint32_t find(const Key& key) const {
    return index_.find(key.hash(), [&](std::uint32_t at) { return entries_[at].key == key; });
  }

  // Adds a key that is not there yet, and returns its number.
  std::uint32_t add(const Key& key, Value value, const Budget& budget) {
    const auto number = static_cast<std::uint32_t>(entries_.size());
    make_room(entries_, 1, budget);
    entries_.push_back({key, std::move(value)});
    index_.add(number, [&](std::uint32_t at) { return entries_[at].key.hash(); }, budget);
    return number;
  }

  void clear() {
    entries_.clear();
    index_.clear();
  }

  std::size_t size() const { return entries_.size(); }
  Entry& operator[](std::size_t number) { return entries_[number]; }
  const Entry& operator[](std::size_t number) const { return entries_[number]; }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  std::vector<Entry> entries_;
  HashIndex index_;
};

}  // namespace cairn
