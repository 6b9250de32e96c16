// The least value that a pile's options miss.
//
// Single options are marked. Slides keep their values in windows, which move along from pile to
// pile. Splits are searched only as far as each candidate needs: see pattern.hpp for how a search
// can end early with "no", and sieve.hpp for how it can end early with "yes".
#pragma once

#include <optional>

#include "solver/heap/sieve.hpp"
#include "solver/heap/window.hpp"

namespace cairn::heap {

class Mex {
 public:
  Mex(const PileValues& values, const Budget& budget)
      : values_(values), budget_(budget), pulse_(budget) {}

  // Piles come in ascending order, and all smaller sizes must have their values.
  int of(int size, const Options& options);

 private:
  // A split whose parts below `next` are marked.
  struct Search {
    Split split;
    int next;
    bool is_sieved;
  };

  std::span<const int> solved() const { return std::span(values_).first(size_); }
  bool is_marked(int value) const { return marks_[value] == size_; }
  void mark(int value) { marks_[value] = size_; }

  void open_window(const Slide& slide);
  int least_missing();

  void refit();
  void open_search(const Split& split);
  void mark_parts(Search& search, int count);
  bool splits_reach(int value);

  const PileValues& values_;
  const Budget& budget_;
  Pulse pulse_;
  int size_ = 0;
  int width_ = 1;           // a power of two above all values so far
  std::vector<int> marks_;  // by value: the last size that reached it

  std::vector<Window> windows_;
  std::vector<std::size_t> open_windows_;

  std::vector<Search> searches_;
  Pattern pattern_;
  std::optional<Sieve> sieve_;
  int fitted_at_ = 32;
  std::int64_t work_since_fit_ = 0;
  std::vector<Split> missed_;  // of late, each beside the value that it did not reach
};

}  // namespace cairn::heap
