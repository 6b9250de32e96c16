// Says whether a pile's splits reach a value, searching only as far as that takes.
//
// A pattern (pattern.hpp) can end the search early with "no", and a sieve (sieve.hpp) with "yes".
// Where neither helps, every way to split is tried, many at a time.
#pragma once

#include <optional>

#include "solver/heap/marks.hpp"
#include "solver/heap/sieve.hpp"

namespace cairn::heap {

class Splits {
 public:
  Splits(const PileValues& values, Marks& marks, const Budget& budget)
      : values_(values), marks_(marks), budget_(budget), pulse_(budget) {}

  // Takes up the splits of the pile that `marks` is at, and marks some of what they reach.
  void open(std::span<const Split> splits);

  // For a value that is not marked. It may mark others.
  bool reach(int value) {
    for (const Search& search : searches_) {
      if (search.is_sieved && sieve_->shows(search.split.stones, value ^ search.split.beside)) {
        return true;
      }
    }
    return !searches_.empty() && search_for(value);
  }

  // Learns which value the pile turned out to miss.
  void close(std::span<const Split> splits, int missing);

 private:
  // A split whose parts below `next` are marked. So are its rare parts, unless it is sieved.
  struct Search {
    Split split;
    int next;
    bool is_sieved;
  };

  std::span<const int> solved() const { return std::span(values_).first(marks_.size()); }
  std::span<const Pattern::Rare> rare_between(int least, int most) const;
  void keep_up();
  void mark_rare_parts(const Split& split);
  void mark_parts(Search& search, int count);
  bool search_for(int value);
  bool far_rare_parts_give(const Split& split, int value) const;
  bool parts_give(Split split, int value);

  const PileValues& values_;
  Marks& marks_;
  const Budget& budget_;
  Pulse pulse_;
  std::vector<Search> searches_;

  // The low bits of the values, and the same from the far end down, so that both parts run forward.
  std::vector<std::uint16_t> rising_;
  std::vector<std::uint16_t> falling_;

  Pattern pattern_;
  std::optional<Sieve> sieve_;
  int fitted_at_ = 32;
  std::int64_t work_since_fit_ = 0;
  std::vector<Split> missed_;  // of late, each beside the value that it did not reach
};

}  // namespace cairn::heap
