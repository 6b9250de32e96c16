// The positions that a search has met, numbered in order of arrival, and what it knows of each.
#pragma once

#include <algorithm>

#include <boost/container/deque.hpp>

#include "solver/budget/dense_map.hpp"
#include "solver/game/position.hpp"

namespace cairn {

class Memo {
 public:
  // `open` positions are those on the search's stack.
  enum class Status : std::uint8_t { unsolved, open, loss, win };

  struct Entry {
    std::uint64_t first_size : 40;  // where its sizes start
    std::uint64_t piles : 16;
    Status status : 8;
    std::uint32_t hash;
    int value;

    bool is_solved() const { return status == Status::loss || status == Status::win; }
  };

  // The position's number, or HashIndex::absent.
  std::uint32_t find(const Position& position) const {
    const std::uint32_t hash = hash_of(position);
    return index_.find(std::uint64_t{hash} << 32, [&](std::uint32_t known) {
      return entries_[known].hash == hash && std::ranges::equal(sizes(known), position.sizes());
    });
  }

  // Adds the position as unsolved, if it is new.
  std::uint32_t number_of(const Position& position, const Budget& budget) {
    if (const std::uint32_t known = find(position); known != HashIndex::absent) return known;
    const auto number = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back(
        {sizes_.size(), position.sizes().size(), Status::unsolved, hash_of(position), 0});
    make_room(sizes_, position.sizes().size(), budget);
    sizes_.insert(sizes_.end(), position.sizes().begin(), position.sizes().end());
    index_.add(
        number, [&](std::uint32_t known) { return std::uint64_t{entries_[known].hash} << 32; },
        budget);
    return number;
  }

  Entry& operator[](std::uint32_t number) { return entries_[number]; }
  const Entry& operator[](std::uint32_t number) const { return entries_[number]; }

  // Valid until a position is added.
  Piles sizes(std::uint32_t number) const {
    return {sizes_.data() + entries_[number].first_size, entries_[number].piles};
  }

 private:
  static std::uint32_t hash_of(const Position& position) {
    std::uint64_t hash = 0;
    for (const int size : position.sizes()) hash = mix_hash(hash, size);
    return hash >> 32;
  }

  boost::container::deque<Entry> entries_;  // never moved, so growing costs no copy
  std::vector<int> sizes_;
  HashIndex index_;
};

}  // namespace cairn
